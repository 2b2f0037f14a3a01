// QEMU's Raspberry Pi 4 has neither the Pi's own firmware nor a network. The test starts U-Boot in the firmware's
// place, and watches the serial port.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type Box, emulator, flashBox } from './box.ts';

/** Devices that QEMU does not have, and whose drivers would stop the kernel. */
const ABSENT = [
  'interrupt-controller@7ef00100',
  'clock@7ef00000',
  'i2c@7ef04500',
  'i2c@7ef09500',
  'hdmi@7ef00700',
  'hdmi@7ef05700',
  'usb@7e980000',
].map((name) => `/soc/${name}`);

async function powerOnPi(box: Box) {
  const tree = await box.card.copyOut('bcm2711-rpi-4-b.dtb', join(box.folder, 'pi.dtb'));
  const change = (...args) => emulator.run('fdtput', [tree, ...args], { shared: [box.folder] });
  for (const node of ABSENT) await change('--type=s', node, 'status', 'disabled');
  await change('--remove', '/soc/serial@7e201000/bluetooth');
  await change('--delete', '/soc/mmc@7e300000', 'mmc-pwrseq');
  const uBoot = await box.card.copyOut('u-boot.bin', join(box.folder, 'u-boot.bin'));
  const machine = ['-machine', 'raspi4b', '-kernel', uBoot, '-dtb', tree, '-serial', 'null'];
  box.powerOn(['qemu-system-aarch64', ...machine, '-drive', `if=sd,format=raw,file=${box.disk}`]);
}

test('the Pi 4 goes through U-Boot and GRUB to the hub', async () => {
  const box = await flashBox('rpi4', 'rpi4', ['--name', 'Pi']);
  onTestFinished(box.close);
  await powerOnPi(box);
  await box.says('Pi is up.');
  expect(box.said()).toContain('https://pi.local');
});

test('the camera node starts, and waits for a camera', async () => {
  const box = await flashBox('node-rpi4', 'node-rpi4', ['--name', 'Porch']);
  onTestFinished(box.close);
  await powerOnPi(box);
  await box.says(/start\[\d+\]: .*camera/i);
  expect(box.said()).not.toMatch(/Watchful failed|GStreamer is not installed/);
});
