import { createHash, randomBytes } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../test/support/scratch.ts';
import { watchful, watchfulJson } from '../test/support/watchful.ts';
import { CARD_BYTES, paddedCard, parseCard } from './card-text.ts';
import { checkDrive, removableDrives } from './drives.ts';
import { verifyImage } from './write.ts';

/** The card's file lies across two of the pieces in which an image is read. */
const CARD_AT = 2 ** 20 - 512;
const IMAGE = randomBytes(3 * 2 ** 20);
paddedCard('hub').copy(IMAGE, CARD_AT);
IMAGE.write('EFI PART', IMAGE.length - 512);

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  return { cwd };
}

describe('watchful flash', () => {
  test.each(['a.img', 'a.img.gz'])('writes %s with its settings, and prints the code', async (name) => {
    const here = folderWith({ [name]: name.endsWith('.gz') ? gzipSync(IMAGE) : IMAGE });
    const flags = [
      '--name',
      ' Maple  Street',
      '--timezone',
      'asia/tokyo',
      '--wifi',
      'Home ',
      '--cloud',
      'Cloud.example.org/app',
    ];
    const [result] = await watchfulJson(['flash', name, 'card', ...flags], {
      ...here,
      env: { WATCHFUL_WIFI_PASSWORD: '"quoted #1"' },
    });
    expect(result).toMatchObject({
      verified: true,
      app: 'https://maple-street.local',
      code: expect.stringMatching(/^\w{5}-\w{5}$/),
    });

    const [file, written] = [openSync(join(here.cwd, 'card'), 'r'), Buffer.alloc(IMAGE.length)];
    readSync(file, written);
    closeSync(file);
    expect(parseCard(`${written.subarray(CARD_AT, CARD_AT + CARD_BYTES)}`).values).toMatchObject({
      ...{ name: 'Maple Street', timezone: 'Asia/Tokyo', wifi: 'Home ', wifiPassword: '"quoted #1"' },
      ...{ cloud: 'https://cloud.example.org', code: result.code },
    });
    paddedCard('hub').copy(written, CARD_AT);
    expect(written.equals(IMAGE)).toBe(true);
  });

  const whole = { 'a.img.gz': gzipSync(IMAGE) };
  test.each([
    ['without being told to', whole, [], /Erase everything on .*card\? Add --yes/],
    ['from a download that was cut short', { 'a.img.gz': whole['a.img.gz'].subarray(0, 2e6) }, ['--yes'], /cut short/],
    ['from another system’s image', { 'a.img.gz': gzipSync(Buffer.alloc(4096)) }, ['--yes'], /not a Watchful image/],
    ['against the checksum', { ...whole, 'a.sha256': `${'0'.repeat(64)}  a.img.gz\r\n` }, ['--yes'], /does not match/],
    ['with a wrong setting', whole, ['--yes', '--timezone', 'Paris'], /"time zone" is not a time zone/],
    ['with a network and no password', whole, ['--yes', '--wifi', 'Home'], /--wifi-password/],
  ])('writes over nothing %s', async (_, files, flags, why) => {
    const here = folderWith({ ...files, card: 'precious' });
    expect(await watchful(['flash', 'a.img.gz', 'card', ...flags], here)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(why),
    });
    expect(readFileSync(join(here.cwd, 'card'), 'utf8')).toBe('precious');
  });

  test('refuses the image itself, and a folder', async () => {
    const here = folderWith(whole);
    expect((await watchful(['flash', 'a.img.gz', './a.img.gz', '--yes'], here)).stderr).toMatch(/the image itself/);
    expect((await watchful(['flash', 'a.img.gz', '.', '--yes'], here)).stderr).toMatch(/neither a drive nor a file/);
  });
});

test('a card that reads back wrongly is reported', async () => {
  const { cwd } = folderWith({ card: Buffer.from(IMAGE).fill(0, 3e6, 3e6 + 9) });
  const expected = createHash('sha256').update(IMAGE).digest('hex');
  await expect(verifyImage(IMAGE.length, expected, { path: join(cwd, 'card') }, () => {})).rejects.toThrow(
    /does not read back/,
  );
});

describe('drives', () => {
  const drive = (path, rest = {}) => ({ path, type: 'disk', size: 32e9, rm: true, mountpoints: [null], ...rest });
  const part = (path, mount, children = []) => drive(path, { type: 'part', mountpoints: [mount], children });
  const DRIVES = [
    drive('system', { children: [part('system1', null, [part('encrypted', '/')])] }),
    drive('internal', { rm: false }),
    drive('mounted', { children: [part('mounted1', '/media/card')] }),
    drive('small', { size: 2e9 }),
    drive('locked', { ro: true }),
    drive('empty', { size: 0 }),
    drive('card', { children: [part('card1', null)] }),
  ];

  test('only removable ones that are not the system’s are listed', () => {
    expect(removableDrives(DRIVES).map(({ path }) => path)).toEqual(['mounted', 'small', 'locked', 'card']);
    expect(checkDrive('card', DRIVES).path).toBe('card');
  });

  test.each([
    ['system', /own system/],
    ['encrypted', /own system/],
    ['mounted', /mounted at \/media\/card/],
    ['small', /only 2 GB/],
    ['locked', /read-only/],
    ['card1', /whole of it: card/],
  ])('%s is refused', (path, why) => expect(() => checkDrive(path, DRIVES)).toThrow(why));
});
