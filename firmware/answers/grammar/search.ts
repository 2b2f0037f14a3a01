// Who, where and doing what: the part of a request that questions and standing requests share.
import { ANYTHING, Declined, FALL, isAbout, OUTAGE, PERSON, type Search, type Subject } from '../query.ts';
import type { Place } from '../words/lexicon-places.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Mention, Role } from '../words/vocabulary-subjects.ts';
import { eventOf, takeMotion } from './events.ts';
import type { Reading } from './reading.ts';

export interface Found {
  /** `subjects` is empty if none was named and none assumed. */
  search: Search;
  roles: Role[];
  /** Which parts the words gave, so that a follow-up can keep the rest. */
  said: { place: boolean; event: boolean };
  caveat?: string;
}

export const ONE_AT_A_TIME = 'That sounds like more than one question. Ask one at a time.';
const WHO_IT_IS = 'I can tell that a person is there, but not who it is.';

const ITEM = '(in|at|on|by|from|for)? $the? (S|P) $camera?';
const EXCLUSION = pattern(
  `($except|(?<=anywhere|everywhere|S|$camera|room) but|(?<=, ) not|(that|who|which) $be not|(?<=$site|$in|$out|anywhere) not) [${ITEM} (,? (and|or|nor) ${ITEM})*]`,
  `[$the? (S|P)] (aside|excluded|does not count)`,
);
const EXCEPT_ME = pattern('($except|but) (me|us|myself)');
const FALLS = pattern(
  `($have|take|took|taken|suffer|suffered)? a? (possible|suspected)? ($fall) (down|over)? ($alerts|alarm|alarms|detection|detections|event|events|incident|incidents)? (?!asleep)`,
);
const OUTAGES = pattern(
  `$outage|(?<=$camera (_|,){0,8}) (($go|$get|cut|cuts|$stop|$be)? (not|no longer)? ($down|$working)+)|($down|$working) (?=(_){0,2} $camera)`,
  '$camera (health|status)|(health|status|state) (?=of (_){0,3} $camera)|(?<=you|station|hub|system|S) (down|blind|online|recording)',
);
const RECOVERY = pattern(
  '($come|$get|$go)? back (on|up|(?=$working|.|W))|recover|recovered|reconnect|reconnected|resume|resumed|restored|$start (?=$working)',
);
const FAILURE = pattern('($go|$stop|cut|drop|dropped|fail|failed|die|died|lose|lost|disconnect|crash|crashed)');
const INDOORS = pattern(
  '(in|inside|at|around|within)? $the? $site|indoors|inside|indoor|interior|(?<=S|S still|$be|S $be) in (.|(?=W))|in here',
);
const AT_THE_SITE = pattern(
  '(at|around|for|of|from|near) (the|my|our) (house|home|shop)|(my|our|the) (home|house|shop) (?=$camera|security|station|hub)',
);
const OUTDOORS = pattern('(outside|outdoors|out) of? $the? $site|outdoor|exterior|(?<=the|any|all) outside');
const ANY_ROOM = pattern('(any|every|other) (of the)? other? (room|rooms)');
const LONGER = pattern('for? ($over|at least) [L]|for? [L] or (more|longer)');
const NOT_ONE_LIST = (letter: string): RegExp =>
  new RegExp(
    `${letter}\\d+ (?!(?:(?:,|or|and|nor|either|maybe|even|the|a|an|any|my|our|in|at|on|by|camera) )*${letter}\\d)`,
    'g',
  );
const LIST_ENDS = { S: NOT_ONE_LIST('S'), P: NOT_ONE_LIST('P') };
const BOTH = pattern('S and $the? S|both|together');
const PRONOUN = pattern(
  'he|she|him|his|(?<=did|was|were|have|am|$wh $aux|time) $we (?=last? (($move) back? ($in|$out|home|back|into)|$leave|$arrive|$return|home|in $the P|$fall))|(?<!S|ones|those) (who|whom)',
);

const plain = ({ labels, name, noun }: Mention): Subject =>
  name === undefined ? { labels, noun } : { labels, name, noun };
const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function takeExclusions(sentence: Sentence): { subjects: Mention[]; places: Place[] } {
  let marks = '';
  sentence.rewrite(EXCLUSION, (a, b) => {
    marks += ` ${a} ${b}`;
    return '';
  });
  return { subjects: sentence.meanings('S', marks), places: sentence.meanings('P', marks) };
}

/** "Anything" and "nobody" give way to a subject with more to it, as in "any movement from the dog". */
function subjectsIn(sentence: Sentence): Subject[] {
  const all = distinct(sentence.meanings<Mention>('S').map(plain));
  const specific = all.filter(({ noun }) => noun !== ANYTHING.noun);
  const named = specific.filter(({ name }) => name !== undefined);
  // "Our dog Rex" is one subject.
  const subjects = specific.filter((each) => each.name || !named.some(({ labels }) => labels[0] === each.labels[0]));
  if (subjects.length > 1 && (sentence.text.match(LIST_ENDS.S)?.length ?? 0) > 1)
    throw new Declined('unclear', ONE_AT_A_TIME);
  return subjects.length > 0 ? subjects : all;
}

function camerasOf(places: Place[], { view }: Reading): string[] {
  const missing = places.find(({ cameras }) => cameras.length === 0);
  if (!missing) return distinct(places.flatMap(({ cameras }) => cameras));
  const names = view.cameras.map(({ name }) => name).join(', ') || 'none';
  throw new Declined('unknown', `I have no camera for "${missing.phrase}", so I cannot tell. My cameras: ${names}.`);
}

