import { expect, test } from 'vitest';
import { at, stationParts } from '../../test/support/station-parts.ts';
import { tryToWrite } from '../system/database.ts';
import { BuiltInAlerts } from './built-in-live.ts';
import { alertHandlers } from './handlers.ts';
import { Outbox } from './outbox.ts';

function alerting(dataFolder?) {
  const hub = stationParts(dataFolder);
  const agent = { id: 'agent', name: 'Helper', level: 'ask', cameras: [hub.porch], paused: false };
  const outbox = new Outbox({ ...hub, connections: { list: () => [agent] }, appUrl: () => 'https://cloud.test' });
  const builtIn = new BuiltInAlerts({ ...hub, outbox });
  hub.recorder.on('observation', (observation) => builtIn.observe(observation));
  return {
    ...hub,
    ...alertHandlers({ ...hub, outbox }),
    agent,
    outbox,
    raise: (id, camera, more = {}) =>
      outbox.raise({ id, camera, kind: 'door', atMs: hub.clock(), headline: id, ...more }),
    /** Moves the clock, and takes what is then waiting for a receiver. */
    sent(seconds, receiver = 'household') {
      hub.time.nowMs = at(seconds);
      tryToWrite(() => builtIn.tick());
      const waiting = outbox.pending().filter((delivery) => delivery.receiver === receiver);
      for (const { sequence } of waiting) outbox.settle(receiver, sequence);
      return waiting.map(({ notice }) => notice);
    },
  };
}

test('a connection’s numbering says nothing of left-out cameras or other connections', () => {
  const hub = alerting();
  hub.raise('one', hub.porch);
  hub.raise('hidden', hub.hall);
  hub.raise('foreign', hub.porch, { kind: 'alert', connection: 'other' });
  hub.raise('the owner’s, across cameras', undefined, { kind: 'alert' });
  hub.raise('two', hub.porch);
  expect(hub.raise('two', hub.porch)).toBe(false);
  const { id } = hub.history.station;
  const notices = hub.sent(1, 'agent');
  expect(notices.map((notice) => [notice.id, notice.headline])).toEqual([
    [`${id}:1`, 'one'],
    [`${id}:2`, 'two'],
  ]);
  expect(notices[0]).toMatchObject({
    time: '2026-06-01 12:00 UTC',
    detail: 'At 8:00 AM.',
    camera: 'Porch',
    connection: 'Helper',
  });
  expect(hub.listAlerts({ after: `${id}:1`, limit: 50 }, hub.agent).alerts).toEqual([notices[1]]);
  expect(hub.listAlerts({ limit: 1 }, hub.agent).alerts).toEqual([notices[1]]);
  expect(hub.listAlerts({ after: `${id}:${at(0)}`, limit: 1 }, hub.agent)).toEqual({
    alerts: [notices[0]],
    more: true,
  });
  expect(() => hub.listAlerts({ after: 'abcdef123456:1', limit: 50 }, hub.agent)).toThrow(
    'not an alert of this station',
  );
});

test('what is pending survives a restart; a paused connection is sent nothing but can catch up', () => {
  const hub = alerting();
  hub.agent.paused = true;
  hub.raise('one', hub.porch);
  const restarted = alerting(hub.dataFolder);
  expect(restarted.outbox.pending().map(({ receiver }) => receiver)).toEqual(['household']);
  expect(restarted.listAlerts({ limit: 50 }, hub.agent).alerts).toHaveLength(1);
});

test('a fall is repeated until it is acknowledged, notes when they get up, and stays one alert', () => {
  const hub = alerting();
  const falls = (seconds) => hub.sent(seconds).filter(({ kind }) => kind === 'fall');
  hub.history.addAlert({ id: 'imported', camera: hub.hall, kind: 'fall', atMs: at(-999), headline: 'Long ago.' });
  hub.recorder.observe({ type: 'fall', camera: hub.porch, atMs: at(0) });
  expect(falls(0)).toMatchObject([{ severity: 'urgent', headline: 'Someone may have fallen: Porch.' }]);
  expect([falls(60).length, falls(120).length, falls(180).length]).toEqual([0, 1, 0]);
  hub.recorder.observe({ type: 'got_up', camera: hub.porch, atMs: at(180) });
  expect(falls(181)).toMatchObject([{ detail: 'At 8:00 AM. They got up at 8:03 AM.' }]);

  const stored = hub.recentAlerts({ limit: 50 }).alerts.filter(({ kind }) => kind === 'fall');
  expect(stored).toHaveLength(2);
  hub.acknowledgeAlert({ id: stored[0].id });
  expect(falls(9999)).toEqual([]);
});

