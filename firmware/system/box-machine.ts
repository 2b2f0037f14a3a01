// What the hub can see and ask of the flashed system around it. The other side is in overlays/base.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseEnv, promisify } from 'node:util';
import { WatchfulError } from '../protocol/errors.ts';
import type { Disk } from '../protocol/requests-box.ts';

export const RELEASE_FILE = 'usr/lib/watchful/release.json';

export interface Release {
  board: string;
  version: string;
  program: 'hub' | 'camera-node';
}

export type Slot = 'A' | 'B';

export interface Slots {
  booted: Slot;
  /** Installed, and tried at the next start. */
  next?: Slot;
  /** Was started once, and has not shown itself healthy. */
  tried?: Slot;
}

export interface BlockDisk extends Disk {
  device: string;
}

interface ListedDisk {
  kname: string;
  type: string;
  size: number;
  ro: boolean;
  model: string | null;
  serial: string | null;
  uuid: string | null;
}

export class Machine {
  readonly release: Release;
  readonly #root: string;

  private constructor(root: string) {
    this.#root = root;
    this.release = JSON.parse(this.read(RELEASE_FILE));
  }

  /** Undefined where Watchful is only a program on somebody's computer. */
  static find(root = '/'): Machine | undefined {
    return existsSync(join(root, RELEASE_FILE)) ? new Machine(root) : undefined;
  }

  /** A file that is absent reads as empty. */
  read(path: string): string {
    return existsSync(join(this.#root, path)) ? readFileSync(join(this.#root, path), 'utf8').trim() : '';
  }

  get slots(): Slots {
    const { NEXT, TRIED } = parseEnv(this.read('efi/grubenv'));
    const booted = /\brauc\.slot=(\w)/.exec(this.read('proc/cmdline'))?.[1];
    return { booted, next: NEXT || undefined, tried: TRIED || undefined } as Slots;
  }

  /** Those that could hold clips. */
  async disks(): Promise<BlockDisk[]> {
    const args = ['--json', '--bytes', '--nodeps', '--output=KNAME,TYPE,SIZE,RO,MODEL,SERIAL,UUID'];
    const { stdout } = await promisify(execFile)(join(this.#root, 'usr/bin/lsblk'), args);
    const [system, clips] = [this.read('run/watchful/disk'), this.read('run/watchful/clips-disk')];
    return (JSON.parse(stdout).blockdevices as ListedDisk[])
      .filter(({ kname, type, size, ro }) => type === 'disk' && kname !== system && !ro && size >= 1e9)
      .map(({ kname, size, model, serial, uuid }) => ({
        // A device's name alone passes to whichever disk is plugged in next.
        id: `${kname}:${serial ?? size}`,
        device: kname,
        model: model?.trim() || kname,
        bytes: size,
        holdsClips: uuid === clips,
      }));
  }

  /** Has root do one of the few things in overlays/base/root/usr/lib/watchful/privileged. */
  async ask(what: string, onLine: (line: string) => void = () => {}): Promise<void> {
    const socket = connect(join(this.#root, 'run/watchful-privileged.sock'));
    socket.write(`${what}\n`);
    let fault = 'it stopped without a reason';
    for await (const line of createInterface(socket)) {
      if (line === 'done') return;
      onLine(line);
      // RAUC follows its reason with a verdict, and sometimes with its own state.
      if (!/^(Installing `|idle$)/.test(line)) fault = line.replace(/^(LastError|Failed): /, '');
    }
    throw new WatchfulError('unavailable', fault);
  }
}
