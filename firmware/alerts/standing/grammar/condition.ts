// Chooses a condition's kind from what was searched for, measured and timed.
import {
  ANYTHING,
  Declined,
  isAbout,
  PERSON,
  PET_LABELS,
  type Search,
  WALKING_LABELS,
} from '../../../answers/query.ts';
import { MINUTE_MS } from '../../../answers/times/calendar.ts';
import type { Condition } from '../rule.ts';
import type { Measures } from './measures.ts';
import type { Timing } from './schedule.ts';

/** How long a place, or the whole home, has to be empty where the request does not say. */
const EMPTY_AFTER_MS = { place: MINUTE_MS, home: 30 * MINUTE_MS };
const BY_WHEN = 'By when, or for how long? Add a time ("by 10 AM") or a length ("for 3 hours").';

/** What the words say besides. */
export interface Cues {
  /** "Is in the garage", rather than "comes to the garage". */
  state: boolean;
  still: boolean;
  /** "Is back", "comes home". */
  back: boolean;
  /** "Goes out and is not back", "comes and does not leave". */
  unfinished: boolean;
  /** A scene's other state: "closed", where "gate open" was taught. */
  opposite: boolean;
  everybody: boolean;
  movement: boolean;
}

export interface Understood extends Measures, Cues, Timing {
  search: Search;
  /** The station has a camera indoors. */
  hasIndoors: boolean;
}

const as = (search: Search, event: Search['event']): Search => ({ ...search, event });
const lasts = (search: Search, longerThanMs?: number): Condition => ({
  kind: 'lasts',
  search: { ...search, longerThanMs },
});
const happens = (search: Search): Condition => ({ kind: 'happens', search, or: [] });
const silence = (search: Search, forMs: number, movement = false): Condition => ({
  kind: 'silence',
  search,
  forMs,
  movement,
});
const still = (search: Search, absent = false): Condition => ({ kind: 'still', search, absent });

function empty(search: Search, understood: Understood): Condition {
  const isHome = !Array.isArray(search.place);
  return silence(
    signsOfLife({ ...understood, search: as(search, 'present') }),
    understood.lengthMs ?? EMPTY_AFTER_MS[isHome ? 'home' : 'place'],
  );
}

function counted(understood: Understood, moreThan: number): Condition {
  const { search, lengthMs, together, counted, state } = understood;
  const isCrowd = together || (search.event === 'present' && !counted && (state || lengthMs === undefined));
  if (!isCrowd) {
    const event = search.event === 'present' ? 'start' : search.event === 'away' ? 'out' : search.event;
    // "More than one person comes in" is about one arrival, rather than a whole day's.
    const withinMs = lengthMs ?? (moreThan === 1 && !counted ? MINUTE_MS : undefined);
    return { kind: 'tally', search: as(search, event), moreThan, withinMs };
  }
  if (search.event === 'present' || search.event === 'start') {
    return { kind: 'crowd', search: { ...search, event: 'present', longerThanMs: lengthMs }, moreThan };
  }
  return { kind: 'tally', search, moreThan, withinMs: lengthMs ?? MINUTE_MS };
}

function affirmative(understood: Understood): Condition {
  const { search, lengthMs, moreThan, deadline, schedule, state } = understood;
  const { event } = search;
  if (understood.everybody) {
    if (event === 'end' || event === 'out' || event === 'away') return empty(search, understood);
    throw new Declined('unknown', 'I cannot tell people apart, so I cannot tell when that is everyone.');
  }
  if (moreThan !== undefined) return counted(understood, moreThan);
  if (lengthMs !== undefined) {
    if (event === 'end') return silence(as(search, 'present'), lengthMs);
    if (event !== 'in') return lasts(as(search, event === 'out' || event === 'away' ? 'away' : 'present'), lengthMs);
    throw new Declined('unclear', 'Where would they stay that long? Name a place that has a camera.');
  }
  if (deadline === 'at' || (deadline === 'by' && understood.still)) {
    if (event === 'present' || event === 'away') return still(search);
    if (event === 'end' && (state || understood.still)) return still(as(search, 'present'), true);
    throw new Declined('unclear', 'Nothing happens at one exact time. Give hours, such as "between 9 and 10 PM".');
  }
  if (understood.still && !schedule.hours && !schedule.fromMs) throw new Declined('unclear', BY_WHEN);
  if (event === 'away') return schedule.hours || schedule.fromMs ? lasts(search) : happens(as(search, 'out'));
  if (event !== 'present') return happens(search);
  if (understood.movement && !isAbout(search, ...WALKING_LABELS)) {
    return happens(as(search, search.subjects[0]?.noun === ANYTHING.noun ? 'start' : 'end'));
  }
  // "Watch for cars" is not about the one that is parked there.
  const isHeld = state || (isAbout(search, 'scene') && schedule.hours !== undefined);
  return (isHeld && !understood.back) || isAbout(search, ...WALKING_LABELS)
    ? lasts(search)
    : happens(as(search, 'start'));
}

