// What the subject does: is there, appears, goes, or crosses a door.
import { Declined, isAbout, type Search, WALKING_LABELS } from '../query.ts';
import type { Place } from '../words/lexicon-places.ts';
import { pattern } from '../words/pattern.ts';
import type { Reading } from './reading.ts';

/** A verb's meaning before the subject and the place are known. */
type Motion = 'in' | 'out' | 'into' | 'leave' | 'arrive' | 'call' | 'beOut' | 'beBack' | 'start' | 'end';
export interface Verb {
  motion?: Motion;
  /** A place is named as the way taken: "through the garage". */
  byWayOf: boolean;
}

/** What may stand between a verb and its "in" or "out". */
const OBJECT = '($the? S ((or|and) $the? S)?|it|her|them|W)?';
const MOTIONS: [Motion, RegExp][] = [
  ['beBack', pattern('(?<=(is|are) $the? S? (still|W)?) back (home|$in ($the? $site)?)? (?!$out)')],
  [
    'in',
    pattern(
      `($move|$take|made it|make it|$drive) ${OBJECT} (back? (into|in to|$in) $the? $site|back? $in (?!to? $the? (P|$site))|back home? (?!$out|(to|$in|into) $the? P|$in)|home)`,
      '$come (to|through|by) $the? shop|$move through (?=$the? P)|(visit|visited|visits) $the? shop|$enter $the? $site|(?<=S) through (?=$the? P)',
      '$return (home|to $the? $site|$in)?|$arrive (back? home|at $the? $site)|back (home|$in) (?!$the? P)|(?<=been|S) back (?!$out|(to|in|into|at|on) $the? P)|inbound|incoming|inward|inwards|direction in',
    ),
  ],
  [
    'out',
    pattern(
      `($move|$take|$drive) ${OBJECT} back? $out (of $the? $site|for a (walk|wee|pee|run)|to (pee|wee|potty))? (?!of $the? P)`,
      '($leave|$exit) ($the? $site|for (work|school))|$move (for|on) (a|his|her) (walk|wee|pee)|$go (potty|walkies)|escape|escaped|escapes|outings|outing|(?<=any|last|first|S|of) (walk|walks) (?!$in|$out|by|past|up|through|into|to|around)',
      '(trip|trips) $out|$out (trip|trips)|(potty|toilet) breaks|outbound|outgoing|outward|direction out',
    ),
  ],
  [
    'into',
    pattern(
      `(?!(move|moved|moves|walking|wandering) in (?!to)) ($move|$drive|$take|$be (?=into)) ${OBJECT} (back|up|down)? (into|in to|in|inside|onto|on to) (?=$the? P)|$enter into?|(set|sets) foot`,
    ),
  ],
  [
    'leave',
    pattern(
      '($move|$drive|$take) (out of|away from?|off)|$leave|$exit|disappear|disappeared|disappears|vanish|vanished|gone (?!to|near|past|by|up|down|through)|(go|went) (?=.|W)|taken|picked up|removed|collected',
    ),
  ],
  ['beOut', pattern('$out (of $the? $site|for a walk|on a walk)? (?!$the? (P|$site))|away|on a walk')],
  [
    'call',
    pattern(
      '($come|$stop|$walk|drop|drops|dropped|swing|swung|pass|passed|call|called|been (?=round)) (by|round|around|over) (?!$the? P)|($come|been) to $the? (house|home)|$come to visit',
      '(visit|visits|visited) ($the? (house|home)|us|me)? (?!(to|in)? $the? P)',
    ),
  ],
  [
    'arrive',
    pattern(
      '$arrive|(show|shows|showed|shown|turn|turns|turned|$drive) up (?!on $the? $camera)|$come (?!up? (to|near|by|on|onto|past|at|around|up|down) $the? P)|$get here|(?<=S (been|get)?) (delivered|dropped off)',
    ),
  ],
  ['start', pattern('$start|(appear|appears|appeared) (?!(on|in) $the? P? $camera)')],
];
const BY_WAY_OF = pattern('(through|via|by|at|from|using) $the? P|$out of? $the? P');
const AND_THEN = pattern('P ,? (and|but) (then|not|did not|never)* ($move|$leave|$enter)');
const MOVED = pattern('(?<=S (been|get|last|ever)?) (move|moved) (?=.|W|at all|from)');
const PASSING = pattern(
  '($move|$drive|pass|passed|passes|$stop) (up|down|over)? (to|near|by|past|at|on|onto|around|round|across|along|through|up|down|over to|towards|toward) (?=$the? P)',
  '(went|go|gone|goes|came|come) (?=P)|(visit|visits|visited|approach|approaches|approached|use|used|uses|pass|passed|past|outside) (?=(to|in)? $the? P)',
);
const SCENE_CHANGES: [Motion, RegExp][] = [
  ['end', pattern('$stop|(let|clear|cleared|ease|eased) up|cleared|lift|lifted|melt|melted|$go away')],
  [
    'start',
    pattern(
      '$start|($come|$go|turn|turned|switch|switched) on|($come|$go) (down|up)|opened|opens|(?<=did $the? S (last|first)?) open|(roll|rolled|set) in|(?<=S) (get|got|become|became)',
    ),
  ],
];
const SCENE_STATE = pattern(
  '(left|leave|turned|turn|switched|switch|$go|put|taken|kept)? (open|ajar|on (?!$the? P)|off|lit|closed|close|closes|shut|full|empty|up|down|out|running|burning|raised|lowered|falling|fall)',
  'left|$take',
);

