// Who, where and doing what: the part of a request that questions and standing requests share.
import { Declined, isAbout, type Search, type Subject, WALKING_LABELS } from '../query.ts';
import type { Place } from '../words/lexicon-places.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Mention, Role } from '../words/vocabulary-subjects.ts';
import { eventOf, takeMotion, takeSceneChange, type Verb } from './events.ts';
import { camerasOf, placesIn, takeArea, takeOutdoors } from './places.ts';
import type { Reading } from './reading.ts';
import { plain, readSubjects, takeTrouble } from './subjects.ts';

export interface Found {
  /** `subjects` is empty if none was named and none assumed. */
  search: Search;
  roles: Role[];
  /** Which parts the words gave, so that a follow-up can keep the rest. */
  said: { place: boolean; event: boolean };
  caveat?: string;
  /** Being out was asked about, and not going out. */
  orAlreadyOut: boolean;
}

const WHO_IT_IS = 'I cannot tell who someone is.';

const ITEM = '(in|at|on|by|from|for)? $the? (S|P) $camera?';
const EXCLUSION = pattern(
  `($except|(?<=anywhere|everywhere|S|$camera|room|rooms|else) but|(?<=S (_){0,6} ,) not|(that|who|which) $be not|(?<=$site|$in|$out|anywhere|somewhere) not)
    [${ITEM} (,? (and|or|nor) ${ITEM})*]`,
  '[$the? (S|P) $camera?] (aside|excluded|does not count)',
);
/** In "anyone, not counting people in the hall" it is the place that is left out. */
const SAME_AGAIN = pattern('($except) $the? [S] (?=(in|at|on) $the? P)');
const EXCEPT_A_TIME = pattern('($except|not) W');
const EXCEPT_ME = pattern('($except|but) (me|us|myself)');
const OTHER = pattern('else|other');
const LONGER = pattern('for? ($over|at least) [L] (straight|at a time)?|for? [L] or (more|longer)');
const OUTSIDE = pattern('outside|outdoors|out there');

function takeExclusions(sentence: Sentence): { subjects: Mention[]; places: Place[] } {
  if (sentence.has(EXCEPT_A_TIME))
    throw new Declined('unclear', 'I cannot leave out a time. Name the period that I should search.');
  sentence.rewrite(SAME_AGAIN, (mark) => {
    const { noun, role } = sentence.meaning<Mention>(mark);
    return role !== 'identity' && sentence.meanings<Mention>('S').filter((each) => each.noun === noun).length > 1
      ? 'except'
      : undefined;
  });
  let marks = '';
  sentence.rewrite(EXCLUSION, (a, b) => {
    marks += ` ${a} ${b}`;
    return '';
  });
  if (marks) sentence.take(OTHER);
  return { subjects: sentence.meanings('S', marks), places: sentence.meanings('P', marks) };
}

function takeLength(sentence: Sentence): Pick<Search, 'longerThanMs'> {
  const length: Pick<Search, 'longerThanMs'> = {};
  sentence.rewrite(LONGER, (a, b) => {
    length.longerThanMs = sentence.meaning<number>(a || b);
    return '';
  });
  return length;
}

/** A shop's customers and visitors are those who come in. A home's visitors are those seen at its front door. */
function forCallers(search: Search, roles: Role[], { view, lexicon }: Reading): Partial<Search> {
  const calls = roles.includes('visitor') || search.place === 'doors';
  if (roles.includes('customer') || (calls && lexicon.isShop)) return { event: 'in' };
  if (!calls) return {};
  const front = lexicon.place('front door')?.cameras ?? [];
  return { place: front.length > 0 && view.cameras.length > 1 ? front : 'doors' };
}

/**
 * Takes out the words that it understands. `lasting` says that a state is asked about ("is the dog out?") rather than
 * a happening. `assumed` are the subjects if none is named.
 */
export function readSearch(reading: Reading, lasting = false, assumed: Subject[] = []): Found {
  const { sentence } = reading;
  const except = takeExclusions(sentence);
  const exceptsSomeone = sentence.take(EXCEPT_ME) || except.subjects.some(({ role }) => role === 'identity');
  const length = takeLength(sentence);
  const named = readSubjects(sentence, assumed, lasting);
  const roles = sentence.meanings<Mention>('S').flatMap(({ role }) => role ?? []);
  const trouble = takeTrouble(sentence, named.subjects, lasting);
  const { subjects } = trouble ?? named;

  const isScene = isAbout({ subjects }, 'scene');
  const isOutdoors =
    [takeOutdoors(reading), (isScene || !!trouble) && sentence.take(OUTSIDE)].includes(true) && !isScene;
  const verb: Verb = trouble
    ? { byWayOf: false }
    : isScene
      ? takeSceneChange(reading)
      : takeMotion(
          reading,
          subjects.some(({ labels }) => WALKING_LABELS.includes(labels[0] ?? '')),
        );
  const places = placesIn(reading);
  const area = takeArea(reading, subjects);
  const cameras = camerasOf(places, reading);
  const search: Search = {
    subjects,
    exceptSubjects: except.subjects.filter(({ role }) => role !== 'identity').map(plain),
    place: cameras.length > 0 ? cameras : isOutdoors ? 'outdoors' : area,
    exceptCameras: except.places.flatMap((place) => place.cameras),
    event: 'present',
    ...length,
    ...(trouble ?? eventOf(reading, verb, { subjects, places, lasting: lasting || 'longerThanMs' in length })),
  };
  const isAtLarge = cameras.length === 0 || places.every(({ site }) => site);
  if (search.event === 'present' && !trouble && !lasting && isAtLarge)
    Object.assign(search, forCallers(search, roles, reading));
  if (['in', 'out', 'away'].includes(search.event) && isAtLarge) search.place = 'anywhere';
  // The postman comes, but does not come in.
  if (verb.motion === 'arrive' && roles.includes('identity') && isAtLarge)
    Object.assign(search, { event: 'present', place: 'doors' });
  return {
    search,
    roles,
    orAlreadyOut: verb.motion === 'beOut',
    said: {
      place: search.place !== 'anywhere' || search.exceptCameras.length > 0,
      event: 'motion' in verb || !!trouble,
    },
    ...((exceptsSomeone || named.particular) && { caveat: WHO_IT_IS }),
  };
}
