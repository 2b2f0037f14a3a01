// The vision process. It is given cameras and a folder for clips, and none of the station's keys or history.
import { ClipWriter } from '../../media/clip-writer.ts';
import { batchWakeUps } from '../../media/libc.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Observation } from '../../protocol/observations.ts';
import { startWatching } from '../watching.ts';
import { RunningCameras } from './cameras.ts';
import { type JobName, jobsFor } from './jobs.ts';
import { BEAT_MS, type Call, monotonicMs, type Report, type Setup } from './messages.ts';

const { incomingFolder, engine, clockOffsetMs }: Setup = JSON.parse(process.argv[2] ?? '');
const clock = (): number => Math.round(monotonicMs() + clockOffsetMs);
const report = (message: Report): unknown => process.send?.(message, () => {});

let unsent: Observation[] = [];

function flush(): void {
  report({ type: 'observations', observations: unsent });
  unsent = [];
}

/** Coverage that only grows waits for the next beat, so that idle cameras wake the hub once between them. */
const spans = new Map<string, number>();
function observe(observation: Observation): void {
  unsent.push(observation);
  if (observation.type === 'coverage') {
    if (spans.get(observation.camera) === observation.fromMs) return;
    spans.set(observation.camera, observation.fromMs);
  }
  flush();
}

batchWakeUps();
const watching = startWatching({ engine });
const clipWriter = new ClipWriter(incomingFolder);
const cameras = new RunningCameras({ watching, clipWriter, clock, observe });
const jobs = jobsFor({ watching, cameras, clipWriter, clock });

process.on('message', async ({ id, name, input }: Call) => {
  try {
    const result = await (jobs[name as JobName] as (input: unknown) => unknown)(input);
    if (name === 'finish') flush();
    report({ type: 'result', id, result });
  } catch (error) {
    const code = error instanceof WatchfulError ? error.code : 'internal';
    report({ type: 'failure', id, code, message: (error as Error).message });
  }
});

/** An orderly exit would wait for GStreamer's threads, which may be waiting for this one. */
const die = (): unknown => process.kill(process.pid, 'SIGKILL');

setInterval(() => {
  const { stuck } = cameras;
  if (!stuck) return flush();
  console.error(`The analysis of ${stuck.camera.name} is stuck.`);
  die();
}, BEAT_MS);

process.on('disconnect', die);
process.on('uncaughtException', (error) => {
  console.error(error.stack);
  die();
});
// Ctrl-C and systemd signal the whole group. The hub then asks for the last clips before it ends this process.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
flush();
