// QEMU has no Pi 5. The test plays its firmware, as Raspberry Pi documents it, for a generic Arm machine.
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { type Box, eventually, flashBox } from './box.ts';
import { built } from './builds.ts';
import { NETWORK } from './qemu.ts';

async function powerOnPi(box: Box, configFile: string) {
  const config = await box.card.read(configFile);
  const { os_prefix: prefix, kernel, cmdline = 'cmdline.txt' } = parseEnv(config.replace(/^[^=]*$/gm, ''));
  const load = (name) => box.card.copyOut(prefix + name, join(box.folder, name));
  await load('bcm2712-rpi-5-b.dtb');
  const options = (await box.card.read(prefix + cmdline)).trim().replace('ttyAMA10', 'ttyAMA0');
  box.powerOn([
    ...['qemu-system-aarch64', '-machine', 'virt', '-cpu', 'cortex-a72', '-m', '2048', '-no-reboot'],
    ...['-kernel', await load(kernel), '-initrd', await load(/^initramfs (\S+)/m.exec(config)[1]), '-append', options],
    ...['-netdev', NETWORK, '-device', 'virtio-net-pci,netdev=net,romfile=', '-device', 'virtio-rng-pci'],
    ...['-drive', `if=virtio,format=raw,file=${box.disk}`],
  ]);
}

test('an update is tried by tryboot, and only a healthy one gets into config.txt', async () => {
  const box = await flashBox('rpi5', 'rpi5-vendor');
  onTestFinished(box.close);
  await powerOnPi(box, 'config.txt');
  await box.answers();
  await box.claim();
  await box.upload(built('rpi5-vendor-next').bundle);
  await box.call('installUpdate', { from: 'upload' });
  await box.says("Restarting system with command '0 tryboot'");
  await box.cutPower();
  expect(await box.card.read('config.txt')).toContain('os_prefix=A/');

  await powerOnPi(box, 'tryboot.txt');
  expect(await box.reaches('trial', 'idle')).toMatchObject({ version: '1.1.0', slot: 'B' });
  await box.reaches('idle');
  await eventually(async () => expect(await box.card.read('config.txt')).toContain('os_prefix=B/'), 1);
  expect(await box.card.read('B/cmdline.txt')).not.toContain('trial');
});