test('later alerts do not push a fall that waits out of the owner’s list', () => {
  const hub = alerting();
  for (const [second, kind] of ['fall', 'door', 'door'].entries())
    hub.history.addAlert({ id: `a${second}`, camera: hub.hall, kind, atMs: at(second), headline: kind });
  const listed = (limit) => hub.recentAlerts({ limit, withWaitingFalls: true }).alerts.map(({ id }) => id);
  expect([listed(1), listed(5)]).toEqual([
    ['a2', 'a0'],
    ['a2', 'a1', 'a0'],
  ]);
  hub.acknowledgeAlert({ id: 'a0' });
  expect(listed(1)).toEqual(['a2']);
});

test('a fall goes out once though the disk refuses it, and is stored when it can be', () => {
  const hub = alerting();
  hub.history.db.exec('PRAGMA query_only = 1');
  hub.recorder.observe({ type: 'fall', camera: hub.hall, atMs: at(0) });
  const waiting = hub.outbox.pending();
  expect(waiting).toMatchObject([{ receiver: 'household', notice: { kind: 'fall', severity: 'urgent' } }]);
  hub.outbox.settle('household', waiting[0].sequence);
  expect(hub.outbox.pending()).toEqual([]);

  hub.history.db.exec('PRAGMA query_only = 0');
  expect(hub.sent(5)).toEqual([]);
  expect(hub.recentAlerts({ limit: 5 }).alerts).toMatchObject([{ kind: 'fall' }]);
  expect(hub.sent(125).map(({ kind }) => kind)).toContain('fall');
});

test.each(['before', 'after'])('a fall %s the disk fails is repeated, and can be acknowledged', (when) => {
  const hub = alerting();
  const falls = (seconds) => hub.sent(seconds).filter(({ kind }) => kind === 'fall').length;
  if (when === 'after') hub.history.db.exec('PRAGMA query_only = 1');
  hub.recorder.observe({ type: 'fall', camera: hub.hall, atMs: at(0) });
  expect(falls(0)).toBe(1);
  hub.history.db.exec('PRAGMA query_only = 1');
  expect([60, 120, 180, 240].map(falls)).toEqual([0, 1, 0, 1]);
  hub.acknowledgeAlert({ id: hub.outbox.waitingFalls()[0].id });
  expect(falls(400)).toBe(0);

  hub.history.db.exec('PRAGMA query_only = 0');
  expect([600, 800].map(falls)).toEqual([0, 0]);
  const stored = hub.recentAlerts({ limit: 50 }).alerts.filter(({ kind }) => kind === 'fall');
  expect(stored).toMatchObject([{ acknowledgedMs: at(240) }]);
});

test('a disk that refuses moments for two minutes is announced once, and so is its return', () => {
  const hub = alerting();
  const ofDisk = (seconds) => hub.sent(seconds).flatMap(({ camera, kind }) => (camera ? [] : [kind]));
  hub.history.db.exec('PRAGMA query_only = 1');
  expect(() => hub.cover(hub.porch, 0, 1)).toThrow();
  expect([0, 60, 120, 180].map(ofDisk)).toEqual([[], [], ['camera_quiet'], []]);
  hub.history.db.exec('PRAGMA query_only = 0');
  hub.recorder.flush();
  expect([240, 300].map(ofDisk)).toEqual([['recovered'], []]);
});

test('a camera is quiet after two minutes, once, and recovers even across a restart; one that sleeps is not', () => {
  const hub = alerting();
  hub.cameras.change(hub.hall, { sleeps: true });
  hub.cover(hub.porch, 0, 10);
  expect([hub.sent(129), hub.sent(130), hub.sent(999)]).toMatchObject([
    [],
    [{ kind: 'camera_quiet', camera: 'Porch' }],
    [],
  ]);

  const restarted = alerting(hub.dataFolder);
  expect(restarted.sent(1000)).toEqual([]);
  restarted.cameras.noteHealth(hub.porch, { state: 'watching', sinceMs: at(1001) });
  restarted.cover(hub.porch, 1001, 1002);
  expect([restarted.sent(1005), restarted.sent(1010)]).toMatchObject([[{ kind: 'recovered' }], []]);
});
