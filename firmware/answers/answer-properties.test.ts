// Random histories, on a grid of minutes so that edges often coincide, against a scan of every record.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answeringHome, CAMERAS, MONDAY } from '../../test/support/answering.ts';
import { answerQuery } from './answer.ts';
import { runJob } from './job.ts';
import { ANYTHING, FALL, OUTAGE, PERSON } from './query.ts';

const LAST_MINUTE = 60;
const IDS = CAMERAS.map(({ id }) => id);
const ms = (minute) => MONDAY + minute * 60_000;
const minuteOf = (time) => (Date.parse(time) - MONDAY) / 60_000;
const minutes = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

const minute = fc.nat(LAST_MINUTE);
const stretch = fc.tuple(minute, fc.nat(25));
const moment = fc.record({
  kind: fc.constantFrom(
    ['person'],
    ['person'],
    ['dog', 'Rex'],
    ['cat', 'Mochi'],
    ['car'],
    ['thing', 'keys'],
    ['scene', 'rain'],
  ),
  when: stretch,
  direction: fc.constantFrom(undefined, 'in', 'out'),
});
const oneCamera = fc.record({
  off: fc.array(stretch, { maxLength: 2 }),
  moments: fc.array(moment, { maxLength: 10 }),
  falls: fc.array(minute, { maxLength: 1 }),
});
const allCameras = fc.record(Object.fromEntries(IDS.map((id) => [id, oneCamera])));

const watching = ({ off }, at) => !off.some(([from, length]) => at >= from && at < from + length);
const momentsOf = (records) =>
  IDS.flatMap((camera) =>
    records[camera].moments.map(({ kind: [label, name], when: [from, length], direction }, i) => {
      return { id: `${i}${camera}`, camera, label, name, from, to: from + length, direction };
    }),
  );

const { history } = answeringHome();

function store(records) {
  history.db.transaction(() => {
    for (const table of ['coverage', 'moments', 'series', 'alerts']) history.db.run(`DELETE FROM ${table}`);
    for (const camera of IDS) {
      const edges = minutes(-1, 101).filter(
        (at) => at < 0 || at === 100 || watching(records[camera], at) !== watching(records[camera], at - 1),
      );
      for (let i = 0; i < edges.length; i += 2)
        history.addCoverage(camera, { fromMs: ms(edges[i]), toMs: ms(edges[i + 1]) });
      for (const at of records[camera].falls)
        history.addAlert({ id: camera, camera, kind: 'fall', atMs: ms(at), headline: '' });
    }
    for (const one of momentsOf(records))
      history.saveMoment({ ...one, fromMs: ms(one.from), toMs: ms(one.to), state: 'ended' });
  });
}

const DOG = { labels: ['dog'], noun: 'dog' };
const searching = fc.record({
  subject: fc.constantFrom(PERSON, DOG, { labels: ['person', 'dog', 'cat'], noun: 'being' }),
  place: fc.subarray(IDS, { minLength: 1 }),
  event: fc.constantFrom('present', 'start', 'end', 'in', 'out'),
  longer: fc.option(fc.nat(10), { nil: undefined }),
  period: fc.tuple(minute, fc.integer({ min: 1, max: 40 })),
  now: fc.integer({ min: 30, max: 90 }),
});

/** What a search should find. The present is half a minute past `now`, so that no record ends on it. */
function scan(records, { subject, place, event, longer = -1, period: [from, length], now }) {
  const to = Math.min(from + length, now + 0.5);
  const inside = (at) => at >= from && at < to;
  const cameras = event === 'in' || event === 'out' ? ['door'] : place;
  const found = momentsOf(records)
    .filter((one) => one.from <= now && cameras.includes(one.camera) && subject.labels.includes(one.label))
    .map((one) => ({ ...one, ended: one.to <= now, to: Math.min(one.to, now + 0.5) }))
    .filter((one) => one.to - one.from > longer)
    .filter((one) => {
      if (event === 'present') return inside(one.from) || (one.from < from && one.to > from);
      if (event === 'end') return one.ended && inside(one.to);
      return inside(one.from) && (event === 'start' || one.direction === event);
    });
  const halves = minutes(2 * from, 2 * to).map((half) => half / 2);
  const missed = cameras.map((camera) => halves.filter((at) => !watching(records[camera], at)).length / halves.length);
  const mostlyMissed = missed.reduce((a, b) => a + b) > cameras.length / 2 + 1e-9;
  const blind = mostlyMissed || 2 * missed.filter((share) => share > 0.5).length >= cameras.length;
  return { found, from, to, halves, cameras, blind, mostlyMissed };
}

