// Which cameras each word for a place means, on one station.
import type { Camera } from '../../protocol/history.ts';
import { phraseKey } from './tokens.ts';
import { DOOR_PHRASES, PLACE_KINDS, type PlaceKind, SITES } from './vocabulary-places.ts';

export interface Place {
  phrase: string;
  /** Empty where there is no camera. */
  cameras: string[];
  /** It names a way in or out, rather than a room. */
  doorway: boolean;
  /** "Shop" can be a camera's name and the whole site's. */
  site?: boolean;
}

const DOORWAY = /door|entr|porch|step|stoop|gate|exit|way in/;
/** "Garage door" is at the garage, but "Garden shed" is not the garden. */
const AT_A_PLACE = /^(door|doorway|entrance|area|view|left|right|north|south|east|west|\d+)$/;
const OPEN_AIR =
  /patio|terrace|deck|balcony|garden|yard|lawn|porch|drive|pool|gate|street|alley|park|bay|dock|front|back|side/;
const STOREY = /^(basement|cellar|attic)$/;

/** "stock room", "stockroom" and "stockrooms" are one name. */
export function squeezed(phrase: string): string {
  return phrase.replaceAll(' ', '').replace(/(?<=...)s$/, '');
}

/** Whether a camera with this name or room sees a part of the place. Outside the kitchen door is not the kitchen. */
function isPartOf(key: string, place: string, outdoor: boolean): boolean {
  if (key.endsWith(` ${place}`)) return !PLACE_KINDS.some(({ phrases }) => phrases.includes(key));
  if (!key.startsWith(`${place} `) || (outdoor && !OPEN_AIR.test(place))) return false;
  return STOREY.test(place) || AT_A_PLACE.test(key.slice(place.length + 1));
}

/** Returns places by the squeezed form of their phrases. */
export function placesOf(cameras: readonly Camera[], stationName: string): Map<string, Place> {
  const named = cameras.map(({ id, name, room, outdoor }) => {
    const keys = [name, room].map(phraseKey).flatMap((key) => [key, key.replace(/^the | camera$/g, '')]);
    return { id, outdoor, keys: [...new Set(keys)].filter(Boolean) };
  });
  const where = (test: (key: string, outdoor: boolean) => boolean): string[] =>
    named.filter(({ keys, outdoor }) => keys.some((key) => test(key, outdoor))).map(({ id }) => id);
  const exactly = (phrase: string): string[] => where((key) => squeezed(key) === squeezed(phrase));
  const containing = (phrase: string): string[] => where((key, outdoor) => isPartOf(key, phrase, outdoor));
  const ofKind = ({ phrases }: PlaceKind): string[] => phrases.flatMap((p) => [...exactly(p), ...containing(p)]);

  const places = new Map<string, Place>();
  const add = (phrase: string, ...choices: string[][]): void => {
    const found = [...new Set(choices.find((ids) => ids.length > 0))];
    const isSiteWord = SITES.shop?.includes(phrase) || SITES.house?.includes(phrase);
    const site = isSiteWord && ` shop store house ${phraseKey(stationName)} `.includes(` ${phrase} `);
    places.set(squeezed(phrase), { phrase, cameras: found, doorway: DOORWAY.test(phrase), site });
  };

  for (const kind of PLACE_KINDS) {
    const same = ofKind(kind);
    const nearby = kind.near.map((name) => PLACE_KINDS.filter(({ phrases }) => phrases[0] === name).flatMap(ofKind));
    // A garden may be several yards, but a door is one place.
    const near = DOORWAY.test(kind.phrases[0] ?? '') ? nearby : [nearby.flat()];
    for (const phrase of kind.phrases) {
      const qualified = where(
        (key) => ` ${key} `.includes(` ${phrase} `) && /stairs |(?<!guest |spare )bedroom$|gate$/.test(key),
      );
      add(phrase, qualified, same, ...near);
    }
  }
  const doors = [...cameras.filter(({ door }) => door).map(({ id }) => id), ...where((key) => /\bdoor/.test(key))];
  for (const phrase of DOOR_PHRASES) add(phrase, doors, places.get('frontdoor')?.cameras ?? []);
  // A station called "Harbour Office" is the office.
  for (const word of phraseKey(stationName).split(' ')) {
    if (places.get(word)?.cameras.length === 0 && /office|studio|workshop|gym|warehouse/.test(word))
      places.delete(word);
  }
  for (const key of named.flatMap(({ keys }) => keys)) {
    add(key, [...exactly(key), ...containing(key)]);
    if (!DOORWAY.test(key) && cameras.some(({ id, door }) => door && exactly(key).includes(id))) {
      if (!places.has(squeezed(`${key} door`))) add(`${key} door`, exactly(key));
    }
  }
  return places;
}
