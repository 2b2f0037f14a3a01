// What a question's verbs say about its time, where it names no period.
import { Declined, isAbout, type Query } from '../query.ts';
import type { TimePhrase } from '../times/phrases.ts';
import type { Now } from '../times/points.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Mention } from '../words/vocabulary-subjects.ts';
import type { Asked } from './forms.ts';
import { NOT_YET, today } from './periods.ts';

const A_HAPPENING = pattern('$move|$leave|$enter|$arrive|$exit|$out|through|via');
const SOMEWHERE = pattern('P|$site|inside|here');
const WAS = pattern('was|were');
const FUTURE = pattern('will (?!you)|shall|going to (S .|be|come|rain|snow|go|get)|expect|predict|forecast|likely to');
const EVER = pattern(
  'ever|(of|in) all time|all time|on record|(in|since) (the|your) (whole|entire)? (history|beginning|start)',
);
/** These ask about now, whatever their verb. */
const STILL_SO = pattern(
  'how (long|many (hours|minutes)) (has|have) (_){1,4} been|(did|have|has) (i|we|S) (leave|left|shut|close|closed|(turn|turned|switch|switched) off?) $the S|how long has (_){1,3} $camera|been (_){1,4} (for)? long',
);
const PAST = pattern(
  'did|was|were|had|been|has (?!$the? P? $camera got)|have (?<!(do|does) (_){1,3} have)|came|went|got (?<!(you|we) got)|fell|left|entered|arrived|happened|seen|saw|rained|snowed',
  'times|often|yet (?<!(is|are) (_){1,5} yet)|detected (?<!(is|are) (_){0,4} detected)|spotted|sightings|outages|gaps|downtime|visits|deliveries|packages|parcels|activity (?<!is there any? activity)',
);
const PRESENT = pattern('is|are|am|still|does|(do|can) (you|we) (see|have)');
const PLAINLY_PRESENT = pattern(
  '^ (ask (if|whether)?)? (is|are) (?!it (true|correct|right)|you able|there (_){0,2} (record|evidence|footage))',
);

/** "Has nobody come all day?" asks about any time in it, and "was the gate open all day?" about the whole. */
export const THROUGHOUT = pattern(
  '(?<!(not|no|nobody|any|anyone|anybody|anything|nothing) (_){0,9}) (all|the (whole|entire)) (day|night|morning|afternoon|evening|week|weekend|time)',
);

export type Tense = 'past' | 'present' | 'ever' | 'none';

export function takeTense(sentence: Sentence): Tense {
  if (sentence.has(FUTURE)) throw new Declined('unknown', NOT_YET);
  if (sentence.take(EVER)) return 'ever';
  if (sentence.has(STILL_SO) || sentence.has(PLAINLY_PRESENT)) return 'present';
  if (sentence.has(PAST)) return 'past';
  if (sentence.has(PRESENT)) return 'present';
  // "Any visitors?" is about the day.
  const areCallers = sentence.meanings<Mention>('S').some(({ role }) => role === 'visitor' || role === 'customer');
  return areCallers && !sentence.has(SOMEWHERE) ? 'past' : 'none';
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
  if (tense === 'ever' || form === 'last' || isWhere || (latest && form === 'duration')) return 'always';
  // A fall is over in a second, so "now" would miss one of a minute ago.
  const isState = (event === 'present' || event === 'away') && !isAbout(query, 'fall') && !query.groupBy;
  return isState && lasting && (form !== 'duration' || tense === 'present') ? 'now' : today(now);
}

/** "Was the dog out at 3?" asks about a state, as "is the dog out?" does. */
export function isAtAnInstant(sentence: Sentence, [form = 'count']: Asked[]): boolean {
  const isClock = ({ relation, point }: TimePhrase): boolean => relation === 'during' && !!point.clock;
  return form === 'count' && sentence.has(WAS) && sentence.meanings<TimePhrase>('W').some(isClock);
}

/** Whether a state is asked about ("is the dog out?") rather than a happening. */
export function isLasting(form: Asked, tense: Tense, period: Query['period'] | undefined, sentence: Sentence): boolean {
  if (form === 'duration' || period === 'now') return true;
  if (period !== undefined || tense === 'past' || tense === 'ever') return false;
  return (
    form === 'any' ||
    form === 'where' ||
    (form === 'count' && (tense !== 'none' || (sentence.has(SOMEWHERE) && !sentence.has(A_HAPPENING))))
  );
}
