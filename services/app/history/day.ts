// One day of the history, as the timeline and the chart need it.

import type { Moment, Span } from '../../../firmware/protocol/history.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import { lengthOf, STATED_GAP_MS } from '../../../firmware/protocol/spans.ts';

const HOUR_MS = 3_600_000;
const PAGE = 5000;

export interface Day {
  /** Latest first. */
  moments: Moment[];
  coverage: (Span & { camera: string })[];
}

export interface Hour extends Span {
  count: number;
  /** With a gap in it, the count is only the least that there can have been. */
  hasGap: boolean;
}

/** Every moment of the span, in however many pages: a timeline that stopped short would look like a quiet morning. */
export async function loadDay(call: CallStation, span: Span): Promise<Day> {
  let page = await call('timeline', { ...span, limit: PAGE });
  const day = { coverage: page.coverage, moments: new Map(page.moments.map((moment) => [moment.id, moment])) };
  for (let known = 0; page.more && day.moments.size > known; ) {
    known = day.moments.size;
    page = await call('timeline', { ...span, toMs: page.moments.at(-1)?.fromMs ?? 0, limit: PAGE });
    for (const moment of page.moments) day.moments.set(moment.id, moment);
  }
  return { ...day, moments: [...day.moments.values()] };
}

/** A day has 23 or 25 of them when the clocks change. */
export function hoursOf(day: Span): Span[] {
  return Array.from({ length: Math.ceil(lengthOf(day) / HOUR_MS) }, (_, index) => {
    const fromMs = day.fromMs + index * HOUR_MS;
    return { fromMs, toMs: Math.min(fromMs + HOUR_MS, day.toMs) };
  });
}

/** A moment counts in the hour in which it began. */
export function countByHour(day: Span, moments: Moment[], gaps: Span[]): Hour[] {
  const stated = gaps.filter((gap) => lengthOf(gap) >= STATED_GAP_MS);
  return hoursOf(day).map((hour) => ({
    ...hour,
    count: moments.filter(({ fromMs }) => fromMs >= hour.fromMs && fromMs < hour.toMs).length,
    hasGap: stated.some((gap) => gap.fromMs < hour.toMs && gap.toMs > hour.fromMs),
  }));
}
