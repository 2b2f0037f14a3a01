import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Logger } from 'pino';
import type { Handlers } from '../access/caller.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { boxRequests, UpdateChannel } from '../protocol/requests-box.ts';
import { newerOffer, type Offer } from './box-channel.ts';
import { Machine } from './box-machine.ts';
import { noteLastUpdate, readLastUpdate, Updates } from './box-updates.ts';
import { repeat } from './repeat.ts';
import type { Settings } from './settings.ts';

const CHECK_EVERY_MS = 24 * 3600_000;

export interface BoxParts {
  dataFolder: string;
  settings: Settings;
  log: Logger;
  trouble(text: string): void;
}

export interface Box {
  handlers: Handlers<typeof boxRequests>;
  close(): void;
}

function notABox(): never {
  throw new WatchfulError('unavailable', 'This hub is not a flashed box. Update and restart it as any other program.');
}

/** Updates, restarts and the disk for clips. */
export function startBox(parts: BoxParts, machine = Machine.find()): Box {
  if (machine) return runBox(parts, machine);
  const refusals = Object.fromEntries(Object.keys(boxRequests).map((name) => [name, notABox]));
  return { handlers: { ...(refusals as unknown as Box['handlers']), describeBox: () => ({}) }, close() {} };
}

function runBox({ dataFolder, settings, log, trouble }: BoxParts, machine: Machine): Box {
  const updates = new Updates(machine, dataFolder);
  const stored = settings.section('updateChannel', UpdateChannel);
  const provisioned = machine.read('run/watchful/updates');
  const channel = (): UpdateChannel =>
    stored.get().address || !provisioned ? stored.get() : { address: provisioned, automatic: true };
  let offer: Offer | undefined;

  async function check(): Promise<Offer | undefined> {
    const { address } = channel();
    if (!address) throw new WatchfulError('invalid', 'There is no update channel. Set one, or upload an update.');
    offer = await newerOffer(address, machine.release);
    return offer;
  }

  async function checkByItself(): Promise<void> {
    const newer = channel().address && (await check());
    if (!newer || !channel().automatic || updates.hasFailed(newer.version)) return;
    await updates.install(newer, true);
    if (updates.status.state === 'failed') trouble(updates.status.text);
  }

  updates.discardBundle();
  const last = readLastUpdate(dataFolder);
  if (updates.status.state === 'rolled_back' && !last.told) {
    trouble(updates.status.text);
    noteLastUpdate(dataFolder, { ...last, told: true });
  }
  for (const text of machine.read('run/watchful/troubles').split('\n')) if (text) trouble(text);
  const stops = [repeat(log, 'Checking for an update', CHECK_EVERY_MS, checkByItself), feedWatchdog(log)];

  const handlers: Box['handlers'] = {
    async describeBox() {
      const { board, version } = machine.release;
      const disks = (await machine.disks()).map(({ device: _, ...disk }) => disk);
      const [slot, available] = [machine.slots.booted, offer?.version];
      return { box: { board, version, slot, channel: channel(), available, update: updates.status, disks } };
    },
    setUpdateChannel(wanted) {
      stored.set(wanted);
      offer = undefined;
      return {};
    },
    checkForUpdate: async () => ({ available: (await check())?.version }),
    async uploadUpdate({ offset, totalBytes, bytes }) {
      await updates.upload(offset, totalBytes, bytes);
      return {};
    },
    async installUpdate({ from, restart }) {
      const newer = from === 'channel' ? await check() : undefined;
      if (from === 'channel' && !newer) {
        throw new WatchfulError('not_found', `The channel has nothing newer than ${machine.release.version}.`);
      }
      void updates.install(newer, restart);
      return {};
    },
    async restartBox() {
      updates.refuseWhileBusy();
      await machine.ask('restart');
      return {};
    },
    async useClipsDisk({ disk: id }) {
      updates.refuseWhileBusy();
      const disk = (await machine.disks()).find((disk) => disk.id === id);
      if (id && !disk) throw new WatchfulError('not_found', 'That disk is not attached. Choose one from the list.');
      if (disk?.holdsClips) return {};
      await machine.ask(disk ? `use-disk ${disk.device}` : 'use-card').catch(({ message }: Error) => {
        throw new WatchfulError('unavailable', `The disk could not be set up: ${message}`);
      });
      return {};
    },
  };
  return { handlers, close: () => stops.map((stop) => stop()) };
}

/** systemd restarts a hub whose event loop has stopped. Node has no datagram Unix sockets, so a program tells it. */
function feedWatchdog(log: Logger): () => void {
  const everyMs = Number(process.env.WATCHDOG_USEC) / 3000;
  if (!everyMs) return () => {};
  const notify = (state: string) => promisify(execFile)('systemd-notify', [state]);
  notify('READY=1').catch(({ message }: Error) => log.error(`systemd could not be told: ${message}`));
  return repeat(log, 'Feeding the watchdog', everyMs, () => notify('WATCHDOG=1'));
}
