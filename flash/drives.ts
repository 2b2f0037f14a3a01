import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { execa } from 'execa';
import prettyBytes from 'pretty-bytes';
import { WatchfulError } from '../firmware/protocol/errors.ts';

/** Two slots and room for data. A card that is sold as 4 GB has this. */
const LEAST_DRIVE_BYTES = 3_500_000_000;

const SYSTEM_MOUNTS = /^(\/|\/usr|\/var|\/home|\/efi|\/boot(\/.*)?|\[SWAP\])$/;

/** As lsblk lists it. */
export interface Drive {
  path: string;
  type: string;
  size: number;
  rm: boolean;
  hotplug: boolean;
  ro: boolean;
  tran: string | null;
  model: string | null;
  mountpoints: (string | null)[];
  children?: Drive[];
}

export async function listDrives(): Promise<Drive[]> {
  const columns = '--output=PATH,TYPE,SIZE,RM,HOTPLUG,RO,TRAN,MODEL,MOUNTPOINTS';
  const { stdout } = await execa('lsblk', ['--json', '--bytes', '--tree', columns]).catch((cause: unknown) => {
    const message = 'Drives can be written only on Linux, with lsblk. Elsewhere, use Raspberry Pi Imager.';
    throw new WatchfulError('unavailable', message, { cause });
  });
  return JSON.parse(stdout).blockdevices;
}

const withParts = (drive: Drive): Drive[] => [drive, ...(drive.children ?? []).flatMap(withParts)];
const mountsOf = (drive: Drive): string[] =>
  withParts(drive).flatMap(({ mountpoints }) => mountpoints.filter((path) => path !== null));
const isSystem = (drive: Drive): boolean => mountsOf(drive).some((path) => SYSTEM_MOUNTS.test(path));

export function removableDrives(drives: Drive[]): Drive[] {
  const isRemovable = ({ rm, hotplug, tran }: Drive) => rm || hotplug || tran === 'usb' || tran === 'mmc';
  return drives.filter((drive) => drive.type === 'disk' && drive.size > 0 && isRemovable(drive) && !isSystem(drive));
}

export function describeDrive({ path, model, size }: Drive): string {
  return `${path} (${[model?.trim(), prettyBytes(size)].filter(Boolean).join(', ')})`;
}

/** The drive at this path, if it is one that may be written over. */
export function checkDrive(path: string, drives: Drive[]): Drive {
  const refuse = (why: string) => new WatchfulError('invalid', `${path} ${why}.`);
  const drive = drives.find((drive) => withParts(drive).some((part) => part.path === path));
  if (!drive) throw refuse('is not a drive, or has no card in it. Run "watchful flash" to list the drives');
  if (isSystem(drive)) throw refuse('holds this computer’s own system. Run "watchful flash" to list the others');
  if (drive.path !== path) throw refuse(`is only a part of a drive. Name the whole of it: ${drive.path}`);
  const [mount] = mountsOf(drive);
  if (mount) throw refuse(`is mounted at ${mount}. Unmount it, and try again`);
  if (drive.ro) throw refuse('is read-only. Slide the card’s lock switch, and insert it again');
  if (drive.size < LEAST_DRIVE_BYTES) throw refuse(`holds only ${prettyBytes(drive.size)}. Use one of 4 GB or more`);
  return drive;
}

export type Target = { path: string; drive?: Drive; exists: boolean };

export async function findTarget(path: string): Promise<Target> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isBlockDevice()) return { path, drive: checkDrive(realpathSync(path), await listDrives()), exists: true };
  if (!existsSync(dirname(path)))
    throw new WatchfulError('not_found', `The folder ${dirname(path)} does not exist. Check the path.`);
  // A mistyped drive would otherwise become a file in memory.
  if (found ? found.isFile() : !path.startsWith('/dev/')) return { path, exists: !!found?.size };
  throw new WatchfulError('invalid', `${path} is neither a drive nor a file. Run "watchful flash" to list the drives.`);
}
