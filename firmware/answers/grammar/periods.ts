// The period that a question names.
import type { Span } from '../../protocol/history.ts';
import { Declined, type Query } from '../query.ts';
import { type Period, periodOf } from '../times/period.ts';
import type { TimePhrase } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { pattern } from '../words/pattern.ts';
import type { Reading } from './reading.ts';
import { THAT_DAY } from './remarks.ts';

export const NOT_YET = 'That has not happened yet. I can only tell what I have seen.';
/** "At 3" takes in a few minutes on either side. */
const INSTANT_MS = 5 * 60_000;
const COMPARED = pattern('than|versus|or|to|with|against|and');

const SHIFT = pattern(
  '(on|for)? the? ([day|night|week] (before that? (?!last)|prior|earlier)|[previous|prior|next|following] [day|night]|[day|week] after that?)',
);

export function today({ calendar, nowMs }: Now): Span {
  return { fromMs: calendar.at(calendar.day(nowMs)), toMs: nowMs };
}

function untilNow({ fromMs, toMs, instant }: Period, { nowMs }: Now): Span {
  if (fromMs > nowMs) throw new Declined('unknown', NOT_YET);
  const slackMs = instant ? INSTANT_MS : 0;
  return { fromMs: Math.max(fromMs - slackMs, 0), toMs: Math.min(toMs + slackMs, nowMs) };
}

/** After a question about Monday, "and in the afternoon?" is still about Monday. */
function onSameDay(phrases: TimePhrase[], { calendar }: Now, previous?: Query): TimePhrase[] {
  const isDated = ({ point }: TimePhrase): boolean => point.day !== undefined || point.atMs !== undefined;
  if (typeof previous?.period !== 'object' || phrases.length === 0 || phrases.some(isDated)) return phrases;
  const day = calendar.day(previous.period.fromMs);
  return day === calendar.day(previous.period.toMs - 1)
    ? [...phrases, { relation: 'during', point: { day } }]
    : phrases;
}

function namedPeriod(
  phrases: TimePhrase[],
  now: Now,
  previous?: Query,
): Pick<Query, 'period' | 'otherReading'> | undefined {
  const period = periodOf(onSameDay(phrases, now, previous), now);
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

/** Takes out "the day before" and the like, and returns the shift in days. */
function takeShift({ sentence }: Reading): number {
  let days = 0;
  sentence.rewrite(SHIFT, (before, way, _, after) => {
    const isLater = after !== '' || way === 'next' || way === 'following';
    days = ((before || after) === 'week' ? 7 : 1) * (isLater ? 1 : -1);
    return '';
  });
  return days;
}

function shifted({ fromMs, toMs }: Span, days: number, now: Now): Span {
  const { calendar, nowMs } = now;
  const moved = (atMs: number): number => calendar.at(calendar.day(atMs) + days, calendar.minutes(atMs));
  return untilNow(
    { fromMs: moved(fromMs), toMs: moved(toMs === nowMs ? calendar.at(calendar.day(nowMs) + 1) : toMs) },
    now,
  );
}

/** The two sides of "more today than on Monday". With only one named, the other is `base`. */
function comparedPeriods({ sentence, now }: Reading, base: Span, shift: number): Pick<Query, 'period' | 'against'> {
  const phrases = sentence.meanings<TimePhrase>('W');
  const cuts = [...sentence.text.matchAll(COMPARED)].map(
    ({ index }) => sentence.meanings('W', sentence.text.slice(0, index)).length,
  );
  const at = shift ? phrases.length : (cuts.find((count) => count > 0 && count < phrases.length) ?? phrases.length - 1);
  const [period = base, against] = [phrases.slice(0, at), phrases.slice(at)].map(
    (side) => namedPeriod(side, now)?.period,
  );
  sentence.take(COMPARED);
  if (typeof period === 'object' && shift) return { period, against: shifted(period, shift, now) };
  if (typeof period === 'object' && typeof against === 'object') return { period, against };
  throw new Declined('unclear', 'Which two days should I compare? Name both, as in "today and last Monday".');
}

export function readPeriods(
  reading: Reading,
  compares: boolean,
  previous?: Query,
): Pick<Query, 'period' | 'against' | 'otherReading'> | undefined {
  const { sentence, now } = reading;
  const base = typeof previous?.period === 'object' ? previous.period : today(now);
  if (sentence.take(THAT_DAY) && typeof previous?.period !== 'object')
    throw new Declined('unclear', 'Which day do you mean?');
  const phrases = sentence.meanings<TimePhrase>('W');
  const shift = compares || phrases.length === 0 ? takeShift(reading) : 0;
  if (compares) return comparedPeriods(reading, base, shift);
  return shift ? { period: shifted(base, shift, now) } : namedPeriod(phrases, now, previous);
}
