// A history with two cameras and a clock that the test moves, for tests of the hub's parts.
import pino from 'pino';
import { Cameras } from '../../firmware/cameras/registry.ts';
import { Recorder } from '../../firmware/history/recorder.ts';
import { History } from '../../firmware/history/store.ts';
import { Settings } from '../../firmware/system/settings.ts';
import { scratchFolder } from './scratch.ts';

export const T0 = Date.parse('2026-06-01T12:00:00Z');
export const at = (seconds: number) => T0 + seconds * 1000;

export function stationParts(dataFolder = scratchFolder()) {
  const time = { nowMs: T0 };
  const clock = () => time.nowMs;
  const history = new History(dataFolder);
  history.changeStation({ timezone: 'America/New_York' });
  const settings = new Settings(dataFolder);
  const cameras = new Cameras({ history, settings, clock });
  const named = (name) =>
    (cameras.watched().find((c) => c.name === name) ?? cameras.add({ name, source: 'rtsp://127.0.0.1:9/' })).id;
  const recorder = new Recorder(history);
  return {
    dataFolder,
    time,
    clock,
    history,
    settings,
    cameras,
    recorder,
    log: pino({ level: 'silent' }),
    porch: named('Porch'),
    hall: named('Hall'),
    view: () => history.view('all', clock()),
    caller: (level = 'owner', granted = 'all', id = level) => ({
      id,
      name: id,
      level,
      cameras: granted,
      history: history.view(granted, clock()),
    }),
    /** Reports a person, and moves the clock on to where the report ends. */
    see(camera, id, from, to, state = 'ended') {
      time.nowMs = Math.max(time.nowMs, at(to));
      recorder.observe({
        type: 'moment',
        moment: { id, camera, label: 'person', fromMs: at(from), toMs: at(to), state },
      });
    },
    cover(camera, from, to) {
      time.nowMs = Math.max(time.nowMs, at(to));
      recorder.observe({ type: 'coverage', camera, fromMs: at(from), toMs: at(to) });
    },
  };
}

/** Has the history take changes and then fail to commit them, as on a full disk. Returns how to end that. */
export function refuseCommits({ db }: History) {
  const tables = ['moments', 'coverage', 'alerts', 'shown'];
  db.exec('CREATE TABLE refusals (id INTEGER PRIMARY KEY, missing REFERENCES refusals DEFERRABLE INITIALLY DEFERRED)');
  for (const table of tables) {
    db.exec(
      `CREATE TRIGGER refuse_${table} AFTER INSERT ON ${table} BEGIN INSERT INTO refusals VALUES (NULL, -1); END`,
    );
  }
  return () => db.exec(tables.map((table) => `DROP TRIGGER refuse_${table};`).join(''));
}

/** A camera's coverage and moments, in seconds after T0. */
export function secondsOf({ view }, camera) {
  const always = { fromMs: 0, toMs: 8e15 };
  const pair = ({ fromMs, toMs }) => [(fromMs - T0) / 1000, (toMs - T0) / 1000];
  return {
    coverage: view().coverage(camera, always).map(pair),
    moments: view()
      .latestMoments([camera], always, 1000)
      .reverse()
      .map((moment) => [...pair(moment), moment.state]),
  };
}
