// A schedule's hours and days, as spans of real time.
import { type Calendar, DAY_MINUTES, weekdayOf } from '../../answers/times/calendar.ts';
import type { Span } from '../../protocol/history.ts';
import type { Schedule } from './rule.ts';

/** One span for each chosen day from a week before `atMs` to a week after, in order. They may lie past the end. */
export function dailyWindows({ hours, days, fromMs = 0 }: Schedule, calendar: Calendar, atMs: number): Span[] {
  const { from, to } = hours ?? { from: 0, to: DAY_MINUTES };
  const today = calendar.day(Math.max(atMs, fromMs));
  return Array.from({ length: 17 }, (_, index) => today - 8 + index)
    .filter((day) => days?.includes(weekdayOf(day)) ?? true)
    .map((day) => ({ fromMs: calendar.at(day, from), toMs: calendar.at(day, to) }));
}

/** The stretch of watching that holds `atMs`, or else the next one. Days that follow each other are one stretch. */
export function windowFrom(schedule: Schedule, calendar: Calendar, atMs: number): Span | undefined {
  const { hours, days, fromMs = 0, untilMs = Infinity } = schedule;
  const joined: Span[] = [];
  for (const window of hours || days ? dailyWindows(schedule, calendar, atMs) : [{ fromMs, toMs: untilMs }]) {
    const last = joined.at(-1);
    if (last?.toMs === window.fromMs) last.toMs = window.toMs;
    else joined.push(window);
  }
  return joined
    .map((window) => ({ fromMs: Math.max(window.fromMs, fromMs), toMs: Math.min(window.toMs, untilMs) }))
    .find((window) => window.toMs > Math.max(atMs, window.fromMs));
}

export function isWatchedAt(schedule: Schedule, calendar: Calendar, atMs: number): boolean {
  return (windowFrom(schedule, calendar, atMs)?.fromMs ?? Infinity) <= atMs;
}

/** The hours that have most lately ended, and those that end next. */
export function deadlinesAround(schedule: Schedule, calendar: Calendar, atMs: number): { last?: Span; next?: Span } {
  const { fromMs = 0, untilMs = Infinity } = schedule;
  const all = schedule.hours ? dailyWindows(schedule, calendar, Math.min(atMs, untilMs)) : [{ fromMs, toMs: untilMs }];
  const windows = all.filter(({ toMs }) => toMs > fromMs && toMs <= untilMs);
  return { last: windows.findLast(({ toMs }) => toMs <= atMs), next: windows.find(({ toMs }) => toMs > atMs) };
}
