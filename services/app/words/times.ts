// Clock times are the station's, wherever the owner is, as they are in its answers.
import { Temporal } from 'temporal-polyfill';
import type { Span } from '../../../firmware/protocol/history.ts';

const LOCALE = navigator.language.startsWith('en') ? navigator.language : 'en-GB';

type Day = Span & { words: string };

export interface Times {
  /** By the station's clock, when it was last asked. */
  nowMs: number;
  clock(atMs: number): string;
  hour(atMs: number): string;
  /** Such as "Yesterday" or "Mon, Oct 5". */
  day(atMs: number): string;
  /** The clock time, with the day unless it is today. */
  when(atMs: number): string;
  /** Such as "2026-10-05". */
  date(atMs: number): string;
  /** From midnight to midnight, which is not always 24 hours. For what is no day of the past, it is today. */
  spanOf(date?: string): Span;
}

export function timesIn(timeZone: string, nowMs: number): Times {
  const format = (options: Intl.DateTimeFormatOptions): ((atMs: number) => string) =>
    new Intl.DateTimeFormat(LOCALE, { timeZone, ...options }).format;
  const clock = format({ timeStyle: 'short' });
  const dayThisYear = format({ weekday: 'short', month: 'short', day: 'numeric' });
  const dayAnyYear = format({ dateStyle: 'medium' });
  const plainDate = (atMs: number): Temporal.PlainDate =>
    Temporal.Instant.fromEpochMilliseconds(Math.floor(atMs)).toZonedDateTimeISO(timeZone).toPlainDate();
  const today = plainDate(nowMs);

  function describeDay(atMs: number): Day {
    const date = plainDate(atMs);
    const near = ['Tomorrow', 'Today', 'Yesterday'][today.since(date).days + 1];
    return { ...spanOfDate(date), words: near ?? (date.year === today.year ? dayThisYear : dayAnyYear)(atMs) };
  }

  function spanOfDate(date: Temporal.PlainDate): Span {
    const start = (days: number): number => date.add({ days }).toZonedDateTime(timeZone).epochMilliseconds;
    return { fromMs: start(0), toMs: start(1) };
  }

  // A list asks about the same day row after row, and working a day out is slow.
  let last: Day | undefined;
  function day(atMs: number): string {
    if (!last || atMs < last.fromMs || atMs >= last.toMs) last = describeDay(atMs);
    return last.words;
  }

  return {
    nowMs,
    clock,
    day,
    hour: format({ hour: 'numeric' }),
    when: (atMs) => (day(atMs) === 'Today' ? clock(atMs) : `${day(atMs)}, ${clock(atMs)}`),
    date: (atMs) => plainDate(atMs).toString(),
    spanOf(date = '') {
      const isPast = !Number.isNaN(Date.parse(date)) && /^\d{4}-\d\d-\d\d$/.test(date) && date < today.toString();
      const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
      return spanOfDate(isPast ? Temporal.PlainDate.from({ year, month, day }) : today);
    },
  };
}

export function duration(ms: number): string {
  const [seconds, minutes] = [Math.max(1, Math.round(ms / 1000)), Math.round(ms / 60_000)];
  if (seconds < 60) return `${seconds}\u00a0s`;
  if (minutes < 60) return `${minutes}\u00a0min`;
  if (minutes >= 48 * 60) return `${Math.round(minutes / (24 * 60))}\u00a0days`;
  return `${Math.floor(minutes / 60)}\u00a0h${minutes % 60 ? ` ${minutes % 60}\u00a0min` : ''}`;
}
