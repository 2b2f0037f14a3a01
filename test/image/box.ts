// A flashed card in an emulated machine, and its owner.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { Tools } from '../../build/image/tools.ts';
import { CONSOLE_PATH, consoleClient } from '../../firmware/protocol/console.ts';
import { LIMITS } from '../../firmware/protocol/limits.ts';
import { scratchFolder } from '../support/scratch.ts';
import { makeVideo } from '../support/video-files.ts';
import { watchfulJson } from '../support/watchful.ts';
import { type BuildName, built, OUT } from './builds.ts';
import { powerOn } from './qemu.ts';

export const emulator = new Tools(process.env.WATCHFUL_EMULATOR);
export const ORIGIN = 'https://127.0.0.1';
export const PASSWORD = 'a long enough password';

export const eventually = (check, minutes = 12) => vi.waitFor(check, { timeout: minutes * 60_000, interval: 2000 });

/** QEMU accepts a connection even when the guest will never answer it. */
const home = consoleClient(ORIGIN, (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(120_000) }));

/** A partition of an image, as a card reader shows it. */
export function fatFiles(disk: string, mebibytes = 1) {
  const run = (tool, args, options = {}) =>
    emulator.run(tool, ['-i', `${disk}@@${mebibytes}M`, ...args], {
      shared: [OUT],
      stripFinalNewline: false,
      ...options,
    });
  return {
    list: async (folder = '') =>
      (await run('mdir', ['-b', `::${folder}`]))
        .trim()
        .split('\n')
        .map((path) => path.slice(3)),
    read: (name) => run('mtype', [`::${name}`]),
    write: (name, input) => run('mcopy', ['-o', '-', `::${name}`], { input }),
    copyOut: (name, to) => run('mcopy', ['-n', `::${name}`, to]).then(() => to),
  };
}

export async function partitionsOf(disk: string) {
  return JSON.parse(await emulator.run('sfdisk', ['--json', disk], { shared: [OUT] })).partitiontable.partitions;
}

/** Unpacks slot A, or only these paths of it, and returns the folder. */
export async function unpackRoot({ disk, folder }, ...paths: string[]) {
  const [root, offset] = [join(folder, 'root'), (await partitionsOf(disk))[2].start * 512];
  await emulator.run('unsquashfs', ['-offset', `${offset}`, '-d', root, disk, ...paths], { shared: [OUT] });
  return root;
}

export type Box = Awaited<ReturnType<typeof flashBox>>;

export async function flashBox(name: string, build: BuildName, flags: string[] = []) {
  const folder = join(OUT, 'boxes', name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const disk = join(folder, 'card.img');
  const [{ code }] = await watchfulJson(['flash', built(build).image, disk, ...flags]);
  let machine: ReturnType<typeof powerOn>;

  const box = {
    folder,
    disk,
    code,
    home,
    card: fatFiles(disk),
    /** Makes a request as the owner, once the box is claimed. */
    call: undefined,
    powerOn(command: string[]) {
      machine = powerOn(emulator, command, disk);
    },
    cutPower: () => machine?.cutPower(),
    said: () => machine.said(),
    says: (text) => eventually(() => expect(machine.said()).toMatch(text), 25),
    answers: () => eventually(() => home.status()),
    async claim(typed = code) {
      box.call = home.as((await home.claim({ code: typed, password: PASSWORD })).key);
    },
    describe: async () => (await box.call('describeBox', {})).box,
    timeline: () => box.call('timeline', { fromMs: 0, toMs: Date.now() + 3600_000 }),
    troubles: async () => (await box.call('describeHealth', {})).troubles.map(({ text }) => text).join('\n'),
    watches: () =>
      eventually(async () =>
        expect((await box.call('listCameras', {})).cameras).toContainEqual(
          expect.objectContaining({ name: 'Hall', watching: true }),
        ),
      ),
    /** Gives it a history with people in it, which were found in footage on this machine. */
    async restoreSightings() {
      const [data, backup] = [['--data', scratchFolder()], join(folder, 'backup.tar')];
      await watchfulJson(['replay', await makeVideo(), '--camera', 'Yard', ...data]);
      await watchfulJson(['backup', backup, ...data]);
      const { ticket } = await box.call('prepareRestore', {});
      await fetch(`${ORIGIN}${CONSOLE_PATH}/restore/${ticket}`, {
        method: 'PUT',
        headers: { 'content-type': 'application/x-tar' },
        body: readFileSync(backup),
      });
      await eventually(async () => expect((await box.timeline()).moments).not.toHaveLength(0), 5);
    },
    async upload(path: string) {
      const file = readFileSync(path);
      for (let offset = 0; offset < file.length; offset += LIMITS.updatePieceBytes) {
        const bytes = file.subarray(offset, offset + LIMITS.updatePieceBytes);
        await box.call('uploadUpdate', { offset, totalBytes: file.length, bytes });
      }
    },
    /** Waits until the update has come to one of these states, and returns the box's description. */
    reaches: (...states: string[]) =>
      eventually(async () => {
        const described = await box.describe();
        expect(states, described.update.text).toContain(described.update.state);
        return described;
      }, 25),
    async close() {
      await box.cutPower();
      for (const path of [disk, join(folder, 'root')]) rmSync(path, { recursive: true, force: true });
    },
  };
  return box;
}
