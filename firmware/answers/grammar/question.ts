// Puts a question's form, search and period together.
import { ANYTHING, Declined, isAbout, PERSON, type Query, type Subject, UNNAMED_THING } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { keepQuestion } from './clauses.ts';
import { followUp, leaningOf } from './follow-ups.ts';
import { type Asked, takeForm } from './forms.ts';
import { rejectLeftovers, takeUntaught, takeUntellable } from './leftovers.ts';
import { paraphraseMarks } from './paraphrases.ts';
import { readPeriods } from './periods.ts';
import type { Reading } from './reading.ts';
import { type Found, readSearch } from './search.ts';
import { type Cues, formOf, settled, TRAFFIC } from './settling.ts';
import { impliedPeriod, isAtAnInstant, isLasting, takeTense } from './tense.ts';

const EMPTY = pattern(
  '(?<=($site|P|room|rooms) (still|W|$be|last|first|ever|completely){0,3}) (left|stay|stayed)? (empty|vacant|unoccupied|unattended|unmanned|unstaffed|clear|free|deserted|quiet)',
);
const AT_SOME_TIME = pattern(
  'ever|at (any|some) (point|time|stage)|(was|were) (_){1,3} left? (unattended|unmanned|unstaffed)',
);
const OCCUPIED = pattern('occupied|occupancy');
const PEOPLE_IMPLIED = pattern(
  '^ (what $be)? the? W? count W? .|how many (came|have come|entered|left|walked|arrived|went|exited|in|through)|arrival|arrivals|departure|departures|exit|exits|visits|headcount|head count',
  '(P|$site) (W|last|first)? entered|(first|last) (came|(one|/1/)? to? ($move|$leave|$arrive))|P (count|counts|crossings)',
);
const WHAT_IS_THERE = pattern(
  'what $be there? (in|at|on|outside)|^ please? ask (on|in)? $the? P $camera? W? (for me|please)? ,? (?!_)',
);
const LOOKED_FOR = pattern('^ (have you?|you)? seen|did you see (my|our)');
const DELIVERY = pattern('package|packages|parcel|parcels|delivery|deliveries|deliver|delivered|mail|post');
const NO_DELIVERIES = 'I have not been taught to recognise a delivery, but I can tell when somebody came.';
const LEAVING_IT = pattern('(drop|drops|dropped|bring|brings|brought) off?|off');
const CALLING = pattern('knock|knocks|knocked|knocking (?!around|about)|ring|rings|rang|rung|ringing|bell');
const NO_SOUND = 'I have no sound, but I can tell when somebody was at the door.';
const MOVING = pattern('moving|move|moved|stir|stirred|stirring');
const NEGATED = pattern('(?<!or) (not|never|no|without)');

function assumedSubjects(sentence: Sentence, asked: Asked[], isAboutPeople: boolean): Subject[] {
  if (asked[0] === 'compare') return [PERSON];
  if (asked.includes('summary') || asked[0] === 'cameras' || sentence.has(WHAT_IS_THERE)) return [ANYTHING];
  return isAboutPeople || TRAFFIC.includes(asked[0] ?? 'any') ? [PERSON] : [];
}

/** What cannot be recognised makes the verdict unknown, but what was seen is still worth telling. */
function takeCaveat(sentence: Sentence, { search, caveat }: Found, asked: Asked[]): Partial<Query> {
  if ((search.subjects.length === 0 || isAbout(search, 'person')) && !asked.includes('where')) {
    const place = Array.isArray(search.place) ? search.place : 'doors';
    const caller: Partial<Query> = { subjects: [PERSON], place, event: 'present' };
    if (sentence.take(CALLING)) return { ...caller, caveat: NO_SOUND };
    if (sentence.take(DELIVERY)) {
      sentence.take(LEAVING_IT);
      return { ...caller, caveat: NO_DELIVERIES };
    }
  }
  const untaught = asked.includes('where') && search.subjects.length === 0 && takeUntaught(sentence);
  if (untaught) return { subjects: [UNNAMED_THING], caveat: `I have not been taught to recognise "${untaught}".` };
  const reason = (search.subjects.length > 0 && takeUntellable(sentence)) || caveat;
  return reason ? { caveat: reason } : {};
}

export function readQuestion(reading: Reading, previous?: Query): Query {
  const { sentence, now, lexicon } = reading;
  paraphraseMarks(sentence);
  keepQuestion(sentence);
  const leaning = leaningOf(sentence, previous);
  const leansOn = leaning && previous;
  const asksForAGap = sentence.has(EMPTY) && sentence.has(AT_SOME_TIME);
  const tense = takeTense(sentence);
  const isEmptiness = sentence.take(EMPTY);
  const isAboutPeople = [isEmptiness, sentence.take(OCCUPIED), sentence.has(PEOPLE_IMPLIED)].includes(true);
  const isLookedFor = sentence.has(LOOKED_FOR);
  const { asked, groupBy, measure } = takeForm(sentence);
  const named = readPeriods(reading, asked[0] === 'compare', leansOn);
  const isInstant = isAtAnInstant(sentence, asked);
  const isEllipsis = leaning === 'all' && tense === 'none' && !named && asked[0] !== 'duration';
  const lasting = !isEllipsis && (isInstant || isLasting(asked[0] ?? 'any', tense, named?.period, sentence));

  const isSameSubject = leansOn && (leaning === 'all' || leaning === 'subject') && !asked.includes('summary');
  const saysMoving = sentence.has(MOVING);
  const found = readSearch(
    reading,
    lasting,
    isSameSubject ? leansOn.subjects : assumedSubjects(sentence, asked, isAboutPeople || !!groupBy),
  );
  const search = { ...found.search, ...takeCaveat(sentence, found, asked) };
  const { roles, said } = found;
  const saysNothing = ![
    asked[0],
    named,
    search.caveat,
    said.place,
    said.event,
    isAboutPeople,
    sentence.text.includes(' S'),
  ].some(Boolean);
  const isNegated = sentence.has(NEGATED) || isEmptiness || roles.includes('nobody');
  rejectLeftovers(sentence, search.subjects.length > 0 && !saysNothing);
  if (search.subjects.length === 0 || (saysNothing && tense !== 'present')) {
    throw new Declined('unclear', 'I did not find a question about the cameras in that.');
  }

  const cues: Cues = {
    asked,
    roles,
    isNegated,
    asksForAGap,
    isLookedFor,
    hasPeriod: !!named,
    isPast: tense === 'past',
    countsEntries: lexicon.isShop && !isInstant,
  };
  const shape = { ...search, form: formOf(search, cues), ...(groupBy && { groupBy }), ...(measure && { measure }) };
  const latest = asked.includes('last');
  const moving = (saysMoving && search.event === 'present') || roles.includes('movement');
  const literal: Query = {
    ...shape,
    ...(moving && shape.form !== 'summary' && { moving }),
    period: impliedPeriod(shape, { tense, lasting, latest }, now),
    orAlreadyOut: found.orAlreadyOut,
    periodAssumed: !named && !leaning,
    ...named,
  };
  const query = { ...literal, ...settled(literal, cues) };
  if (!leaning || !leansOn) return query;
  const period = !!named || latest || tense === 'ever' || tense === 'present';
  return followUp(leaning, leansOn, query, { ...said, form: asked.length > 0 || saysNothing, period });
}
