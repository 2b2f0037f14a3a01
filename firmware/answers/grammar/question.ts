// Puts a question's form, search and period together.
import { ANYTHING, Declined, type Form, isAbout, PERSON, type Query, type Search, type Subject } from '../query.ts';
import type { TimePhrase } from '../times/phrases.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { keepQuestion } from './clauses.ts';
import { followUp, leaningOf } from './follow-ups.ts';
import { type Asked, takeForm } from './forms.ts';
import { rejectLeftovers } from './leftovers.ts';
import { paraphraseMarks } from './paraphrases.ts';
import { comparedPeriods, impliedPeriod, namedPeriod, type Tense, takeTense, today } from './periods.ts';
import type { Reading } from './reading.ts';
import { type Found, readSearch } from './search.ts';
import { isAnything, ONE_AT_A_TIME } from './subjects.ts';

const NOTHING_ASKED = 'I did not find a question about the cameras in that.';
const EMPTY = pattern(
  '(?<=($site|P|room|rooms) (still|W|$be|last|first|ever|completely){0,3}) (empty|vacant|unoccupied|clear|free|deserted|quiet)',
);
const OCCUPIED = pattern('occupied|occupancy');
const NEGATED = pattern('(?<!or) (not|never|no|without)');
const WHERE_PUT = pattern(
  '$we? (have|had)? ($put|$go|$get to|(end|ended) up|hiding|hidden|lying|sitting|kept|(wander|wandered|run|ran) off to|disappeared to) (to|down)?',
);
const PEOPLE_IMPLIED = pattern(
  'how many (came|have come|entered|left|walked|arrived|visits|arrivals|exits|departures|in|through)|arrival|arrivals|departure|departures|exits|visits|headcount|head count|P W? entered',
);
const WHAT_IS_THERE = pattern('what $be (there)? (in|at|on|outside)');
const LOOKED_FOR = pattern('^ (have you? | you)? seen|did you see (my|our)');
const TRAFFIC: Asked[] = ['busiest', 'quietest', 'compare', 'traffic'];

function formOf(asked: Asked[], search: Search, hasPeriod: boolean, isLookedFor: boolean): Form {
  const [form = 'any'] = asked;
  if (asked.includes('first') && asked.includes('last')) throw new Declined('unclear', ONE_AT_A_TIME);
  if (form === 'traffic') return 'count';
  if (form === 'when') return hasPeriod && search.event === 'start' ? 'first' : 'last';
  if (form === 'last' && asked.includes('where') && !asked.includes('when') && search.event === 'present')
    return 'where';
  if (form === 'summary' && !isAnything(search.subjects)) return isAbout(search, 'outage', 'fall') ? 'any' : 'list';
  // Whoever asks whether I have seen their keys wants to know where.
  const isLost = form === 'any' && search.place === 'anywhere' && search.event === 'present';
  return isLost && (isAbout(search, 'thing') || (isLookedFor && !hasPeriod && isAbout(search, 'dog', 'cat')))
    ? 'where'
    : form;
}

function assumedSubjects(sentence: Sentence, asked: Asked[], isAboutPeople: boolean): Subject[] {
  if (asked.includes('summary') || asked[0] === 'cameras' || sentence.has(WHAT_IS_THERE)) return [ANYTHING];
  return isAboutPeople || TRAFFIC.includes(asked[0] ?? 'any') ? [PERSON] : [];
}

/** Refuses what the typed query cannot say, and adjusts what it says another way. */
function settle(query: Query, { roles }: Found, asked: Asked[], isNegated: boolean): void {
  const { form, event } = query;
  const isWhen = form === 'first' || form === 'last';
  if (roles.includes('opposite') && form !== 'any') {
    if (!isWhen && form !== 'count')
      throw new Declined('unclear', `I can only tell when I saw "${query.subjects[0]?.noun}". Ask about that.`);
    query.event = 'end';
  }
  if (isNegated && form !== 'any' && form !== 'where' && form !== 'summary' && !isAbout(query, 'outage')) {
    throw new Declined(
      'unclear',
      'I can tell when something was seen, but not when it was not. Ask when it was last seen.',
    );
  }
  if (roles.includes('everybody') && form !== 'where' && form !== 'last') {
    query.caveat = 'I cannot tell people apart, so I cannot tell whether that is everyone.';
  }
  const isEntries = TRAFFIC.includes(asked[0] ?? 'any') && isAbout(query, 'person') && event === 'present';
  if (isEntries && typeof query.place === 'string' && query.groupBy !== 'camera' && query.period !== 'now') {
    Object.assign(query, { event: 'in', place: 'anywhere' });
  }
  if (isAbout(query, 'outage') && (form === 'where' || (form === 'any' && event === 'start'))) {
    Object.assign(query, { form: asked.includes('last') || asked.includes('when') ? 'last' : 'any', event: 'present' });
  }
}

