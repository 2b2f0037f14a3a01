// What the subject does: is there, appears, goes, or crosses a door.
import { isAbout, type Search, WALKING_LABELS } from '../query.ts';
import type { Place } from '../words/lexicon-places.ts';
import { pattern } from '../words/pattern.ts';
import type { Reading } from './reading.ts';

/** A verb's meaning before the subject and the place are known. */
type Motion = 'in' | 'out' | 'into' | 'leave' | 'arrive' | 'call' | 'beOut' | 'start' | 'end';

const WHO = '($the? (first|last)? S ((or|and) $the? S)?|it|him|her|them)?';
const THROUGH = '(through|via|by|at|from|using|of)';
const MOTIONS: [Motion, RegExp][] = [
  [
    'in',
    pattern(
      `($move|$take|made it|make it|$drive) ${WHO} (back? $in (?!to? $the? (P|$site))|back (?!out|to $the? P)|back? home)`,
      `($move|$take|$be) ${WHO} back? (into|in to|$in) $the? $site (?<=($move|$take|into) (_){1,5})`,
      `$come (to|through|by) $the? shop|$move through $the? (?=P)|(visit|visited|visits) $the? shop|$enter $the? $site`,
      '$return (home|to $the? $site|$in)?|$arrive (back? home|at $the? $site)|$be back (home|$in)?|inbound|incoming|ins|(direction|heading) in',
    ),
  ],
  [
    'out',
    pattern(
      `($move|$take|$drive) ${WHO} back? $out (of $the? $site|for a (walk|wee|pee|run)|to (pee|wee|potty))? (?!of $the? P .)`,
      `($leave|$exit) ($the? $site|for (work|school))|$move (for|on) (a|his|her) (walk|wee|pee)|escape|escaped|escapes|outings|trips $out|(potty|toilet) breaks|outbound|outgoing|direction out`,
    ),
  ],
  [
    'into',
    pattern(
      `($move|$drive|$take|$be (?=into)) ${WHO} back? (into|in to|in|inside|onto|on to) (?=$the? P)|$enter|(set|sets) foot`,
    ),
  ],
  ['beOut', pattern(`(?<!S $out) $out (of $the? $site|for a walk)? (?!$the? (P|$site))|away|gone .`)],
  [
    'leave',
    pattern(
      `($move|$drive) (out of|away from?|off)|$leave|$exit|disappear|disappeared|disappears|vanish|vanished|gone|(taken|picked up|removed|collected)`,
    ),
  ],
  [
    'call',
    pattern(
      `($come|$stop|$walk|drop|drops|dropped|swing|swung|call|called) (by|round|around|over) (?!$the? P)|$come to $the? (house|home)|(visit|visits|visited) ($the? (house|home)|us|me)? (?!(to|in)? $the? P)`,
    ),
  ],
  [
    'arrive',
    pattern(
      `$arrive|(show|shows|showed|shown|turn|turns|turned|$drive) up|appear|appears|appeared|$come (?!(up)? (to|near|by|on|onto|past|at|around) $the? P)|$get here`,
    ),
  ],
  [
    'start',
    pattern('$start|(come|came|comes|turn|turned|switched) on|opened|opens|(?<=did $the? S (last|first)?) open'),
  ],
  ['end', pattern('$stop (?!by|at|in)|let up|(clear|cleared) up')],
];
const BY_WAY_OF = pattern(`${THROUGH} $the? P`);
const PASSING = pattern(
  `($move|$drive|pass|passed|passes|$stop) up? (to|near|by|past|at|on|onto|around|round|across|along|through|up|down|over to|towards|toward) (?=$the? P)`,
  '(visit|visits|visited|approach|approaches|approached|use|used|uses) (?=(to|in)? $the? P)',
);

/** Takes out the words for a motion. Two that disagree leave the second behind, where it counts as not understood. */
export function takeMotion({ sentence }: Reading): { motion?: Motion; byWayOf: boolean } {
  const byWayOf = sentence.has(BY_WAY_OF);
  const [motion] = MOTIONS.find(([, words]) => sentence.take(words)) ?? [];
  sentence.take(PASSING);
  return { motion, byWayOf };
}

export interface Setting {
  subjects: Search['subjects'];
  places: Place[];
  /** The question is about a state that lasts: now, or for how long. */
  lasting: boolean;
}

/** A door is crossed only by what walks, and only where a camera watches one. Elsewhere, things appear and go. */
export function eventOf(
  { view }: Reading,
  { motion, byWayOf }: ReturnType<typeof takeMotion>,
  { subjects, places, lasting }: Setting,
): Partial<Pick<Search, 'event' | 'place'>> {
  const walks = isAbout({ subjects }, ...WALKING_LABELS);
  const cameras = view.cameras.filter(({ id }) => places.some((place) => place.cameras.includes(id)));
  const atDoors = walks && cameras.every(({ door }) => door);
  const crosses = atDoors && (byWayOf || places.every(({ doorway }) => doorway));
  const isYard = atDoors && cameras.length > 0 && cameras.every(({ outdoor }) => outdoor);
  const isPet = walks && !subjects.some(({ labels }) => labels.includes('person'));
  switch (motion) {
    case 'in':
      return {
        event: atDoors || (walks && byWayOf && cameras.every(({ outdoor }) => outdoor)) ? 'in' : 'start',
        ...(!atDoors && walks && byWayOf && cameras.every(({ outdoor }) => outdoor) && { place: 'doors' }),
      };
    case 'out':
      if (!walks) return { event: 'end' };
      return { event: atDoors ? 'out' : byWayOf ? 'end' : 'start' };
    case 'into':
      return { event: crosses ? 'in' : isYard && isPet ? 'out' : 'start' };
    case 'leave':
      return { event: crosses ? 'out' : 'end' };
    case 'arrive':
      return { event: walks && places.length === 0 ? 'in' : 'start' };
    case 'beOut':
      if (places.length > 0) return { event: isYard && isPet && !lasting ? 'out' : 'present' };
      if (!isPet) return { place: 'outdoors' };
      return { event: lasting ? 'away' : 'out' };
    case 'call':
      return places.length > 0 || !walks ? {} : { place: 'doors' };
    default:
      return { event: motion ?? 'present' };
  }
}
