// What `doctor` looks at. Each check says what it found, and for a fault what to do.

import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import prettyBytes from 'pretty-bytes';
import { missingPackages, SYSTEM_PACKAGES } from '../../build/system-packages.ts';
import { databasesIn, isSound } from '../../firmware/backup/database-copy.ts';
import { noteDamage } from '../../firmware/backup/recovery.ts';
import { LIMITS } from '../../firmware/protocol/limits.ts';
import type { CallStation } from '../../firmware/protocol/requests.ts';
import { diskSpace } from '../../firmware/system/folders.ts';
import { modelsFolder } from '../../firmware/vision/models/catalogue.ts';

export interface Finding {
  check: string;
  found: string;
  /** Present only for a fault. */
  remedy?: string;
}

/** One or two elements of each plug-in package. */
const ELEMENTS = ['appsink', 'videoconvert', 'rtspsrc', 'mp4mux', 'h264parse', 'h265parse', 'x264enc', 'avdec_h264'];

async function video(): Promise<Finding> {
  const check = 'GStreamer';
  const packages = missingPackages(SYSTEM_PACKAGES.video);
  const remedy = `Run: sudo apt-get install ${(packages.length > 0 ? packages : SYSTEM_PACKAGES.video).join(' ')}`;
  try {
    const { hasElement } = await import('../../firmware/media/codecs.ts');
    const missing = ELEMENTS.filter((name) => !hasElement(name));
    return missing.length > 0 ? { check, found: `lacks ${missing.join(', ')}`, remedy } : { check, found: 'complete' };
  } catch {
    return { check, found: 'not installed', remedy };
  }
}

async function models(): Promise<Finding> {
  const check = 'Models';
  if (!existsSync(modelsFolder()))
    return { check, found: 'not fetched', remedy: 'Run "watchful up", which fetches them.' };
  try {
    const { startInference } = await import('../../firmware/vision/models/start-inference.ts');
    const inference = await startInference({ engine: 'onnx' });
    const plane = (side: number) => ({ data: new Uint8Array(side * side), stride: side });
    const frame = { atMs: 0, width: 64, height: 64, y: plane(64), u: plane(32), v: plane(32) };
    await inference.detect(frame, { x: 0, y: 0, width: 1, height: 1 }).finally(() => inference.close());
    return { check, found: 'the detector runs' };
  } catch (error) {
    const remedy = `Delete ${modelsFolder()} and run "watchful up". If that does not help, add --engine tfjs.`;
    return { check, found: `the detector fails: ${(error as Error).message.split('\n')[0]}`, remedy };
  }
}

function storage(dataFolder: string): Finding[] {
  let folder = dataFolder;
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch {
    const remedy = 'Change its permissions, run this as its owner, or choose another with --data.';
    return [{ check: 'Data folder', found: `${folder} cannot be written`, remedy }];
  }
  const { freeBytes } = diskSpace(folder);
  const isShort = freeBytes < LIMITS.freeDiskBytes;
  const damaged = databasesIn(dataFolder).filter((file) => !isSound(join(dataFolder, file)));
  if (damaged.length > 0) noteDamage(dataFolder);
  return [
    {
      check: 'Data folder',
      found: `${dataFolder}, ${prettyBytes(freeBytes)} free`,
      remedy: isShort ? 'Free some space: under 512 MiB, no picture or clip is kept.' : undefined,
    },
    ...damaged.map((file) => ({ check: file, found: 'damaged', remedy: 'Restart the hub, which repairs it.' })),
  ];
}

export async function checkMachine(dataFolder: string): Promise<Finding[]> {
  return [{ check: 'Node', found: process.version }, await video(), await models(), ...storage(dataFolder)];
}

export async function checkHub(call: CallStation): Promise<Finding[]> {
  const { version, link, clockIsSure, troubles } = await call('describeHealth', {});
  const cameras = (await call('describeCameras', {})).cameras.filter(({ setup }) => setup);
  const findings: Finding[] = [{ check: 'Hub', found: `running ${version}` }];
  if (cameras.length === 0) {
    findings.push({ check: 'Cameras', found: 'none', remedy: 'Add one in the app, or with "watchful camera add".' });
  }
  for (const { name, health } of cameras) {
    const remedy = health?.state === 'down' ? (health.reason ?? 'Check its power and network.') : undefined;
    findings.push({ check: `Camera ${name}`, found: health?.state ?? 'starting', remedy });
  }
  const unlinked = link.problem ?? 'Run "watchful pair": until then no assistant and no phone gets anything.';
  const unsure = 'Let this machine reach a time server.';
  return [
    ...findings,
    { check: 'Cloud', ...(link.online ? { found: link.publicUrl } : { found: 'not linked', remedy: unlinked }) },
    { check: 'Clock', ...(clockIsSure ? { found: 'set' } : { found: 'not confirmed', remedy: unsure }) },
    ...troubles.map(({ text }) => ({ check: 'Earlier', found: text })),
  ];
}
