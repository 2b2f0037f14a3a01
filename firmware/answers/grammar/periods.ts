// The period of a question: the one that it names, or the one that its tense implies.
import type { Span } from '../../protocol/history.ts';
import { Declined, type Query } from '../query.ts';
import { type Period, periodOf } from '../times/period.ts';
import type { TimePhrase } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { pattern } from '../words/pattern.ts';
import type { Reading } from './reading.ts';

export const NOT_YET = 'That has not happened yet. I can only tell what I have seen.';
/** "At 3" takes in a few minutes on either side. */
const INSTANT_MS = 5 * 60_000;
const COMPARED = pattern('than|versus|or|to|with|against|and');

export function today({ calendar, nowMs }: Now): Span {
  return { fromMs: calendar.at(calendar.day(nowMs)), toMs: nowMs };
}

function untilNow({ fromMs, toMs, instant }: Period, { nowMs }: Now): Span {
  if (fromMs > nowMs) throw new Declined('unknown', NOT_YET);
  const slackMs = instant ? INSTANT_MS : 0;
  return { fromMs: Math.max(fromMs - slackMs, 0), toMs: Math.min(toMs + slackMs, nowMs) };
}

export function namedPeriod(phrases: TimePhrase[], now: Now): Pick<Query, 'period' | 'otherReading'> | undefined {
  const period = periodOf(phrases, now);
  if (period === undefined || period === 'now') return period && { period };
  const { otherReading } = period;
  return {
    period: untilNow(period, now),
    ...(otherReading &&
      otherReading.fromMs <= now.nowMs && {
        otherReading: untilNow({ ...otherReading, instant: period.instant }, now),
      }),
  };
}

/** The two sides of "more today than on Monday". With only one named, the other is `base`. */
export function comparedPeriods({ sentence, now }: Reading, base: Span): Pick<Query, 'period' | 'against'> {
  const phrases = sentence.meanings<TimePhrase>('W');
  const cut = [...sentence.text.matchAll(COMPARED)].map(
    ({ index }) => sentence.meanings('W', sentence.text.slice(0, index)).length,
  );
  const at = phrases.length === 1 ? 0 : (cut.find((count) => count > 0 && count < phrases.length) ?? 1);
  const [period = base, against] = [phrases.slice(0, at), phrases.slice(at)].map(
    (side) => namedPeriod(side, now)?.period,
  );
  sentence.take(COMPARED);
  if (typeof period === 'object' && typeof against === 'object') return { period, against };
  throw new Declined('unclear', 'Which two days should I compare? Name both, as in "today and last Monday".');
}
