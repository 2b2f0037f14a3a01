// What can be done to a box through its card and a spare disk. One box lives through all of these, in this order.
import { closeSync, openSync, readFileSync, readSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Box, emulator, eventually, flashBox } from './box.ts';
import { type Home, startHome } from './home.ts';
import { uefiMachine } from './qemu.ts';

let box: Box, home: Home, spare: string;

function bytesOf(path, mebibytes) {
  const [file, bytes] = [openSync(path, 'r'), Buffer.alloc(mebibytes * 2 ** 20)];
  readSync(file, bytes);
  closeSync(file);
  return bytes;
}

async function restart({ withSpare }, change = async () => {}) {
  await box.cutPower();
  await change();
  const capture = ['-object', `filter-dump,id=capture,netdev=net,maxlen=400,file=${join(box.folder, 'network.pcap')}`];
  box.powerOn([...uefiMachine(emulator, 'x86-64', box.disk, withSpare ? spare : undefined), ...capture]);
  return box.answers();
}

beforeAll(async () => {
  home = await startHome();
  box = await flashBox('card', 'wifi');
  spare = join(box.folder, 'spare.img');
  writeFileSync(spare, '');
  truncateSync(spare, 16e9);
});
afterAll(() => Promise.all([box?.close(), home?.close()]));

test('reads Imager’s files and Notepad’s, takes the secrets off the card, and says what is wrong', async () => {
  await restart({ withSpare: true }, async () => {
    await box.card.write(
      'user-data',
      '#cloud-config\nhostname: attic\ntimezone: Asia/Tokyo\nuser:\n  passwd: a-hashed-login\n',
    );
    await box.card.write(
      'network-config',
      'network:\n  wifis:\n    wlan0:\n      access-points:\n        "Home":\n          password: "wifi-secret"\n',
    );
    await box.card.write(
      'watchful.txt',
      Buffer.from('\uFEFFName = Café\r\nCODE: 7k3qd x92mb\r\nwifi country = Mars\r\n', 'utf16le'),
    );
  });
  await box.claim('7K3QD-X92MB');
  expect((await box.call('listCameras', {})).station).toMatchObject({ name: 'Café', timezone: 'Asia/Tokyo' });
  expect(await box.troubles()).toMatch(/"wifi country" is not a country/);
  expect(await box.card.list()).toEqual(expect.not.arrayContaining(['user-data', 'network-config']));
  expect(await box.card.read('watchful.txt')).toMatch(/^wifi = Home\r$/m);
  expect(await box.card.read('status.txt')).toContain('https://attic.local');
  const raw = bytesOf(box.disk, 33);
  for (const secret of ['wifi-secret', 'a-hashed-login', box.code, Buffer.from('7k3qd', 'utf16le')])
    expect(raw.includes(secret)).toBe(false);
});

test('joins the Wi-Fi, and announces its name', async () => {
  await eventually(() => expect(box.said()).toContain('The Wi-Fi is joined.'), 3);
  expect(readFileSync(join(box.folder, 'network.pcap')).includes('\x05attic\x05local\x00')).toBe(true);
});

test('moves pictures and clips to a disk', async () => {
  await box.restoreSightings();
  const picture = await box.call('getPicture', { moment: (await box.timeline()).moments[0].id });
  const { disks } = await box.describe();
  expect(disks).toEqual([{ id: 'nvme0n1:SPARE1', model: expect.any(String), bytes: 16e9, holdsClips: false }]);
  await expect(box.call('useClipsDisk', { disk: 'vda' })).rejects.toThrow(/not attached/);
  await box.call('useClipsDisk', { disk: disks[0].id });
  await eventually(async () => expect((await box.call('describeStorage', {})).totalBytes).toBeGreaterThan(15e9));
  expect((await box.describe()).disks).toMatchObject([{ holdsClips: true }]);
  expect(await box.call('getPicture', { moment: picture.moment })).toEqual(picture);
});

test('starts without that disk, and says so', async () => {
  await restart({ withSpare: false });
  expect(await box.troubles()).toMatch(/disk for clips is missing/);
  await box.call('addCamera', { name: 'Hall', source: home.camera, check: false });
  await box.watches();
});

test('a factory reset erases everything, and makes a new identity and code', async () => {
  const before = await box.home.status();
  const after = await restart({ withSpare: true }, () => box.card.write('watchful.txt', 'factory reset = YES'));
  expect(after.claimed).toBe(false);
  expect(after.station).not.toBe(before.station);
  await expect(box.call('listCameras', {})).rejects.toThrow(/Sign in/);
  await expect(box.claim('7K3QD-X92MB')).rejects.toThrow(/code/);
  await box.claim(/Code: (\S+)/.exec(await box.card.read('status.txt'))[1]);
  expect((await box.timeline()).moments).toEqual([]);
  expect((await box.describe()).disks).toMatchObject([{ holdsClips: false }]);
  expect(bytesOf(spare, 2).includes('watchful-clips')).toBe(false);
  expect(await box.card.read('watchful.txt')).not.toMatch(/reset = yes/i);
});
