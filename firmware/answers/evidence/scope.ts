// Which cameras and series bear on a search.
import type { Series, StoredCamera } from '../../history/rows.ts';
import type { HistoryView } from '../../history/view.ts';
import { sameName } from '../../protocol/fields.ts';
import { UNSURE_LABEL } from '../../protocol/requests-teaching.ts';
import {
  Declined,
  isAbout,
  PET_LABELS,
  type Query,
  type Search,
  type Subject,
  VEHICLE_LABELS,
  WALKING_LABELS,
} from '../query.ts';
import { listOf } from '../sentences/grammar.ts';

export interface Scope {
  /** As asked, except that going in or out of a room without a door is a stay's start or end. */
  search: Search & Pick<Query, 'moving'>;
  cameras: StoredCamera[];
  series: Series[];
  /** Pets without a name and vehicles of a similar kind, any of which may be the one that was asked about. */
  lookalikes: Series[];
  /** Times when a camera could not tell whether a scene was showing. */
  doubts: Series[];
  /** For a taught name: since when each camera recognises it. */
  taughtSinceMs: Map<string, number>;
}

const PARTS_OF_HOME: Record<Exclude<Search['place'], string[]>, [(camera: StoredCamera) => boolean, string]> = {
  anywhere: [() => true, 'I have no camera to look through.'],
  indoors: [({ outdoor }) => !outdoor, 'I have no camera indoors, so I cannot tell.'],
  outdoors: [({ outdoor }) => outdoor, 'I have no camera outdoors, so I cannot tell.'],
  doors: [({ door }) => door, 'None of my cameras is marked as watching a door, so I cannot tell.'],
};

/** The detector calls a van or a pickup now one and now the other. */
const MISTAKEN_FOR: Record<string, string[]> = { car: ['truck'], truck: ['car', 'bus'], bus: ['truck'] };

const named = (subject: Subject, name: string): boolean =>
  subject.name === undefined || subject.name === name || (name !== '' && sameName(subject.name, name));

export const describes = (subject: Subject, { label, name }: Pick<Series, 'label' | 'name'>): boolean =>
  subject.labels.includes(label) && named(subject, name);

export const crossesDoor = ({ event }: Pick<Search, 'event'>): boolean => ['in', 'out', 'away'].includes(event);

export function scopeOf(asked: Search, view: HistoryView): Scope {
  const allSeries = view.series();
  const search = withPossibleEvent(asked, view);
  const { subjects, exceptSubjects } = search;
  const taughtSinceMs = taughtSince(subjects, view, allSeries);
  const cameras = withoutRoomsForVehicles(search, camerasFor(search, view, taughtSinceMs), allSeries);
  const here = allSeries.filter(({ camera }) => cameras.some(({ id }) => id === camera));
  const mayBe = (subject: Subject, { label, name }: Series): boolean =>
    Boolean(subject.name) && name === '' && PET_LABELS.includes(label) && subject.labels.includes(label);
  const resembles = (subject: Subject, { label }: Series): boolean =>
    !subject.name && subject.labels.some((asked) => MISTAKEN_FOR[asked]?.includes(label));
  const allowed = here.filter((series) => !exceptSubjects.some((not) => describes(not, series)));
  const matches = (series: Series): boolean => subjects.some((subject) => describes(subject, series));
  const sure = (series: Series): boolean => matches(series) && !exceptSubjects.some((not) => mayBe(not, series));
  const names = subjects.filter(({ name }) => name);
  return {
    search,
    cameras,
    series: allowed.filter(sure),
    lookalikes: allowed.filter(
      (series) =>
        !sure(series) && (matches(series) || subjects.some((one) => mayBe(one, series) || resembles(one, series))),
    ),
    doubts: here.filter(({ label, name }) => label === UNSURE_LABEL && names.some((subject) => named(subject, name))),
    taughtSinceMs: taughtSinceMs ?? new Map(),
  };
}

function withPossibleEvent(search: Search, view: HistoryView): Search {
  const { event, place } = search;
  if (event !== 'in' && event !== 'out') return search;
  const walks = search.subjects.some(({ labels }) => labels.some((label) => WALKING_LABELS.includes(label)));
  const atDoor = !Array.isArray(place) || view.cameras.some(({ id, door }) => door && place.includes(id));
  return walks && atDoor ? search : { ...search, event: event === 'in' ? 'start' : 'end' };
}

/** Undefined if every camera has always recognised one of the subjects. */
function taughtSince(subjects: Subject[], view: HistoryView, series: Series[]): Map<string, number> | undefined {
  if (subjects.some(({ name }) => !name)) return undefined;
  const since = new Map<string, number>();
  for (const subject of subjects) {
    const lessons = view.taught().filter(({ name }) => named(subject, name));
    const everywhere = view.cameras.map(({ id }) => id);
    const seenOn = series.filter((known) => describes(subject, known)).map(({ camera }) => camera);
    // A scene belongs to its camera. A pet walks past them all, and is only unnamed where it was not taught.
    const untaught = [{ cameras: subject.labels.includes('scene') ? seenOn : everywhere, sinceMs: -Infinity }];
    const walks = isAbout({ subjects: [subject] }, ...PET_LABELS);
    for (const { cameras, sinceMs } of lessons.length > 0 ? lessons : untaught) {
      for (const camera of walks ? everywhere : cameras)
        since.set(camera, Math.min(since.get(camera) ?? Infinity, sinceMs));
    }
  }
  return since;
}

/** That the kitchen was off says nothing about the car. */
function withoutRoomsForVehicles(search: Search, cameras: StoredCamera[], series: Series[]): StoredCamera[] {
  if (search.place !== 'anywhere' || !isAbout(search, ...VEHICLE_LABELS.filter((label) => label !== 'bicycle')))
    return cameras;
  const hasSeenOne = (id: string): boolean =>
    series.some(({ camera, label }) => camera === id && VEHICLE_LABELS.includes(label));
  const likely = cameras.filter(
    ({ id, name, room, outdoor }) => outdoor || /garage/i.test(name + room) || hasSeenOne(id),
  );
  return likely.length > 0 ? likely : cameras;
}

function camerasFor(search: Search, view: HistoryView, taught?: Map<string, number>): StoredCamera[] {
  const { place, exceptCameras } = search;
  const part = crossesDoor(search) ? 'doors' : isAbout(search, 'scene') || Array.isArray(place) ? 'anywhere' : place;
  const [inPart, noCamera] = PARTS_OF_HOME[part];
  const there = view.cameras.filter((camera) => inPart(camera) && (!Array.isArray(place) || place.includes(camera.id)));
  if (there.length === 0) throw new Declined('unknown', noCamera);
  const left = there.filter(({ id }) => !exceptCameras.includes(id));
  if (left.length === 0) throw new Declined('unknown', 'That leaves no camera to look through.');
  const able = left.filter(({ id }) => taught?.has(id) ?? true);
  if (able.length > 0) return able;
  const what = listOf(search.subjects.map(({ name }) => `“${name}”`));
  const where = listOf(view.cameras.filter(({ id }) => taught?.has(id)).map(({ name }) => name));
  throw new Declined(
    'unknown',
    `I cannot tell: I was ${where ? `taught ${what} only on ${where}` : `not taught ${what}`}.`,
  );
}