/** "Did anyone let the dog out" and "did I leave the gate open" are about the dog and the gate. */
const HELPER = pattern(
  '[S|$we] (ever|last)? [$take] (?=$the? S back? ($out|$in))',
  '[S|$we] (ever|last)? [$put|opened|open|close|closed|shut] (?=$the S)',
);
const SCENE_WORDS = pattern(
  '($be|$get)? (left|still)? (open|ajar|on (?!$the? P)|off|lit|closed|close|closes|shut|full|empty|up|down|out|running|burning|raised|lowered)',
);
const LEFT_THERE = pattern('(?<=S (_){0,2}) (left|parked|sitting|lying) (?=(in|on|at|by) $the? P|open|on|out)');

/**
 * Takes out the words that it understands. `lasting` says that a state is asked about ("is the dog out?") rather than
 * a happening. `assumed` are the subjects if none is named.
 */
export function readSearch(reading: Reading, lasting = false, assumed: Subject[] = []): Found {
  const { sentence, view } = reading;
  const except = takeExclusions(sentence);
  let isSomeone = sentence.take(EXCEPT_ME) || except.subjects.some(({ role }) => role === 'identity');
  let longerThanMs: number | undefined;
  sentence.rewrite(LONGER, (a, b) => {
    longerThanMs = sentence.meaning<number>(a || b);
    return '';
  });
  sentence.rewrite(HELPER, (a, take, b, put) => {
    if ((a || b).startsWith('S') && !isAbout({ subjects: [sentence.meaning<Mention>(a || b)] }, 'person'))
      return undefined;
    return take || (/^(open|close|shut)/.test(put) ? put.replace(/^open$/, 'opened') : '');
  });
  sentence.take(LEFT_THERE);

  const roles = sentence.meanings<Mention>('S').flatMap(({ role }) => role ?? []);
  let subjects = subjectsIn(sentence);
  if (subjects.length > 1 && sentence.has(BOTH) && lasting) throw new Declined('unclear', ONE_AT_A_TIME);
  if (subjects.length === 0) subjects = assumed;
  const hasPerson = subjects.length === 0 || isAbout({ subjects }, 'person') || subjects[0]?.noun === ANYTHING.noun;
  if (hasPerson && sentence.has(PRONOUN)) {
    isSomeone = true;
    subjects = [PERSON];
  }

  let fixed: Partial<Search> | undefined;
  const recovers = sentence.has(OUTAGES) && sentence.has(RECOVERY);
  if (hasPerson && sentence.take(FALLS)) fixed = { subjects: [FALL] };
  else if ((subjects === assumed || subjects[0]?.noun === ANYTHING.noun) && sentence.has(OUTAGES)) {
    fixed = {
      subjects: [OUTAGE],
      event: recovers && !lasting ? 'end' : sentence.has(FAILURE) && !lasting ? 'start' : 'present',
    };
    sentence.take(RECOVERY);
    sentence.take(OUTAGES);
  }

  const isScene = isAbout({ subjects }, 'scene');
  const isOutdoors = sentence.take(OUTDOORS);
  const verb =
    fixed || (isScene && !sentence.has(SCENE_CHANGE)) ? { byWayOf: false, motion: undefined } : takeMotion(reading);
  if (isScene) sentence.take(SCENE_WORDS);
  if (isScene || fixed) sentence.rewrite(OUTSIDE, () => (isScene ? '' : 'outdoor'));
  const places = distinct(sentence.meanings<Place>('P'));
  const rooms = places.filter(({ site }) => !site || places.length === 1);
  if (distinct(rooms.map(({ cameras }) => cameras)).length > 1 && (sentence.text.match(LIST_ENDS.P)?.length ?? 0) > 1) {
    throw new Declined('unclear', 'I found more than one place in that. Ask about one, or join them with "or".');
  }
  const isShop = view.cameras.some(({ door, outdoor }) => door && !outdoor) && view.cameras.length > 0;
  sentence.take(AT_THE_SITE);
  const isIndoors = [sentence.take(INDOORS), sentence.take(ANY_ROOM)].includes(true) && !isScene;
  const area = isOutdoors || sentence.take(OUTDOORS) ? 'outdoors' : isIndoors ? 'indoors' : 'anywhere';
  const cameras = camerasOf(rooms, reading);

  const search: Search = {
    subjects,
    exceptSubjects: except.subjects.filter(({ role }) => role !== 'identity').map(plain),
    place: cameras.length > 0 ? cameras : area,
    exceptCameras: except.places.flatMap((place) => place.cameras),
    event: 'present',
    ...(longerThanMs !== undefined && { longerThanMs }),
    ...(fixed ?? eventOf(reading, verb, { subjects, places: rooms, lasting: lasting || longerThanMs !== undefined })),
  };
  if (search.event === 'present' && !fixed && !lasting && cameras.length === 0) {
    const calls = roles.includes('visitor') || search.place === 'doors';
    if (roles.includes('customer') || (calls && isShop)) search.event = 'in';
    else if (calls) search.place = reading.lexicon.place('front door')?.cameras.slice(0) ?? 'doors';
    if (search.place.length === 0) search.place = 'doors';
  }
  if ((search.event === 'in' || search.event === 'out') && cameras.length === 0) search.place = 'anywhere';
  const caveat = isSomeone || roles.includes('identity') ? WHO_IT_IS : undefined;
  return {
    search,
    roles,
    said: { place: search.place !== 'anywhere', event: verb.motion !== undefined || !!fixed },
    caveat,
  };
}

const SCENE_CHANGE = pattern(
  '$start|$stop|opened|opens|let up|(clear|cleared) up|(come|came|comes|turn|turned|switched) on|did $the? S (last|first)? open',
);
const OUTSIDE = pattern('outside|outdoors|out there');
