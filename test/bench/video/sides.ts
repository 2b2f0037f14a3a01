// The programs that are compared. Each is started on the same streams, and says afterwards when it saw people.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { scratchFolder } from '../../support/scratch.ts';
import { jsonLines, startWatchful, watchful } from '../../support/watchful.ts';

export interface Sighting {
  camera: number;
  fromMs: number;
  toMs: number;
  people: number;
}

export interface Side {
  pid: number;
  stop(): Promise<{ sightings: Sighting[]; coverage?: Sighting[] }>;
}

async function station(urls: string[]): Promise<Side> {
  const data = scratchFolder();
  const cameras = urls.flatMap((url, index) => ['--camera', `Camera ${index}=${url}`]);
  const up = await startWatchful(['up', '--data', data, '--port', '0', ...cameras]);
  return {
    pid: up.pid,
    async stop() {
      await up.stop();
      const records = jsonLines((await watchful(['export', '--data', data], { reject: true })).stdout);
      const span = ({ camera, from, to }) => ({
        camera: Number(records.find(({ id }) => id === camera).name.split(' ')[1]),
        fromMs: Date.parse(from),
        toMs: Date.parse(to),
        people: 1,
      });
      return {
        sightings: records.filter(({ label }) => label === 'person').map(span),
        coverage: records.filter(({ type }) => type === 'coverage').map(span),
      };
    },
  };
}

async function baseline(urls: string[]): Promise<Side> {
  // The station's own settings, without which the same model would cost the baseline more.
  const env = { MALLOC_MMAP_THRESHOLD_: String(16 * 2 ** 20), MALLOC_TRIM_THRESHOLD_: String(32 * 2 ** 20) };
  const child = execa(process.execPath, [join(import.meta.dirname, 'baseline.ts'), ...urls], { reject: false, env });
  return {
    pid: child.pid,
    async stop() {
      child.kill();
      const frames = jsonLines((await child).stdout);
      const looks = frames.map(({ atMs, ...frame }) => ({ ...frame, fromMs: atMs, toMs: atMs + 200 }));
      return {
        sightings: looks.filter(({ people }) => people > 0),
        coverage: looks.map((look) => ({ ...look, people: 1 })),
      };
    },
  };
}

/** Debian's `motion` with its defaults, which finds no objects. It stores nothing, which favours it. */
async function motion(urls: string[]): Promise<Side> {
  const folder = scratchFolder();
  const cameras = urls.map((url, index) => {
    const path = join(folder, `camera-${index}.conf`);
    writeFileSync(path, `netcam_url ${url}\n`);
    return `camera ${path}`;
  });
  const quiet = ['picture_output off', 'movie_output off', 'webcontrol_port 0', 'stream_port 0', 'log_level 2'];
  const settings = ['width 1920', 'height 1080', 'framerate 15', `target_dir ${folder}`, ...quiet, ...cameras];
  writeFileSync(join(folder, 'motion.conf'), `${settings.join('\n')}\n`);
  const child = execa('motion', ['-n', '-c', join(folder, 'motion.conf')], { reject: false, stdio: 'ignore' });
  return {
    pid: child.pid,
    async stop() {
      child.kill('SIGKILL');
      await child;
      return { sightings: [] };
    },
  };
}

export const SIDES = { station, baseline, motion };
