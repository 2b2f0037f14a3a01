import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { localCameras } from './local-devices.ts';

test('cameras are told apart from codecs, metadata devices and lens motors', async () => {
  const folder = scratchFolder();
  for (const [device, name, driver, index] of [
    ['v4l-subdev0', 'imx708 10-001a', 'imx708', 0],
    ['v4l-subdev1', 'dw9807 10-000c', 'dw9807', 0],
    ['video0', 'Webcam', 'uvcvideo', 0],
    ['video1', 'Webcam', 'uvcvideo', 1],
    ['video10', 'bcm2835-codec-decode', 'bcm2835-codec', 0],
  ]) {
    mkdirSync(join(folder, device, 'device'), { recursive: true });
    writeFileSync(join(folder, device, 'name'), `${name}\n`);
    writeFileSync(join(folder, device, 'index'), `${index}\n`);
    symlinkSync(`/drivers/${driver}`, join(folder, device, 'device', 'driver'));
  }
  expect((await localCameras(folder)).map(({ address }) => address)).toEqual(['libcamera:', '/dev/video0']);
  expect(await localCameras(join(folder, 'absent'))).toEqual([]);
});
