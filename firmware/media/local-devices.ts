import { readdir, readFile, readlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { FoundCamera } from '../protocol/requests-nodes.ts';

/** A Raspberry Pi also lists its codecs and image processor as video devices, so the driver decides. */
const USB_DRIVER = 'uvcvideo';
/** The kernel names a sensor after its model, its I²C bus and its address: `imx708 10-001a`. */
const SENSOR = /^(\w+) \d+-[0-9a-f]{4}$/;

async function cameraAt(folder: string): Promise<FoundCamera | undefined> {
  const read = async (file: string): Promise<string> => (await readFile(join(folder, file), 'utf8')).trim();
  const name = await read('name');
  const driver = basename(await readlink(join(folder, 'device', 'driver')));
  if (basename(folder).startsWith('v4l-subdev')) {
    const sensor = SENSOR.exec(name)?.[1];
    // A lens motor sits on the same bus, under the same kind of name.
    return sensor && /^(imx|ov)/.test(sensor) ? { kind: 'csi', name: sensor, address: 'libcamera:' } : undefined;
  }
  // A USB camera's second device carries only metadata.
  if (driver !== USB_DRIVER || (await read('index')) !== '0') return undefined;
  return { kind: 'usb', name, address: `/dev/${basename(folder)}` };
}

/** The USB and CSI cameras of this machine. */
export async function localCameras(sysFolder = '/sys/class/video4linux'): Promise<FoundCamera[]> {
  const devices = await readdir(sysFolder).catch(() => []);
  const found = await Promise.all(devices.map((device) => cameraAt(join(sysFolder, device)).catch(() => undefined)));
  return found.filter((camera) => camera !== undefined);
}
