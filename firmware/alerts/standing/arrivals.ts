// Conditions that one observation settles. They read no moments, so they hold even while the disk is full.
import { describes, type Scope } from '../../answers/evidence/scope.ts';
import { PET_LABELS, WALKING_LABELS } from '../../answers/query.ts';
import { sentence } from '../../answers/sentences/grammar.ts';
import { actorOf, deedOf, is, placeOf } from '../../answers/sentences/subjects.ts';
import type { StoredCamera } from '../../history/rows.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Moment } from '../../protocol/history.ts';
import type { Finding } from './finding.ts';
import { stayOf } from './stays.ts';

/** A moment as vision reported it, and when it was first reported to have crossed a door. */
export type Report = Moment & { crossedMs?: number };

/** Whether the moment is one that the search is for. `maybe` is a pet that was never named. */
export function matches({ search, cameras }: Scope, moment: Moment): boolean | 'maybe' {
  const { subjects, exceptSubjects } = search;
  const actor = { label: moment.label, name: moment.name ?? '' };
  if (!cameras.some(({ id }) => id === moment.camera)) return false;
  if (exceptSubjects.some((not) => describes(not, actor))) return false;
  const couldBe = ({ name, labels }: (typeof subjects)[number]): boolean =>
    name !== undefined && actor.name === '' && PET_LABELS.includes(actor.label) && labels.includes(actor.label);
  // A pet's name can come later than its moment, and is final only when that ends.
  const isOver = moment.state !== 'open';
  if (subjects.some((subject) => describes(subject, actor))) return isOver || !exceptSubjects.some(couldBe);
  return isOver && subjects.some(couldBe) && 'maybe';
}

export function presenceOf(moment: Moment, camera: StoredCamera): string {
  if (moment.state !== 'open') return deedOf(moment, 'present', camera);
  return moment.label === 'scene'
    ? `I see ${actorOf(moment)} ${placeOf(camera)}`
    : `${actorOf(moment)} ${is(moment)} ${placeOf(camera)}`;
}

export function findingIn(report: Report, scope: Scope, view: HistoryView): Finding | undefined {
  const match = matches(scope, report);
  const { event } = scope.search;
  const times = {
    present: report.fromMs,
    start: report.fromMs,
    end: report.state === 'ended' ? report.toMs : undefined,
    in: report.direction === 'in' ? report.crossedMs : undefined,
    out: report.direction === 'out' ? report.crossedMs : undefined,
    away: undefined,
  };
  const atMs = times[event];
  if (!match || atMs === undefined) return undefined;
  const isArrival = event === 'present' || event === 'start';
  if (isArrival) {
    // After a gap a parked car is the same car, but a person may be someone else.
    const { goesOn } = stayOf(report, view);
    if (goesOn === 'door' || (goesOn === 'gap' && !WALKING_LABELS.includes(report.label))) return undefined;
  }
  const camera = view.camera(report.camera);
  return {
    key: `${isArrival ? 'start' : event}-${report.id}`,
    atMs,
    headline: sentence(event === 'present' ? presenceOf(report, camera) : deedOf(report, event, camera)),
    detail: match === 'maybe' ? `I could not tell which ${report.label} it was.` : undefined,
    camera: report.camera,
    moment: report.id,
    arrival: isArrival ? `${report.camera} ${report.label} ${report.name}` : undefined,
  };
}
