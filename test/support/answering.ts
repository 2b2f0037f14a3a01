// A stored history, made from a few words, and the ways to ask about it.
import { answerQuery } from '../../firmware/answers/answer.ts';
import { PERSON, searchFor } from '../../firmware/answers/query.ts';
import { History } from '../../firmware/history/store.ts';
import { scratchFolder } from './scratch.ts';

export const HOUR = 3_600_000;
/** Midnight in New York on a Monday. */
export const MONDAY = Date.parse('2026-06-01T04:00:00Z');
export const hours = (count: number) => MONDAY + Math.round(count * HOUR);
export const between = (from: number, to: number) => ({ fromMs: hours(from), toMs: hours(to) });

export const CAMERAS = [
  { id: 'door', name: 'Front door', room: 'porch', outdoor: true, door: true },
  { id: 'kitchen', name: 'Kitchen', room: 'kitchen', outdoor: false, door: false },
  { id: 'hall', name: 'Hallway', room: 'hall', outdoor: false, door: false },
  { id: 'drive', name: 'Driveway', room: 'driveway', outdoor: true, door: false },
];

/** Times are hours after `MONDAY`. Every camera watches from then on, except when it is `off`. */
export function answeringHome({ off = {}, untilHour = 240, cameras = CAMERAS } = {}) {
  const dataFolder = scratchFolder();
  const history = new History(dataFolder);
  history.changeStation({ name: 'Elm Road', timezone: 'America/New_York' });
  for (const camera of cameras) {
    history.saveCamera(camera);
    const edges = [0, ...(off[camera.id] ?? []), untilHour];
    for (let i = 0; i < edges.length; i += 2) {
      if (edges[i] < edges[i + 1]) history.addCoverage(camera.id, between(edges[i], edges[i + 1]));
    }
  }
  let made = 0;
  return {
    dataFolder,
    history,
    see(camera, from, to, more = {}) {
      const moment = { id: `m${++made}`, camera, label: 'person', ...between(from, to), state: 'ended', ...more };
      history.saveMoment(moment);
      return moment.id;
    },
    answer: (atHour, form, period, { subject = PERSON, ...changes } = {}) =>
      answerQuery({ ...searchFor(subject), form, period, ...changes }, history.view('all', hours(atHour)), ''),
    caller: (atHour, id, level = 'ask', granted = 'all') => ({
      ...{ id, name: id, level, cameras: granted },
      history: history.view(granted, hours(atHour)),
    }),
  };
}
