// Where a request looks: certain cameras, a part of the home, or everywhere.
import { Declined, isAbout, type Search, type Subject, VEHICLE_LABELS } from '../query.ts';
import type { Place } from '../words/lexicon-places.ts';
import { pattern } from '../words/pattern.ts';
import type { Reading } from './reading.ts';
import { distinct } from './subjects.ts';

/** "The kitchen door", "upstairs in the bedroom", "the camera at the gate in the garden". */
const NESTED = pattern('[P] $camera? [in|on|at|by|near|of|to|into|from|through]? $the? [P]');
const AREA_OR_PLACE = pattern('($site|inside|indoors) or (_){0,3} P|P or (in|at)? $the? ($site|inside|indoors)');
const LIST = pattern('P $camera? (,? (or|and|nor|,) (in|at|on|by|to|into|near)? $the? P $camera?)*');
const AT_THE_SITE = pattern(
  '(at|(?<!moving|walking|wandering|move|moved) around|for|of|from|near) (the|my|our) $site|(my|our|the) $site (?=$camera|security|station|hub)',
);
const OUTDOORS = pattern(
  '(?<!$move (_){0,3}) (outside|outdoors) of? $the? $site|outdoor|exterior|(?<=the|any|all) outside',
);
const INDOORS = pattern(
  '(in|inside|at|around|within)? $the? $site|indoors|inside|indoor|interior|in here|(any|every) (of the)? (room|rooms)',
  '(?<=S (still|$be|$be still)?) in (?=.|W|yet)',
);

export const takeOutdoors = ({ sentence }: Reading): boolean => sentence.take(OUTDOORS);

function narrower(outer: Place, link: string, inner: Place): Place | undefined {
  const shared = outer.cameras.filter((id) => inner.cameras.includes(id));
  if (shared.length > 0) return { ...inner, cameras: shared, doorway: outer.doorway || inner.doorway };
  if (inner.site || outer.site) return inner.site ? outer : inner;
  if (link !== '' && /^(up|down)stairs$/.test(outer.phrase)) return inner;
  return link === '' ? { phrase: `${outer.phrase} ${inner.phrase}`, cameras: [], doorway: false } : undefined;
}

export function placesIn({ sentence }: Reading): Place[] {
  if (sentence.has(AREA_OR_PLACE)) throw new Declined('unclear', 'Ask about indoors, outdoors or one place at a time.');
  sentence.rewrite(NESTED, (a, link, b) => {
    const place = narrower(sentence.meaning(a), link, sentence.meaning(b));
    return place && sentence.mark('P', place);
  });
  const places = distinct(sentence.meanings<Place>('P'));
  const isOneList = (sentence.text.match(LIST) ?? []).some(
    (list) => sentence.meanings('P', list).length >= places.length,
  );
  if (
    distinct(places.map(({ cameras }) => cameras)).length < 2 ||
    isOneList ||
    places.some(({ cameras }) => cameras.length === 0)
  )
    return places;
  throw new Declined('unclear', 'I found more than one place in that. Ask about one, or join them with "or".');
}

/** Throws for a place that no camera sees. */
export function camerasOf(places: Place[], { view }: Reading): string[] {
  const missing = places.find(({ cameras }) => cameras.length === 0);
  if (!missing) return distinct(places.flatMap(({ cameras }) => cameras));
  const names = view.cameras.map(({ name }) => name).join(', ') || 'none';
  throw new Declined('unknown', `I have no camera for "${missing.phrase}", so I cannot tell. My cameras: ${names}.`);
}

const INSIDE = pattern('inside|indoors|indoor|interior|(in|around) $the? (house|shop)');

/** A car is at home on the drive, and rain at the house falls outside it. */
export function takeArea({ sentence }: Reading, subjects: Subject[]): Exclude<Search['place'], string[]> {
  sentence.take(AT_THE_SITE);
  const homeIsAnywhere =
    isAbout({ subjects }, ...VEHICLE_LABELS, 'fall', 'outage', 'thing') || subjects[0]?.noun === 'activity';
  const counts = !isAbout({ subjects }, 'scene') && (!homeIsAnywhere || sentence.has(INSIDE));
  return sentence.take(INDOORS) && counts ? 'indoors' : 'anywhere';
}
