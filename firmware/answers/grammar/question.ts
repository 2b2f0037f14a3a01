// Puts a question's form, search and period together.
import { ANYTHING, Declined, type Form, isAbout, PERSON, type Query, type Subject } from '../query.ts';
import type { TimePhrase } from '../times/phrases.ts';
import { pattern } from '../words/pattern.ts';
import { keepQuestion } from './clauses.ts';
import { type Asked, takeForm } from './forms.ts';
import { rejectLeftovers } from './leftovers.ts';
import { comparedPeriods, NOT_YET, namedPeriod, today } from './periods.ts';
import type { Reading } from './reading.ts';
import { type Found, readSearch } from './search.ts';

const FUTURE = pattern('will (?!you)|shall|going to (be|come|rain|go|get)|expect|predict|forecast|likely to');
const PAST = pattern(
  'did|was|were|had|been|(has|have) (?!a? look)|came|went|got|fell|left|entered|arrived|happened|seen|saw|rained|ever|times|often|yet',
);
const PRESENT = pattern('is|are|am|still|(do|can) you see');
/** These ask about now, whatever their tense. */
const STILL_SO = pattern('how long (has|have) (_){1,4} been|(did|have) (i|we|S) (leave|left) $the S|since when');
const EVER = pattern('ever|(of|in) all time|on record|so far ever');
const FOLLOW_UP = pattern(
  '^ (ok|okay|so|right|thanks)? ,? (and|(what|how) about|same (for|thing|question)|also|or|but)|instead|then .',
);
const REFERS_BACK = pattern('it|that|they|them|he|she|him|her|those|there .');
const EMPTY = pattern('(?<=($site|P) (still|W|$be)?) (empty|vacant|unoccupied|occupied|clear|in use|free|deserted)');
const NEGATED = pattern('not|never|no|without');
const WHERE_PUT = pattern(
  '($we|S)? (have|had)? last? ($put|$go|$get to|(end|ended) up|hiding|lying|sitting|kept|wander off to|(run|ran) off to) (to|down)?',
);
const NOTHING_ASKED = 'I did not find a question about the cameras in that.';

function formOf(asked: Asked[], { search }: Found, hasPeriod: boolean): Form {
  const [form = 'any'] = asked;
  if (form === 'when') return hasPeriod && search.event === 'start' ? 'first' : 'last';
  if (form === 'summary' && search.subjects[0]?.noun !== ANYTHING.noun) return asked.length === 1 ? 'list' : 'any';
  return form;
}

function assumedSubjects(asked: Asked[], isEmptiness: boolean): Subject[] {
  if (asked.includes('summary') || asked[0] === 'cameras') return [ANYTHING];
  return isEmptiness || ['busiest', 'quietest', 'compare'].includes(asked[0] ?? '') ? [PERSON] : [];
}

export function readQuestion(reading: Reading, previous?: Query): Query {
  const { sentence, now } = reading;
  keepQuestion(sentence);
  if (sentence.has(FUTURE)) throw new Declined('unknown', NOT_YET);
  const isStillSo = sentence.has(STILL_SO);
  const isPast = sentence.has(PAST) && !isStillSo;
  const isPresent = isStillSo || (sentence.has(PRESENT) && !isPast);
  const isEver = sentence.take(EVER);
  const isBusy = sentence.has(BUSY);
  const isFragment = sentence.take(FOLLOW_UP)
    ? !isPast && !isPresent
    : !sentence.text.includes(' S') && !isPast && !isPresent;
  const refersBack = sentence.has(REFERS_BACK);
  const isEmptiness = !sentence.text.includes(' S') && sentence.take(EMPTY);
  const { asked, groupBy } = takeForm(sentence);
  if (asked.includes('where')) sentence.rewrite(WHERE_PUT, (match) => match.match(/^S\d+/)?.[0] ?? '');

  const phrases = sentence.meanings<TimePhrase>('W');
  const base = typeof previous?.period === 'object' && !sentence.text.includes(' S') ? previous.period : today(now);
  const named = asked[0] === 'compare' ? comparedPeriods(reading, base) : namedPeriod(phrases, now);
  const asksNow = named
    ? named.period === 'now'
    : !isPast && !isEver && ['any', 'count', 'where'].includes(asked[0] ?? 'any');
  const lasting = asked[0] === 'duration' || (asksNow && (isPresent || asked[0] !== 'count' || named !== undefined));
  const own = isBusy ? [PERSON] : assumedSubjects(asked, isEmptiness);
  const follows =
    previous !== undefined && (isFragment || (own.length === 0 && (refersBack || !sentence.text.includes(' S'))));
  const found = readSearch(reading, lasting, own.length > 0 ? own : follows ? previous.subjects : []);
  const { search, roles, caveat } = found;
  const isNegated = sentence.has(NEGATED) || isEmptiness || roles.includes('nobody');
  rejectLeftovers(sentence, search.subjects.length > 0);
  if (search.subjects.length === 0) throw new Declined('unclear', NOTHING_ASKED);

  const form = formOf(asked, found, named !== undefined);
  if (roles.includes('opposite') && form !== 'any') {
    if (form !== 'first' && form !== 'last')
      throw new Declined('unclear', `I can only tell when I saw "${search.subjects[0]?.noun}". Ask about that.`);
    search.event = 'end';
  }
  if (isNegated && form !== 'any' && !isAbout(search, 'outage') && asked.length > 0 && form !== 'where') {
    throw new Declined('unclear', 'I can tell when something was seen, but I could not follow the "not" in that.');
  }
  if (roles.includes('everybody') && form !== 'where' && form !== 'last')
    throw new Declined('unknown', 'I cannot tell people apart, so I cannot tell whether that is everyone.');
  const isTraffic = ['busiest', 'quietest', 'compare'].includes(form) || isBusy;
  if (
    isTraffic &&
    isAbout(search, 'person') &&
    search.event === 'present' &&
    typeof search.place === 'string' &&
    groupBy !== 'camera'
  ) {
    Object.assign(search, { event: 'in', place: 'anywhere' });
  }
  if (form === 'any' && search.event === 'start' && isAbout(search, 'outage')) search.event = 'present';

  const isState =
    (search.event === 'present' || search.event === 'away') && (!isAbout(search, 'fall') || isPresent) && !groupBy;
  const implied =
    isEver || form === 'last' || form === 'where' ? 'always' : (asksNow || isStillSo) && isState ? 'now' : today(now);
  const query: Query = {
    ...search,
    form,
    period: implied,
    ...named,
    ...(groupBy && { groupBy }),
    ...(caveat && { caveat }),
  };
  if (form === 'where' && isAbout(search, 'outage'))
    Object.assign(query, { form: 'any', period: named?.period ?? (isPast ? today(now) : 'now') });
  if (!follows) return query;
  return {
    ...previous,
    ...(found.said.place && { place: search.place, exceptCameras: search.exceptCameras }),
    ...(found.said.event && { event: search.event }),
    subjects: search.subjects,
    ...(asked.length > 0 && { form, groupBy }),
    ...(named && { otherReading: undefined, ...named }),
    ...(caveat && { caveat }),
  };
}

const BUSY = pattern('how busy');
