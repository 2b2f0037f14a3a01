import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../support/median.ts';
import { startRtspCamera } from '../../support/rtsp-camera.ts';
import { BUSY_SLOTS, footage, type Scene, SLOT_S } from './footage.ts';
import { cpuSeconds, family, memoryMb } from './processes.ts';
import { SIDES, type Sighting } from './sides.ts';

/** How long each scenario is measured. Set it to 60 to see that memory stays flat for an hour. */
const MINUTES = Number(process.env.WATCHFUL_BENCH_MINUTES ?? 1);
const SLOTS = { warm: 5, minute: 10, spare: 10 };
const [WARM_MS, MEASURED_MS] = [SLOTS.warm * SLOT_S * 1000, MINUTES * 60_000];
const ALL_SLOTS = SLOTS.warm + MINUTES * SLOTS.minute + SLOTS.spare;

export const idle = (): Scene[] => Array(ALL_SLOTS).fill('quiet');
export const busy = (): Scene[] => Array(Math.ceil(ALL_SLOTS / BUSY_SLOTS)).fill('busy');

/** A visit of six seconds in each minute, at a time of the camera's own, and one while the programs warm up. */
export const household = (camera: number): Scene[] =>
  idle().map((_, slot) => {
    const due = slot < SLOTS.warm ? slot === camera % 3 : (slot - SLOTS.warm) % SLOTS.minute === (2 * camera) % 9;
    return due ? 'visit' : 'quiet';
  });

/** Runs the sides at the same time on the same streams, and measures each once it has warmed up. */
export async function runScenario(cameras: number, script: (camera: number) => Scene[], names: (keyof typeof SIDES)[]) {
  const scripts = Array.from({ length: cameras }, (_, camera) => script(camera));
  const streams = {};
  for (const [camera, scenes] of scripts.entries()) streams[camera] = { file: await footage(scenes) };
  const server = await startRtspCamera(streams);
  const sides = [];
  try {
    for (const name of names) {
      const side = await SIDES[name](scripts.map((_, camera) => server.url(String(camera))));
      sides.push({ name, startedMs: Date.now(), memoriesMb: [], ...side });
    }
    await sleep(WARM_MS);
    const fromMs = Date.now();
    const cpu = ({ pid }) => [cpuSeconds(family(pid)), cpuSeconds(family(pid).slice(1))];
    const before = sides.map(cpu);
    while (Date.now() < fromMs + MEASURED_MS) {
      await sleep(5000);
      for (const { pid, memoriesMb } of sides) memoriesMb.push(memoryMb(family(pid)));
    }
    const [after, period] = [sides.map(cpu), { fromMs, toMs: Date.now() }];
    // The end of the period is analysed only with the keyframe that follows it.
    await sleep(SLOT_S * 1000);
    const results = {};
    for (const [index, { name, startedMs, memoriesMb, stop }] of sides.splice(0).entries()) {
      const { sightings, coverage = [] } = await stop();
      const [percent, childrenPercent] = after[index].map(
        (seconds, part) => (1e5 * (seconds - before[index][part])) / (period.toMs - fromMs),
      );
      const visits = visitsIn(scripts, startedMs);
      results[name] = {
        /** Of one core, for all cameras. */
        percent,
        childrenPercent,
        memoriesMb,
        visits: visits.length,
        visitsFound: visits.filter((visit) =>
          sightings.some((seen) => seen.camera === visit.camera && overlapMs(seen, visit) > 0),
        ).length,
        peopleInView: inView(sightings, period) / cameras,
        covered: inView(coverage, period) / cameras,
      };
    }
    return results;
  } finally {
    await Promise.all(sides.map(({ stop }) => stop()));
    await server.stop();
  }
}

function overlapMs(a, b) {
  return Math.max(0, Math.min(a.toMs, b.toMs) - Math.max(a.fromMs, b.fromMs));
}

function inView(spans: Sighting[], period) {
  return spans.reduce((sum, span) => sum + span.people * overlapMs(span, period), 0) / (period.toMs - period.fromMs);
}

/** The visits of the measured time. A stream begins when a side connects, which may take it a few seconds. */
function visitsIn(scripts: Scene[][], startedMs: number) {
  return scripts.flatMap((scenes, camera) =>
    scenes.slice(0, -SLOTS.spare).flatMap((scene, slot) => {
      const fromMs = startedMs + slot * SLOT_S * 1000;
      return scene === 'visit' && slot >= SLOTS.warm ? { camera, fromMs, toMs: fromMs + 2 * SLOT_S * 1000 } : [];
    }),
  );
}

export function reportCosts(report, results, cameras: number) {
  for (const [name, { percent, memoriesMb, covered }] of Object.entries(results)) {
    // A side that is short of CPU does less, and so looks cheaper than it is.
    if (name !== 'motion') report.target(`${name}, time analysed`, 100 * covered, { atLeast: 95, unit: '%' });
    report.figure(`${name}, CPU for each camera`, percent / cameras, '% of a core');
    report.figure(`${name}, memory`, median(memoriesMb), 'MB');
  }
}