/** Takes out the words for a motion. A second that disagrees stays behind, where it counts as not understood. */
export function takeMotion({ sentence }: Reading, walks: boolean): Verb {
  if (sentence.has(AND_THEN))
    throw new Declined('unclear', 'I cannot follow one subject from step to step. Ask about one of them.');
  const byWayOf = sentence.has(BY_WAY_OF);
  // What does not walk has moved when it is no longer where it was.
  if (!walks) sentence.rewrite(MOVED, () => 'left');
  const [motion] = MOTIONS.find(([, words]) => sentence.take(words)) ?? [];
  sentence.take(PASSING);
  return { byWayOf, ...(motion && { motion }) };
}

export function takeSceneChange({ sentence }: Reading): Verb {
  const [motion] = SCENE_CHANGES.find(([, words]) => sentence.take(words)) ?? [];
  sentence.take(SCENE_STATE);
  return { byWayOf: false, ...(motion && { motion }) };
}

interface Setting {
  subjects: Search['subjects'];
  places: Place[];
  lasting: boolean;
}

/** A door is crossed only by what walks, and only where a camera watches one. Elsewhere, things appear and go. */
export function eventOf(
  { view }: Reading,
  { motion, byWayOf }: Verb,
  { subjects, places, lasting }: Setting,
): Partial<Pick<Search, 'event' | 'place'>> {
  const walks = isAbout({ subjects }, ...WALKING_LABELS) || subjects.length === 0;
  const isPet = isAbout({ subjects }, 'dog', 'cat');
  const cameras = view.cameras.filter(({ id }) => places.some((place) => place.cameras.includes(id) && !place.site));
  const atDoors = walks && (cameras.length === 0 || cameras.some(({ door }) => door));
  const crosses = atDoors && (byWayOf || places.every(({ doorway, site }) => doorway || site));
  const isOutside = cameras.length > 0 && cameras.every(({ outdoor }) => outdoor);
  switch (motion) {
    case 'in':
      if (atDoors) return { event: 'in' };
      return walks && byWayOf && isOutside ? { event: 'in', place: 'doors' } : { event: 'start' };
    case 'out':
      return { event: atDoors ? 'out' : !walks || (byWayOf && !isOutside) ? 'end' : 'start' };
    case 'into':
      return { event: crosses ? 'in' : atDoors && isOutside && isPet ? 'out' : 'start' };
    case 'leave':
      return { event: crosses ? 'out' : 'end' };
    case 'arrive':
      return { event: walks && cameras.length === 0 ? 'in' : 'start' };
    case 'beBack':
      if (!walks || cameras.length > 0) return {};
      return isPet ? { place: 'indoors' } : { event: 'in' };
    case 'beOut':
      if (places.length > 0) return atDoors && isOutside && isPet ? { event: lasting ? 'away' : 'out' } : {};
      return isPet ? { event: lasting ? 'away' : 'out' } : { place: 'outdoors' };
    case 'call':
      return places.length > 0 || !walks ? {} : { place: 'doors' };
    default:
      return { event: motion ?? 'present' };
  }
}
