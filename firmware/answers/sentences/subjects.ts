// Says who did what, and where.
import type { StoredCamera } from '../../history/rows.ts';
import type { Moment } from '../../protocol/history.ts';
import type { Scope } from '../evidence/scope.ts';
import { PET_LABELS, type Search, type Subject } from '../query.ts';
import { listOf, withArticle } from './grammar.ts';

type Actor = Pick<Moment, 'label' | 'name'>;

const ROOMS =
  /(room|kitchen|hall|hallway|garage|garden|yard|office|shop|store|basement|cellar|attic|lounge|den|study|nursery|corridor|lobby|foyer|pantry|shed|bay|warehouse|workshop|barn)$/i;
const SURFACES = /(porch|driveway|drive|patio|deck|balcony|terrace|stairs|landing|floor|lawn|street|path)$/i;
const SPOTS = /(door|entrance|entry|gate|register|till|checkout|counter|desk|reception)$/i;

const cameraOf = ({ name }: Pick<StoredCamera, 'name'>): string =>
  `on ${/\bcam(era)?\b/i.test(name) ? name : `the ${name} camera`}`;

/** "in the kitchen", "at the front door". A name that is no known kind of place is left as it is: "on the Side camera". */
export function placeOf({ name }: Pick<StoredCamera, 'name'>): string {
  const word = SPOTS.test(name) ? 'at' : SURFACES.test(name) ? 'on' : ROOMS.test(name) ? 'in' : undefined;
  if (!word || !/^[a-z ]+$/i.test(name) || /^the /i.test(name)) return cameraOf({ name });
  return `${word} the ${name.toLowerCase()}`;
}

/** "by the back door", for a crossing. */
export const doorOf = (camera: Pick<StoredCamera, 'name'>): string => placeOf(camera).replace(/^at /, 'by ');

const isPlural = ({ label, name = '' }: Actor): boolean => label === 'thing' && /[^su]s$/.test(name);

export const was = (actor: Actor): string => (isPlural(actor) ? 'were' : 'was');
export const is = (actor: Actor): string => (isPlural(actor) ? 'are' : 'is');
export const has = (actor: Actor): string => (isPlural(actor) ? 'have' : 'has');

/** A scene is what a camera shows, and need not be where the camera is. */
export const whereSeen = ({ label }: Actor, camera: Pick<StoredCamera, 'name'>): string =>
  label === 'scene' ? cameraOf(camera) : placeOf(camera);

/** "someone", "Rex", "a car", "the keys", and a scene's name in quotes. */
export function actorOf({ label, name }: Actor): string {
  if (label === 'person' || label === 'fall') return 'someone';
  if (!name) return withArticle(label === 'thing' ? 'small object' : label);
  if (label === 'scene') return `“${name}”`;
  return PET_LABELS.includes(label) || /^(the|my|our) |['’]s /i.test(name) ? name : `the ${name}`;
}

/** What happened, in the past tense and without its time: "Rex went out by the back door". */
export function deedOf(moment: Actor, event: Search['event'], camera: StoredCamera): string {
  const [actor, place] = [actorOf(moment), whereSeen(moment, camera)];
  if (moment.label === 'fall') return `someone may have fallen ${place}`;
  if (event === 'in') return `${actor} came in ${doorOf(camera)}`;
  if (event === 'out' || event === 'away') return `${actor} went out ${doorOf(camera)}`;
  if (moment.label === 'scene') {
    return event === 'present'
      ? `I saw ${actor} ${place}`
      : `I saw ${actor} ${event === 'start' ? 'begin' : 'end'} ${place}`;
  }
  if (event === 'start') return `${actor} ${moment.label === 'thing' ? 'appeared' : 'arrived'} ${place}`;
  if (event === 'end' && moment.label === 'thing') return `${actor} went out of view ${place}`;
  if (event === 'end')
    return `${actor} left ${place.endsWith('camera') ? place.replace('on', 'the view of') : place.replace(/^\w+ /, '')}`;
  return `${actor} ${was(moment)} ${place}`;
}

function objectOf({ labels: [label = ''], name, noun }: Subject, any: boolean): string {
  if (name) return actorOf({ label, name });
  if (noun === 'person') return any ? 'anyone' : 'someone';
  if (noun === 'anything') return any ? 'anything' : 'something';
  if (noun === 'activity') return any ? 'any person, pet or vehicle' : 'a person, pet or vehicle';
  return withArticle(noun);
}

/** What was looked for: "anyone", "a dog or a cat", "a pet other than Rex". */
export function soughtOf({ subjects, exceptSubjects, moving }: Scope['search'], { any = true } = {}): string {
  if (moving && subjects[0]?.noun === 'activity' && exceptSubjects.length === 0)
    return any ? 'any movement' : 'movement';
  const words = (some: Subject[], isAny = any): string =>
    listOf(
      some.map((subject) => objectOf(subject, isAny)),
      'or',
    );
  return exceptSubjects.length > 0 ? `${words(subjects)} other than ${words(exceptSubjects, false)}` : words(subjects);
}
