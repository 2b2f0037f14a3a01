// The period of a question: the one that it names, or the one that its tense implies.
import type { Span } from '../../protocol/history.ts';
import { Declined, isAbout, type Query } from '../query.ts';
import { type Period, periodOf } from '../times/period.ts';
import type { TimePhrase } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Reading } from './reading.ts';

const NOT_YET = 'That has not happened yet. I can only tell what I have seen.';
/** "At 3" takes in a few minutes on either side. */
const INSTANT_MS = 5 * 60_000;
const COMPARED = pattern('than|versus|or|to|with|against|and');

const FUTURE = pattern('will (?!you)|shall|going to (be|come|rain|snow|go|get)|expect|predict|forecast|likely to');
const EVER = pattern(
  'ever|(of|in) all time|all time|on record|(in|since) (the|your) (whole|entire)? (history|beginning|start)',
);
/** These ask about now, whatever their verb. */
const STILL_SO = pattern(
  'how (long|many (hours|minutes)) (has|have) (_){1,4} been|(did|have|has) (i|we|S) (leave|left) $the S|since when|been (_){1,4} (for)? long',
);
const PAST = pattern(
  'did|was|were|had|been|has (?!$the? P? $camera got)|have (?<!do (you|we|i) have)|came|went|got (?<!(you|we) got)|fell|left|entered|arrived|happened|seen|saw|rained|snowed',
  'times|often|detected (?<!(is|are) (_){0,4} detected)|spotted|sightings|outages|gaps|downtime|visitors|callers|visits|activity (?<!is there any? activity)',
);
const PRESENT = pattern('is|are|am|still|(do|can) (you|we) (see|have)');
const PLAINLY_PRESENT = pattern(
  '^ (ask (if|whether)?)? (is|are) (?!it (true|correct|right)|you able|there (_){0,2} (record|evidence|footage))',
);

export type Tense = 'past' | 'present' | 'ever' | 'none';

export function takeTense(sentence: Sentence): Tense {
  if (sentence.has(FUTURE)) throw new Declined('unknown', NOT_YET);
  if (sentence.take(EVER)) return 'ever';
  if (sentence.has(STILL_SO) || sentence.has(PLAINLY_PRESENT)) return 'present';
  return sentence.has(PAST) ? 'past' : sentence.has(PRESENT) ? 'present' : 'none';
}

/** The period of a question that names none. */
export function impliedPeriod(
  query: Pick<Query, 'form' | 'subjects' | 'event' | 'groupBy' | 'longerThanMs'>,
  { tense, lasting, latest }: { tense: Tense; lasting: boolean; latest: boolean },
  now: Now,
): Query['period'] {
  const { form, event } = query;
  if (form === 'cameras') return 'now';
  if (query.groupBy === 'day') return { fromMs: now.calendar.at(now.calendar.day(now.nowMs) - 6), toMs: now.nowMs };
  const isWhere = form === 'where' && !isAbout(query, 'outage');
  if (tense === 'ever' || form === 'last' || isWhere || latest) return 'always';
  // A fall is over in a second, so "now" would miss one of a minute ago.
  const isState = (event === 'present' || event === 'away') && !isAbout(query, 'fall') && !query.groupBy;
  return isState && lasting && (form !== 'duration' || tense === 'present') ? 'now' : today(now);
}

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

export function namedPeriod(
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