/** A parked car, a wandering cat or a caller on the porch would hide that nobody at home is about. */
function signsOfLife({ search, hasIndoors }: Understood): Search {
  const subjects = search.subjects.some(({ noun }) => noun === ANYTHING.noun) ? [PERSON] : search.subjects;
  const isAtHome =
    hasIndoors && search.place === 'anywhere' && search.event === 'present' && isAbout({ subjects }, 'person');
  return { ...search, subjects, place: isAtHome ? 'indoors' : search.place };
}

function negative(understood: Understood): Condition {
  const { lengthMs, moreThan, deadline, schedule, back, unfinished, movement } = understood;
  const search = signsOfLife(understood);
  const { event } = search;
  const isPet = isAbout(search, ...PET_LABELS);
  const walks = isAbout(search, ...WALKING_LABELS);
  if (understood.everybody)
    throw new Declined('unknown', 'I cannot tell people apart, so I cannot tell whether that is everyone.');
  const returns =
    (unfinished && walks && event === 'present' && !Array.isArray(search.place)) ||
    (event === 'in' && (unfinished || (isPet && (back || understood.state || deadline !== undefined))));
  const away: Search = { ...search, event: 'away', place: event === 'in' ? search.place : 'anywhere' };
  const isHome =
    isPet &&
    deadline !== undefined &&
    understood.state &&
    event === 'present' &&
    !Array.isArray(search.place) &&
    search.place !== 'outdoors';
  if (isHome && (back || search.place === 'indoors')) return still({ ...search, place: 'anywhere', event: 'away' });
  if (lengthMs !== undefined) {
    if (moreThan !== undefined)
      throw new Declined('unclear', 'I can count up to a time of day, as in "fewer than 3 times by 6 PM".');
    if (returns) return lasts(away, lengthMs);
    if (event === 'start' && unfinished) return silence(as(search, 'present'), lengthMs);
    if (event === 'end' && (unfinished || !understood.nobody)) return lasts(as(search, 'present'), lengthMs);
    if (movement && (event === 'present' || event === 'start')) return silence(as(search, 'present'), lengthMs, true);
    return silence(event === 'away' ? as(search, 'out') : search, lengthMs);
  }
  if (deadline && movement && !walks) return { kind: 'missed', search: as(search, 'end'), atLeast: 1, movement: false };
  if (deadline && returns && moreThan === undefined) return still(away);
  if (deadline && event === 'start' && unfinished) return still(as(search, 'present'), true);
  if (deadline && event === 'end' && !walks) return still(as(search, 'present'));
  if (deadline === 'at' || (deadline && (back || understood.state) && !walks)) {
    if (event === 'present' || event === 'start') return still(as(search, 'present'), true);
  }
  const isBounded =
    deadline !== undefined ||
    ((!understood.empty || understood.throughout) && (schedule.hours ?? schedule.untilMs) !== undefined);
  if (isBounded) {
    return {
      kind: 'missed',
      search: event === 'away' ? as(search, 'out') : search,
      atLeast: (moreThan ?? 0) + 1,
      movement: movement && event === 'present',
    };
  }
  if (event !== 'present' || moreThan !== undefined || !(understood.state || understood.empty))
    throw new Declined('unclear', BY_WHEN);
  return walks ? empty(search, understood) : happens(as(search, 'end'));
}

export function conditionOf(understood: Understood): Condition {
  const { opposite, negated, deadline, lengthMs, search } = understood;
  if (isAbout(search, 'fall', 'outage')) return happens(search);
  if (opposite && negated && !deadline && lengthMs === undefined) return lasts(as(search, 'present'));
  // "Is off after 6" holds too if it never came on.
  if (opposite && understood.state && understood.schedule.hours && !negated && !deadline && lengthMs === undefined)
    return silence(as(search, 'present'), EMPTY_AFTER_MS.place);
  // The other state of a scene begins when the taught one ends.
  return (negated ? negative : affirmative)(opposite ? { ...understood, search: as(search, 'end') } : understood);
}
