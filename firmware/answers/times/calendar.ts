// Local days and clock times in one zone. A day is a count of calendar days since 1970, whatever its length.
import { Temporal } from 'temporal-polyfill';
import type { Span } from '../../protocol/history.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;
export const DAY_MINUTES = 1440;
/** Clocks change on a quarter of an hour. */
const QUARTER_MS = 15 * MINUTE_MS;

export const dayOf = (year: number, month: number, date: number): number => Date.UTC(year, month - 1, date) / DAY_MS;
export const dateOf = (day: number): Date => new Date(day * DAY_MS);
/** Monday is 0. */
export const weekdayOf = (day: number): number => (dateOf(day).getUTCDay() + 6) % 7;

export class Calendar {
  readonly zone: string;
  readonly #offsets = new Map<number, number>();

  constructor(zone: string) {
    this.zone = zone;
  }

  #offsetMs(atMs: number): number {
    const quarter = Math.floor(atMs / QUARTER_MS);
    let offsetMs = this.#offsets.get(quarter);
    if (offsetMs === undefined) {
      const instant = Temporal.Instant.fromEpochMilliseconds(quarter * QUARTER_MS);
      offsetMs = instant.toZonedDateTimeISO(this.zone).offsetNanoseconds / 1e6;
      if (this.#offsets.size > 10_000) this.#offsets.clear();
      this.#offsets.set(quarter, offsetMs);
    }
    return offsetMs;
  }

  day(atMs: number): number {
    return Math.floor((atMs + this.#offsetMs(atMs)) / DAY_MS);
  }

  /** Minutes past midnight, as the clock shows them. */
  minutes(atMs: number): number {
    return Math.floor((atMs + this.#offsetMs(atMs) - this.day(atMs) * DAY_MS) / MINUTE_MS);
  }

  /** When the clock shows this. Minutes may run past midnight. `later` picks the second of an hour that repeats. */
  at(day: number, minutes = 0, later = false): number {
    const wallMs = day * DAY_MS + minutes * MINUTE_MS;
    const [before = 0, after = 0] = [-DAY_MS, DAY_MS].map((shift) => wallMs - this.#offsetMs(wallMs + shift));
    const real = [before, after].filter((atMs) => atMs + this.#offsetMs(atMs) === wallMs);
    return real.at(later ? -1 : 0) ?? before;
  }

  days(first: number, count = 1): Span {
    return { fromMs: this.at(first), toMs: this.at(first + count) };
  }

  /** The local hours or days that make up a period. The first and last are cut to it. */
  *divide({ fromMs, toMs }: Span, unit: 'hour' | 'day'): Generator<Span> {
    for (let atMs = fromMs; atMs < toMs; ) {
      const hourEndMs = atMs - (atMs % MINUTE_MS) + (60 - (this.minutes(atMs) % 60)) * MINUTE_MS;
      const endMs = unit === 'day' ? this.at(this.day(atMs) + 1) : hourEndMs;
      yield { fromMs: atMs, toMs: Math.min(endMs, toMs) };
      atMs = endMs;
    }
  }
}

const calendars = new Map<string, Calendar>();

export function calendarOf(zone: string): Calendar {
  const calendar = calendars.get(zone) ?? new Calendar(zone);
  calendars.set(zone, calendar);
  return calendar;
}
