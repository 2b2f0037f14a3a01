import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { WatchfulError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { UpdateStatus } from '../protocol/requests-box.ts';
import { download, type Offer } from './box-channel.ts';
import { checkHealth, type Health } from './box-health.ts';
import type { Machine } from './box-machine.ts';
import { diskSpace } from './folders.ts';

/** `last-update.json`. Both the old version and the new one read it, so fields are only ever added. */
export interface LastUpdate {
  version: string;
  before: Partial<Health>;
  /** Why the trial has not succeeded so far. */
  fault?: string;
  /** The owner has been told that it was rolled back. */
  told?: boolean;
}

export function readLastUpdate(dataFolder: string): LastUpdate {
  const path = join(dataFolder, 'last-update.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : { version: '(unknown)', before: {} };
}

export function noteLastUpdate(dataFolder: string, update: LastUpdate): void {
  writeFileAtomic.sync(join(dataFolder, 'last-update.json'), JSON.stringify(update));
}

/** RAUC's reasons, in the owner's words. */
const REFUSALS: [RegExp, string][] = [
  [/signature verification failed/i, 'It is not signed with the key that built this system. Use an update that is.'],
  [/compatible mismatch/i, 'It is for another board. Use the update for this one.'],
  [/version mismatch/i, 'It is older than the version that is running. Use a newer one.'],
  [/signature|bundle format|squashfs|verity|input\/output/i, 'It is damaged or not an update. Fetch the .raucb again.'],
];

function explainRefusal(reason: string): string {
  return `The update was not installed. ${REFUSALS.find(([sign]) => sign.test(reason))?.[1] ?? reason}`;
}

/** Takes an update from its first byte to the restart. One at a time. */
export class Updates {
  readonly #machine: Machine;
  readonly #dataFolder: string;
  readonly #bundle: string;
  #work?: UpdateStatus;
  #uploadBytes?: number;

  constructor(machine: Machine, dataFolder: string) {
    this.#machine = machine;
    this.#dataFolder = dataFolder;
    this.#bundle = join(dataFolder, 'update.raucb');
  }

  /** Frees the room of a bundle that a power cut left behind. */
  discardBundle(): void {
    rmSync(this.#bundle, { force: true });
    this.#uploadBytes = undefined;
  }

  get status(): UpdateStatus {
    if (this.#work) return this.#work;
    const { booted, next, tried } = this.#machine.slots;
    const running = this.#machine.release.version;
    const { version, fault = 'it did not start' } = readLastUpdate(this.#dataFolder);
    if (next) return { state: 'installed', text: `Version ${version} is installed. Restart to use it.` };
    if (!tried) return { state: 'idle', text: `Version ${running} is running.` };
    if (tried === booted) return { state: 'trial', text: `Version ${running} is running, and is still being checked.` };
    return { state: 'rolled_back', text: `Version ${version} failed (${fault}), so ${running} is running again.` };
  }

  refuseWhileBusy(): void {
    const { state, text } = this.status;
    if (['downloading', 'installing', 'trial'].includes(state)) {
      throw new WatchfulError('unavailable', `${text} Try again in a few minutes.`);
    }
  }

  #makeWayFor(bytes: number): void {
    this.discardBundle();
    // The bundle is gone again in minutes, so it may borrow most of the room that is kept for the history.
    if (diskSpace(this.#dataFolder).freeBytes < bytes + LIMITS.freeDiskBytes / 8) {
      throw new WatchfulError('limit', 'There is no room for the update. Delete some clips, and try again.');
    }
  }

  get #receivedBytes(): number {
    return statSync(this.#bundle, { throwIfNoEntry: false })?.size ?? 0;
  }

  async upload(offset: number, totalBytes: number, bytes: Uint8Array): Promise<void> {
    this.refuseWhileBusy();
    if (offset === 0) {
      this.#makeWayFor(totalBytes);
      this.#uploadBytes = totalBytes;
    }
    if (offset !== this.#receivedBytes || totalBytes !== this.#uploadBytes || offset + bytes.length > totalBytes) {
      throw new WatchfulError('invalid', 'A piece of the update came out of order. Upload it again from the start.');
    }
    await appendFile(this.#bundle, bytes);
  }

  /** Installs the offer, or else the upload. Throws at once if it cannot begin; a later failure goes to `status`. */
  install(offer: Offer | undefined, restart: boolean): Promise<void> {
    this.refuseWhileBusy();
    if (offer) this.#makeWayFor(offer.bytes);
    else if (this.#uploadBytes !== this.#receivedBytes) {
      throw new WatchfulError('invalid', 'No whole update has been uploaded. Upload the .raucb file first.');
    }
    return this.#install(offer, restart).catch(({ message }: Error) => {
      this.#work = { state: 'failed', text: explainRefusal(message) };
    });
  }

  async #install(offer: Offer | undefined, restart: boolean): Promise<void> {
    const showing = (state: UpdateStatus['state'], text: string) => (percent: number) => {
      this.#work = { state, text, percent };
    };
    const downloading = showing('downloading', 'The update is being downloaded.');
    const installing = showing('installing', 'The update is being installed.');
    let version = '';
    try {
      (offer ? downloading : installing)(0);
      if (offer) await download(offer, this.#bundle, downloading);
      await this.#machine.ask('inspect', (line) => {
        version = /^RAUC_MF_VERSION='(.*)'$/.exec(line)?.[1] ?? version;
      });
      noteLastUpdate(this.#dataFolder, { version, before: await checkHealth(this.#dataFolder) });
      await this.#machine.ask('install', (line) => /^ *\d+% /.test(line) && installing(Number.parseInt(line, 10)));
    } finally {
      this.discardBundle();
    }
    this.#work = undefined;
    if (restart) await this.#machine.ask('restart');
  }

  /** Whether this version has failed here, so that it is not tried again without the owner. */
  hasFailed(version: string): boolean {
    return this.status.state === 'rolled_back' && readLastUpdate(this.#dataFolder).version === version;
  }
}
