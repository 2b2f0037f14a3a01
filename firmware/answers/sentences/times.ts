// Times as someone at the station would say them.
import type { Span } from '../../protocol/history.ts';
import { type Calendar, calendarOf, dateOf, HOUR_MS, weekdayOf } from '../times/calendar.ts';

export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export class TimeWords {
  readonly calendar: Calendar;
  readonly #nowMs: number;
  readonly #today: number;
  /** The day that goes without saying. */
  #implied: number;

  constructor(zone: string, nowMs: number) {
    this.calendar = calendarOf(zone);
    this.#nowMs = nowMs;
    this.#today = this.calendar.day(nowMs);
    this.#implied = this.#today;
  }

  /** For sentences that follow one which has named the period: if that is within a day, they do not repeat the date. */
  after({ fromMs, toMs }: Span): TimeWords {
    const words = new TimeWords(this.calendar.zone, this.#nowMs);
    if (this.calendar.day(fromMs) === this.calendar.day(toMs - 1)) words.#implied = this.calendar.day(fromMs);
    return words;
  }

  /** "4:51 PM". In the hour that repeats when the clocks go back, it says which of the two. */
  clock(atMs: number): string {
    const minutes = this.calendar.minutes(atMs);
    if (minutes % 720 === 0) return minutes === 0 ? 'midnight' : 'noon';
    const hour = Math.floor(minutes / 60);
    const time = `${hour % 12 || 12}:${String(minutes % 60).padStart(2, '0')} ${hour < 12 ? 'AM' : 'PM'}`;
    if (hour > 3 && hour < 23) return time;
    if (this.calendar.minutes(atMs + HOUR_MS) === minutes) return `${time} (before the clocks went back)`;
    return this.calendar.minutes(atMs - HOUR_MS) === minutes ? `${time} (after the clocks went back)` : time;
  }

  /** "today", "yesterday", "Friday, October 30". */
  day(day: number): string {
    if (day === this.#today) return 'today';
    if (day === this.#today - 1) return 'yesterday';
    const date = dateOf(day);
    const year = date.getUTCFullYear() === dateOf(this.#today).getUTCFullYear() ? '' : `, ${date.getUTCFullYear()}`;
    return `${WEEKDAYS[weekdayOf(day)]}, ${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}${year}`;
  }

  #onDay(day: number): string {
    return day === this.#today || day === this.#today - 1 ? this.day(day) : `on ${this.day(day)}`;
  }

  /** "4:51 PM", "4:51 PM yesterday". */
  time(atMs: number): string {
    const day = this.calendar.day(atMs);
    return day === this.#implied ? this.clock(atMs) : `${this.clock(atMs)} ${this.#onDay(day)}`;
  }

  at(atMs: number): string {
    return `at ${this.time(atMs)}`;
  }

  #startsDay(atMs: number): boolean {
    return this.calendar.day(atMs - 1) !== this.calendar.day(atMs);
  }

  /** Like `time`, but an earlier day's first instant is not called "midnight", which could be either end of it. */
  since(atMs: number): string {
    const day = this.calendar.day(atMs);
    return this.#startsDay(atMs) && day !== this.#today ? `the start of ${this.day(day)}` : this.time(atMs);
  }

  /** "from 2:00 PM to 4:00 PM yesterday", "from 4:51 PM until now". */
  range({ fromMs, toMs }: Span): string {
    const [first, last] = [this.calendar.day(fromMs), this.calendar.day(Math.max(fromMs, toMs - 1))];
    const start = this.since(fromMs);
    if (toMs >= this.#nowMs) return `from ${start} until now`;
    if (this.#startsDay(fromMs) && this.#startsDay(toMs) && first === last) return `all day ${this.#onDay(first)}`;
    const suffix = last === this.#implied && first === last ? '' : ` ${this.#onDay(last)}`;
    if (first !== last)
      return `from ${start} to ${this.#startsDay(toMs) ? `the end of ${this.day(last)}` : this.clock(toMs) + suffix}`;
    const [from, to] = [this.clock(fromMs), this.clock(toMs)];
    return from === to ? `at ${from}${suffix}` : `from ${from} to ${to}${suffix}`;
  }

  /** A period in as few words as say it: "today", "on Friday, October 30", "since 6:00 PM". */
  during(span: Span): string {
    const first = this.calendar.day(span.fromMs);
    const whole = this.#startsDay(span.fromMs);
    if (span.toMs >= this.#nowMs) {
      return whole && first === this.#today ? 'today' : `since ${this.since(span.fromMs)}`;
    }
    return whole && span.toMs === this.calendar.at(first + 1) ? this.#onDay(first) : this.range(span);
  }
}
