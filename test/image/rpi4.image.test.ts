// QEMU's Raspberry Pi 4 has neither the Pi's own firmware nor a network. The test starts the card's kernel in the
// boot loaders' place, and watches the serial port.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fatId } from '../../build/image/disk.ts';
import { type Box, emulator, flashBox, unpackRoot } from './box.ts';
import { type BuildName, built } from './builds.ts';

/** Devices that QEMU does not have, and whose drivers would stop the kernel. */
const ABSENT = [
  'interrupt-controller@7ef00100',
  'clock@7ef00000',
  'i2c@7ef04500',
  'i2c@7ef09500',
  'hdmi@7ef00700',
  'hdmi@7ef05700',
  'usb@7e980000',
  // QEMU resets the board as soon as this is armed.
  'watchdog@7e100000',
].map((name) => `/soc/${name}`);

/** QEMU's card takes minutes to discard its free space, block by block. */
const NO_DISCARD = `systemd.set_credential_binary=systemd.unit-dropin.watchful-prepare.service:${btoa(
  "[Service]\nExecStartPre=sh -c 'echo 0 | tee /sys/block/mmcblk?/queue/discard_max_bytes'\n",
)}`;

async function powerOnPi(box: Box, build: BuildName) {
  const tree = await box.card.copyOut('bcm2711-rpi-4-b.dtb', join(box.folder, 'pi.dtb'));
  const change = (...args) => emulator.run('fdtput', [tree, ...args], { shared: [box.folder] });
  for (const node of ABSENT) await change('--type=s', node, 'status', 'disabled');
  await change('--remove', '/soc/serial@7e201000/bluetooth');
  await change('--delete', '/soc/mmc@7e300000', 'mmc-pwrseq');
  await change('--type=s', '/emmc2bus/mmc@7e340000', 'status', 'disabled');
  const boot = join(await unpackRoot(box, 'boot'), 'boot');
  const [, options] = /"(.*)"/.exec(readFileSync(join(boot, 'options.cfg'), 'utf8'));
  const slot = `rauc.slot=A watchful.disk=${fatId(built(build).rootSha256, 'efi')}`;
  box.powerOn([
    ...['qemu-system-aarch64', '-machine', 'raspi4b', '-drive', `if=sd,format=raw,file=${box.disk}`, '-dtb', tree],
    ...['-kernel', join(boot, 'vmlinuz'), '-initrd', join(boot, 'initrd')],
    ...['-append', `${options.replace('ttyS1', 'ttyAMA0')} ${slot} ${NO_DISCARD}`],
  ]);
}

test('the Pi 4’s kernel and root reach the hub', async () => {
  const box = await flashBox('rpi4', 'rpi4', ['--name', 'Pi']);
  onTestFinished(box.close);
  await powerOnPi(box, 'rpi4');
  await box.says('Pi is up.');
  expect(box.said()).toContain('https://pi.local');
});

test('the camera node starts, and waits for a camera', async () => {
  const box = await flashBox('node-rpi4', 'node-rpi4', ['--name', 'Porch']);
  onTestFinished(box.close);
  await powerOnPi(box, 'node-rpi4');
  await box.says(/start\[\d+\]: .*camera/i);
  expect(box.said()).not.toMatch(/Watchful failed|GStreamer is not installed/);
});
