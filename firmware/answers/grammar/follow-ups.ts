// Questions that lean on the one before: "and yesterday?", "when did he come back?"
import { isAbout, type Query, WALKING_LABELS } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Found } from './search.ts';
import { mentionsTrouble } from './subjects.ts';

/** `all` keeps whatever is not said anew. `subject` keeps who it is about, `period` only when, and `place` only where. */
export type Leaning = 'all' | 'subject' | 'period' | 'place';

const CARRIES_ON = pattern(
  '^ ((ok|okay|so|right|thanks|no|sorry) ,?)* (and|(what|how) about|same (thing|question)? for?|also|or|$we (mean|meant))|instead|as well',
);
const SAME_TIME = pattern('that day|(at|around|during|in) that (time|period)');
const HAS_VERB = pattern('$aux|came|went|got|fell|left|happened');
const PRONOUN = pattern('it|they|them|he|she|him|her');
const THAT = pattern(
  'that|those|the (first|last) (one|/1/|time)? .|earlier .|(?<=which|what) (camera|room|door|time) .',
);
const OWN_TOPIC = pattern(
  '$summary|busiest|quietest|busy|busier|quieter|peak|rush|slowest|happened|happening|going on|empty|occupied|cameras|what $aux (?!it|that|he|she)|how (was|is|did)|exits|arrivals|compare W (and|to|with) W|miss|report|update|who',
);
const STILL_THERE = pattern('(last|first|in|S been) there');
const SAME_PLACE = pattern('(?<!$be|$have) there');

export function leaningOf(sentence: Sentence, previous: Query | undefined): Leaning | undefined {
  const carriesOn = sentence.take(CARRIES_ON) || sentence.has(SAME_TIME);
  if (!previous) return undefined;
  const isWhole = sentence.has(HAS_VERB);
  if (carriesOn && !isWhole) return 'all';
  const isThere = Array.isArray(previous.place) && sentence.has(STILL_THERE) && !sentence.text.includes(' P');
  if (isThere && sentence.text.includes(' S')) return 'place';
  if (sentence.text.includes(' S') || mentionsTrouble(sentence) || sentence.has(OWN_TOPIC))
    return carriesOn ? 'period' : undefined;
  if (!isWhole || sentence.has(THAT)) return 'all';
  if (sentence.has(PRONOUN)) return sentence.has(SAME_PLACE) ? 'all' : 'subject';
  return carriesOn ? 'all' : undefined;
}

/** Which parts of the new question its own words gave. */
export type Said = Found['said'] & { form: boolean; period: boolean };

export function followUp(leaning: Leaning, previous: Query, query: Query, said: Said): Query {
  if (leaning === 'place') return { ...query, place: previous.place };
  const keepsPeriod =
    !said.period &&
    (leaning === 'all' || typeof query.period === 'object') &&
    (previous.period !== 'now' || !said.form || query.form === 'count' || query.form === 'duration');
  const { period, otherReading } =
    keepsPeriod && (leaning === 'all' || typeof previous.period === 'object') ? previous : query;
  const isSameSubject = query.subjects === previous.subjects;
  const caveat = query.caveat ?? (isSameSubject ? previous.caveat : undefined);
  if (leaning !== 'all') return { ...query, period, otherReading, caveat };

  const { form, groupBy, against, measure } = said.form ? query : previous;
  const crosses = ['in', 'out', 'away'].includes(previous.event);
  const keepsEvent = !said.event && !(crosses && (said.place || !isAbout(query, ...WALKING_LABELS)));
  const keepsPlace = !said.place && !(said.event && ['in', 'out', 'away'].includes(query.event));
  const { place, exceptCameras } = keepsPlace ? previous : query;
  const kept = keepsEvent ? previous.event : query.event;
  // "Did the dog go out?", "For how long?"
  const event =
    form === 'duration' && kept === 'out'
      ? 'away'
      : kept === 'away' && period !== 'now' && form !== 'duration'
        ? 'out'
        : kept;
  const exceptSubjects =
    isSameSubject && query.exceptSubjects.length === 0 ? previous.exceptSubjects : query.exceptSubjects;
  return {
    ...previous,
    ...query,
    form,
    groupBy,
    against,
    measure,
    period,
    otherReading,
    place,
    exceptCameras,
    exceptSubjects,
    event,
    caveat,
    moving: query.moving ?? (isSameSubject && previous.moving),
  };
}