test('answers agree with a scan of the whole history', async () => {
  const property = fc.property(allCameras, fc.array(searching, { minLength: 8, maxLength: 8 }), (records, searches) => {
    store(records);
    for (const search of searches) {
      const { subject, event, longer, now } = search;
      const { found, from, to, halves, cameras, blind, mostlyMissed } = scan(records, search);
      if (from > now) continue;
      const query = {
        ...{ subjects: [subject], exceptSubjects: [], place: cameras, exceptCameras: [], event },
        longerThanMs: longer === undefined ? undefined : longer * 60_000,
        period: { fromMs: ms(from), toMs: ms(from + search.period[1]) },
      };
      const ask = (form, more = {}) => answerQuery({ ...query, form, ...more }, history.view('all', ms(now + 0.5)), '');

      const any = ask('any');
      expect(any.verdict).toBe(found.length > 0 ? 'seen' : blind ? 'unknown' : 'not_seen');
      expect(ask('count').count).toBe((found.length > 0 ? mostlyMissed : blind) ? undefined : found.length);
      for (const { id, name } of CAMERAS.filter(({ id }) => cameras.includes(id))) {
        const stated = (at) =>
          any.gaps.some((gap) => gap.camera === name && at >= minuteOf(gap.from) && at < minuteOf(gap.to));
        const whole = halves.filter((at) => at < now);
        expect(whole.filter(stated)).toEqual(whole.filter((at) => !watching(records[id], at)));
      }
      if (found.length === 0) continue;

      const ends = found.map((one) => (event === 'present' || event === 'end' ? Math.min(one.to, to) : one.from));
      const starts = found.map((one) => (event === 'end' ? one.to : Math.max(one.from, from)));
      expect(minuteOf(ask('last').at)).toBe(Math.max(...ends));
      expect(minuteOf(ask('first').at)).toBe(Math.min(...starts));
      for (const groupBy of ['hour', 'camera']) {
        expect(ask('list', { groupBy }).groups.reduce((sum, { count }) => sum + count, 0)).toBe(found.length);
      }
      if (event === 'present' && !blind) {
        const busy = halves.filter((at) => found.some((one) => one.from <= at && at < one.to));
        expect(ask('duration').duration_s).toBe(busy.length * 30);
      }
      for (const order of ['latest', 'earliest']) {
        const paged = [];
        for (let more = true; more; ) {
          const after = paged.length > 0 ? { atMs: Date.parse(paged.at(-1).from), id: paged.at(-1).id } : undefined;
          const page = ask('list', { page: { order, limit: 2, after } });
          paged.push(...page.moments);
          more = page.next_cursor !== undefined;
        }
        const sorted = found.toSorted((a, b) => a.from - b.from || (a.id < b.id ? -1 : 1)).map(({ id }) => id);
        expect(paged.map(({ id }) => id)).toEqual(order === 'latest' ? sorted.reverse() : sorted);
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 80 });
});

test('"now" is whatever spans the present', async () => {
  const property = fc.property(allCameras, searching, (records, { subject, place, now }) => {
    store(records);
    const query = {
      subjects: [subject],
      exceptSubjects: [],
      place,
      exceptCameras: [],
      event: 'present',
      form: 'count',
      period: 'now',
    };
    const { verdict, count } = answerQuery(query, history.view('all', ms(now + 0.5)), '');
    const inView = momentsOf(records).filter(
      (one) => place.includes(one.camera) && subject.labels.includes(one.label) && one.from <= now && one.to > now,
    );
    const blind = place.some((camera) => !watching(records[camera], now));
    expect([verdict, count]).toEqual(
      inView.length > 0 ? ['seen', inView.length] : blind ? ['unknown', undefined] : ['not_seen', 0],
    );
  });
  await fc.assert(property, { seed: 4, numRuns: 80 });
});

const anyQuery = fc.record({
  subjects: fc.tuple(
    fc.constantFrom(
      PERSON,
      DOG,
      ANYTHING,
      FALL,
      OUTAGE,
      { labels: ['thing'], name: 'keys', noun: 'keys' },
      { labels: ['scene'], name: 'rain', noun: 'rain' },
    ),
  ),
  exceptSubjects: fc.constant([]),
  place: fc.oneof(fc.constantFrom('anywhere', 'indoors', 'outdoors', 'doors'), fc.subarray(IDS)),
  exceptCameras: fc.subarray(IDS, { maxLength: 1 }),
  event: fc.constantFrom('present', 'present', 'start', 'end', 'in', 'out', 'away'),
  form: fc.constantFrom(
    ...'any count first last where duration busiest quietest compare summary cameras list'.split(' '),
  ),
  period: fc.oneof(
    fc.constantFrom('now', 'always'),
    stretch.map(([from, length]) => ({ fromMs: ms(from), toMs: ms(from + length + 1) })),
  ),
  against: fc.constant({ fromMs: ms(0), toMs: ms(30) }),
  groupBy: fc.constantFrom(undefined, 'hour', 'day', 'camera'),
  measure: fc.oneof(
    { weight: 3, arbitrary: fc.constant(undefined) },
    fc.constantFrom('longest', 'vacant', 'average', 'days'),
  ),
});
const ASKED = [
  ...['Is anyone home?', 'Where are my keys?', 'Is Rex in the kitchen?', 'Is it raining?', 'What happened today?'].map(
    (question) => ({ question }),
  ),
  ...[{}, { subject: 'Mochi' }, { subject: 'fox' }, { camera: 'Hallway' }, { group_by: 'camera' }].map((more) => ({
    search: { order: 'latest', limit: 3, ...more },
  })),
];

test('no answer changes with the records of a camera that was left out, or is garbled', async () => {
  const queries = fc.array(anyQuery, { minLength: 25, maxLength: 25 });
  const property = fc.property(
    allCameras,
    oneCamera,
    fc.constantFrom(...CAMERAS),
    queries,
    minute,
    (records, other, hidden, asked, now) => {
      const cameras = IDS.filter((id) => id !== hidden.id);
      const answers = (version) => {
        store(version);
        const inWords = ASKED.map(
          (one) => runJob({ asked: one, cameras, asOfMs: ms(now), appUrl: '' }, history.db).answer,
        );
        return { inWords, typed: asked.map((query) => answerQuery(query, history.view(cameras, ms(now)), '')) };
      };
      const before = answers(records);
      expect(answers({ ...records, [hidden.id]: other })).toEqual(before);
      expect(JSON.stringify(before.typed).toLowerCase()).not.toContain(hidden.name.toLowerCase());
      for (const { text } of before.typed)
        expect(text).not.toMatch(/undefined|NaN|Infinity|false|\[object| {2}| [.,]|^\.|\b1969\b/m);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 60 });
});
