// From a standing request's words to its rule. A word that nothing accounts for refuses the request.

import { paraphraseMarks } from '../../../answers/grammar/paraphrases.ts';
import type { Reading } from '../../../answers/grammar/reading.ts';
import { type Found, readSearch } from '../../../answers/grammar/search.ts';
import { ANYTHING, Declined, isAbout, PERSON, PET_LABELS, type Search } from '../../../answers/query.ts';
import type { Now } from '../../../answers/times/points.ts';
import type { Place } from '../../../answers/words/lexicon-places.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { lengthOf } from '../../../protocol/spans.ts';
import { type Condition, isDeadline, type Rule, type Schedule } from '../rule.ts';
import { deadlinesAround, windowFrom } from '../windows.ts';
import { conditionOf } from './condition.ts';
import { rejectRest } from './leftovers.ts';
import { type Measures, takeMeasures } from './measures.ts';
import { type Prepared, scheduleIn } from './prepare.ts';
import { takeCues, takeOtherMotion } from './verbs.ts';

const NOTHING_ASKED = 'I did not find anything to watch for in that.';
const ONE_AT_A_TIME = 'That sounds like more than one condition. Make one request for each.';

const TWO_CONDITIONS = pattern(
  'if (_|,){0,30} S (_|,){0,30} if (_|,){0,30} (S|P)',
  'S (_){1,8} (while|unless|and then|but) (_){0,3} S',
);
const SHUTS_UP = pattern(
  'still (_){0,2} (open|on (?!$the? P)|lit|running|up|$out|away)|not (_){0,3} (closed|close|shut|off|down)|(?<!not|still) (closed|shut|off)',
);
const GOES_TO = pattern('$move (into|in|to)|$enter');
const OUTSIDE = pattern('(?<!$move|$camera) outside of? $the? P');
const CLEAR = pattern('$be (clear|free)');

/** A room's camera does not see what is outside the room. */
function rejectUnseenSides({ sentence, view }: Reading): void {
  const places = sentence.meanings<Place>('P', sentence.text.match(OUTSIDE)?.join('') ?? '');
  const isRoom = (id: string): boolean => !view.camera(id).outdoor && !view.camera(id).door;
  const room = places.find(({ cameras }) => cameras.some(isRoom));
  if (room)
    throw new Declined('unknown', `I see into "${room.phrase}", but not outside it. Name a place that has a camera.`);
}

/** A door's camera sees little of the garden, so a pet's time there is the time until it comes back in. */
function isOutInTheGarden({ kind, search }: Condition, { sentence, view }: Reading): boolean {
  const places = sentence.meanings<Place>('P');
  const isBeyondDoor = ({ phrase, cameras }: Place): boolean =>
    /garden|yard/.test(phrase) && cameras.every((id) => view.camera(id).door);
  const isPetsStay = kind === 'lasts' && search.longerThanMs !== undefined && isAbout(search, ...PET_LABELS);
  return isPetsStay && places.length > 0 && places.every(isBeyondDoor);
}

function checkRecognisable({ caveat, search }: Found): void {
  if (caveat && !isAbout(search, 'fall'))
    throw new Declined(
      'unknown',
      caveat + (isAbout(search, 'person') ? ' Ask me to watch for "someone" instead.' : ''),
    );
}

/** "Comes in or goes out" as one condition. */
function eitherOf(condition: Condition, searches: Search[], measures: Measures): Condition {
  const [first, ...or] = searches.map((each) => (each.event === 'present' ? { ...each, event: 'start' } : each)) as [
    Search,
    ...Search[],
  ];
  if (condition.kind === 'silence' && measures.negated && (first.event === 'start' || first.event === 'end')) {
    return { ...condition, search: { ...first, event: 'present' }, movement: true };
  }
  const isPlain = !measures.negated && measures.lengthMs === undefined && measures.moreThan === undefined;
  if (isPlain && searches.every(({ event }) => event !== 'away')) return { kind: 'happens', search: first, or };
  throw new Declined('unclear', ONE_AT_A_TIME);
}

/** A request that could never fire would be relied on in vain. */
function checkPossible(condition: Condition, schedule: Schedule, { calendar, nowMs }: Now): void {
  const fromNow = { ...schedule, fromMs: Math.max(schedule.fromMs ?? 0, nowMs) };
  const first = windowFrom(fromNow, calendar, nowMs);
  const comes = isDeadline(condition.kind) && schedule.hours ? deadlinesAround(fromNow, calendar, nowMs).next : first;
  if (!comes) throw new Declined('unclear', 'It would end before those hours or days come.');
  const windows = [first, first && windowFrom(fromNow, calendar, first.toMs)];
  if (condition.kind === 'silence' && !windows.some((window) => window && lengthOf(window) > condition.forMs)) {
    throw new Declined('unclear', 'That length of time does not fit within the hours that I would be watching.');
  }
}

export function ruleOf({ reading, recurrence, once, restMs, otherwise }: Prepared): Rule {
  const { sentence, now, view } = reading;
  if (sentence.has(TWO_CONDITIONS)) throw new Declined('unclear', ONE_AT_A_TIME);
  if (sentence.has(CLEAR) && !sentence.text.includes(' S'))
    throw new Declined('unclear', 'Clear of what? Say "no car" or "nobody".');
  rejectUnseenSides(reading);
  const shutsUp = sentence.has(SHUTS_UP);
  const cues = takeCues(sentence);
  const measures = takeMeasures(sentence, now, otherwise);
  const evening = cues.back || (shutsUp && (cues.still || cues.opposite));
  const goesToBed = sentence.has(GOES_TO) && sentence.meanings<Place>('P').some(({ phrase }) => /bed/.test(phrase));
  const timing = scheduleIn(reading, {
    ...recurrence,
    negated: measures.negated,
    evening,
    eitherHalf: !evening && (cues.still || cues.opposite || (measures.negated && goesToBed)),
    hasLength: measures.lengthMs !== undefined,
  });
  paraphraseMarks(sentence);
  const other = takeOtherMotion(sentence);

  const isGeneral = cues.watching && !sentence.text.includes(' if ');
  const assumed =
    measures.empty || cues.occupied || cues.movement || measures.moreThan ? [PERSON] : isGeneral ? [ANYTHING] : [];
  const lasting =
    cues.state || (measures.lengthMs !== undefined && measures.moreThan === undefined && !measures.negated);
  const found = readSearch(reading, lasting, assumed);
  const { search } = found;
  rejectRest(sentence, search);
  if (measures.together && measures.moreThan === undefined)
    throw new Declined('unclear', 'How many at once? Give a number.');
  const isVague = search.subjects[0] === ANYTHING && !found.said.place && !cues.everywhere;
  if (search.subjects.length === 0 || isVague) throw new Declined('unclear', NOTHING_ASKED);
  checkRecognisable(found);

  const hasIndoors = view.cameras.some(({ outdoor, removedMs }) => !outdoor && removedMs === undefined);
  let condition = conditionOf({ ...measures, ...cues, ...timing, search, hasIndoors });
  if (isOutInTheGarden(condition, reading)) condition.search.event = 'away';
  if (other !== undefined) {
    sentence.text = other;
    condition = eitherOf(condition, [search, readSearch(reading, false, assumed).search], measures);
    rejectRest(sentence, search);
  }
  checkPossible(condition, timing.schedule, now);
  return { condition, schedule: timing.schedule, once, restMs };
}
