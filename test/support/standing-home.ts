// A home whose cameras and clock a test drives second by second, with standing requests and the real outbox.
import { Outbox, THE_HOUSEHOLD } from '../../firmware/alerts/outbox.ts';
import { startStanding } from '../../firmware/alerts/standing/start.ts';
import { startLanguageModel } from '../../firmware/language-model/start.ts';
import { stationParts } from './station-parts.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** It begins at 8:00 AM on Monday, 1 June 2026, in New York. The porch watches a door. */
export function standingHome(overrides = {}) {
  const parts = { ...stationParts(), ...overrides };
  const { history, cameras, recorder, time, clock, porch, hall } = parts;
  cameras.change(porch, { door: true });
  const kitchen = cameras.add({ name: 'Kitchen', source: 'rtsp://127.0.0.1:9/' }).id;
  history.saveTaught({ name: 'keys', label: 'thing', cameras: [hall], sinceMs: 0 });
  history.saveTaught({ name: 'gate open', label: 'scene', cameras: [porch], sinceMs: 0 });
  history.saveTaught({ name: 'Rex', label: 'dog', cameras: [porch], sinceMs: 0 });

  const grants = [];
  const listeners = [];
  const troubles = [];
  const connections = { list: () => grants, onChange: (listener) => listeners.push(listener) };
  const outbox = new Outbox({ history, connections, clock, appUrl: () => '' });
  const model = startLanguageModel({ ...parts, trouble: (text) => troubles.push(text) });
  const start = () => startStanding({ livePicture: () => Promise.reject(), ...parts, connections, outbox, model });
  let standing = start();
  const watching = new Map([porch, hall, kitchen].map((camera) => [camera, clock()]));
  let serial = 0;

  const home = {
    ...parts,
    ...{ kitchen, outbox, model, troubles },
    get standing() {
      return standing;
    },
    watch: (request, caller = parts.caller()) => standing.handlers.startWatching({ request }, caller),
    watches: (caller = parts.caller()) => standing.handlers.listWatches({}, caller).watches,
    alerts: (receiver = THE_HOUSEHOLD) => outbox.list(receiver, 0, 1000).alerts,
    headlines: (receiver) => home.alerts(receiver).map(({ headline }) => headline),
    /** Lets time pass, with ticks that are less than a minute apart. */
    pass(ms, stepMs = Math.min(ms, 30_000)) {
      for (const endMs = clock() + ms; clock() < endMs; ) {
        time.nowMs = Math.min(endMs, clock() + stepMs);
        for (const [camera, fromMs] of watching) recorder.observe({ type: 'coverage', camera, fromMs, toMs: clock() });
        standing.tick();
      }
    },
    /** Something comes into view. The result reports its changes, and its leaving. */
    enter(camera, fields = {}) {
      const moment = { id: `m${++serial}`, camera, label: 'person', fromMs: clock(), state: 'open', ...fields };
      const change = (changes) =>
        recorder.observe({ type: 'moment', moment: { ...Object.assign(moment, changes), toMs: clock() } });
      change({});
      return { id: moment.id, change, leave: () => change({ state: 'ended' }) };
    },
    visit(camera, { direction, ...fields } = {}, ms = 6000) {
      const stay = home.enter(camera, fields);
      home.pass(ms / 2);
      stay.change({ direction });
      home.pass(ms / 2);
      stay.leave();
    },
    blind(camera) {
      watching.delete(camera);
      recorder.observe({ type: 'health', camera, health: { state: 'down', sinceMs: clock() } });
    },
    recover: (camera) => watching.set(camera, clock()),
    restart(offMs = 5000) {
      standing.close();
      for (const camera of [...watching.keys()]) home.blind(camera);
      time.nowMs += offMs;
      for (const camera of [porch, hall, kitchen]) home.recover(camera);
      standing = start();
    },
    /** Returns how to make that connection's caller at any later time. */
    connect(id, granted, level = 'watch') {
      const grant = { id, name: id, level, cameras: granted, paused: false };
      grants.push(grant);
      return Object.assign(() => parts.caller(level, grant.cameras, id), { grant });
    },
    turnOff({ grant }) {
      grants.splice(grants.indexOf(grant), 1);
      for (const listener of listeners) listener();
    },
    close() {
      standing.close();
      model.close();
    },
  };
  home.pass(1000);
  return home;
}