/** Whether a state is asked about ("is the dog out?") rather than a happening. */
function isLasting(form: Asked, tense: Tense, period: Query['period'] | undefined, isInstant: boolean): boolean {
  if (form === 'duration' || period === 'now' || isInstant) return true;
  if (period !== undefined || tense === 'past' || tense === 'ever') return false;
  return form === 'any' || form === 'where' || (form === 'count' && tense !== 'none');
}

export function readQuestion(reading: Reading, previous?: Query): Query {
  const { sentence, now } = reading;
  paraphraseMarks(sentence);
  keepQuestion(sentence);
  const leaning = leaningOf(sentence, previous);
  const tense = takeTense(sentence);
  const isEmptiness = sentence.take(EMPTY);
  const isAboutPeople = [isEmptiness, sentence.take(OCCUPIED), sentence.has(PEOPLE_IMPLIED)].includes(true);
  const isLookedFor = sentence.has(LOOKED_FOR);
  const { asked, groupBy } = takeForm(sentence);
  if (asked.includes('where') && !asked.includes('when') && !sentence.has(THROUGH_A_DOOR)) sentence.take(WHERE_PUT);

  const phrases = sentence.meanings<TimePhrase>('W');
  const base = leaning && typeof previous?.period === 'object' ? previous.period : today(now);
  const named =
    asked[0] === 'compare' ? comparedPeriods(reading, base) : namedPeriod(phrases, now, leaning && previous);
  const isInstant =
    asked.length === 0 &&
    phrases.some(({ relation, point }) => relation === 'during' && !!point.clock) &&
    sentence.has(WAS);
  const lasting =
    isLasting(asked[0] ?? 'any', tense, named?.period, isInstant) &&
    !(leaning === 'all' && tense === 'none' && !named && asked[0] !== 'duration');
  const assumed =
    leaning && leaning !== 'period' && previous ? previous.subjects : assumedSubjects(sentence, asked, isAboutPeople);
  const found = readSearch(reading, lasting, asked.includes('summary') ? [ANYTHING] : assumed);
  const { search, roles, caveat } = found;
  const isNegated = sentence.has(NEGATED) || isEmptiness || roles.includes('nobody');
  const saysNothing =
    asked.length === 0 &&
    !named &&
    !found.said.place &&
    !found.said.event &&
    !sentence.text.includes(' S') &&
    !isAboutPeople;
  rejectLeftovers(sentence, search.subjects.length > 0 && !saysNothing);
  if (search.subjects.length === 0 || (saysNothing && tense !== 'present'))
    throw new Declined('unclear', NOTHING_ASKED);

  const form = formOf(asked, search, named !== undefined, isLookedFor);
  const period = impliedPeriod({ ...search, form, groupBy }, { tense, lasting, latest: asked.includes('last') }, now);
  const query: Query = { ...search, form, period, ...named, ...(groupBy && { groupBy }), ...(caveat && { caveat }) };
  settle(query, found, asked, isNegated);
  if (!leaning || !previous) return query;
  const saysPeriod = named !== undefined || tense === 'ever' || tense === 'present' || asked.includes('last');
  return followUp(leaning, previous, query, {
    ...found.said,
    form: asked.length > 0 || (leaning === 'all' && tense === 'present' && !!saysNothing),
    period: saysPeriod,
  });
}

const WAS = pattern('was|were');
const THROUGH_A_DOOR = pattern('$go ($out|$in)');
