import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../test/support/scratch.ts';
import { applyCard, readCard, tidyCard } from './card.ts';
import { enter, SETTING_NAMES, SETTINGS } from './card-settings.ts';
import { formatCard, paddedCard, parseCard } from './card-text.ts';
import { hostNameOf } from './host-name.ts';
import { wifiConfiguration } from './wifi.ts';

const SEEDED = { seed: 8, numRuns: 300 };
const KEY = 'ab'.repeat(32);

/** One start of a box: returns its settings, and the card as it leaves it. */
function start(files, saved = {}, folder = scratchFolder()) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const card = readCard(folder);
  const settings = applyCard(saved, card);
  const wrote = tidyCard(folder, 'hub', card, settings);
  const left = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  return { settings, wrote, folder, left: left.join('\n'), faults: card.faults.map(({ text }) => text).join('\n') };
}

describe('watchful.txt', () => {
  const TEXT = 'name = Café\nwifi = Home #2\nwifi password = p=ss: #word\ntime zone = America/New_York\n';
  const WANTED = { name: 'Café', wifi: 'Home #2', wifiPassword: 'p=ss: #word', timezone: 'America/New_York' };

  test.each([
    ['as it is', TEXT],
    ['with a byte order mark and Windows line ends', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['as Notepad’s "Unicode"', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    [
      'with other spellings',
      ' NAME:Café\rWi-Fi=“Home #2”\rWIFI_PASSWORD\t=\t"p=ss: #word" \rTimezone = america/new york',
    ],
    ['with no-break spaces', TEXT.replaceAll(' ', '\u00A0')],
    ['below the blank form', `${paddedCard('hub')}\n${TEXT}`],
  ])('is read %s', (_, text) => {
    const { settings, faults, left } = start({ 'watchful.txt': text });
    expect(faults).toBe('');
    expect(settings).toMatchObject(WANTED);
    expect(left).not.toContain('#word');
  });

  test('keeps the saved password, and is not written again', () => {
    const first = start({ 'watchful.txt': `${TEXT}code = 7k3qd x92mb` });
    const second = start({}, first.settings, first.folder);
    expect(second.settings).toMatchObject({ ...WANTED, code: '7K3QD-X92MB' });
    expect([first.wrote, second.wrote]).toEqual([true, false]);
    expect(second.left).not.toMatch(/X92MB/i);
  });

  test('clears what is left blank, and is made again if it is deleted', () => {
    expect(start({ 'watchful.txt': 'wifi =' }, WANTED).settings).toMatchObject({
      name: 'Café',
      wifi: '',
      wifiPassword: undefined,
    });
    expect(start({}, WANTED).left).toContain('wifi = Home #2');
  });

  test.each([
    ['time zone = EST Mars', /"time zone" is not a time zone/],
    ['wifi password = short', /"wifi password" is not 8 to 63/],
    ['wifi = Next door', /"wifi" needs its password/],
    ['cloud = http://cloud.example.org', /"cloud" is not an https address/],
    ['factory reset = maybe', /neither yes nor no/],
    ['wifi pasword = my secret words', /does not begin with a setting/],
  ])('leaves "%s" on the card, says why, and changes nothing', (line, why) => {
    const first = start({ 'watchful.txt': line }, WANTED);
    const second = start({}, first.settings, first.folder);
    for (const { settings, faults, left } of [first, second]) {
      expect(settings).toMatchObject(WANTED);
      expect(faults).toMatch(why);
      expect(faults).not.toContain(line.split('= ')[1]);
      expect(left).toContain(line);
    }
  });

  test('asks again for a letter that was saved in an old encoding', () => {
    expect(start({ 'watchful.txt': Buffer.from('name = Café', 'latin1') }).faults).toMatch(/"name" .* UTF-8/);
  });

  test.each([['x'.repeat(70_000)], ['{\\rtf1 name = A}'], ['\0\0\0']])(
    'leaves alone a file that is not plain text',
    (text) => {
      expect(start({ 'watchful.txt': text }, WANTED)).toMatchObject({
        settings: WANTED,
        left: text,
        faults: expect.stringMatching(/plain text/),
      });
    },
  );

  test('a factory reset is asked for once', () => {
    const { folder } = start({ 'watchful.txt': 'Factory-Reset: True' });
    expect(parseCard('Factory-Reset: True').values.factoryReset).toBe('yes');
    expect(readCard(folder).values.factoryReset).toBe('');
  });

  const awkward = fc.string({ unit: fc.constantFrom(...'ab1 #=:"\'“”\\é\t\u00A0$'), maxLength: 14 });

  test('gives back whatever flash accepted', async () => {
    const roundTrip = (name, wifi, wifiPassword) => {
      const card = { values: {}, faults: [] };
      for (const [setting, typed] of Object.entries({ name, wifi, wifiPassword })) enter(card, setting, typed);
      expect(parseCard(`${paddedCard('hub', card.values)}`)).toMatchObject({ values: card.values, faults: [] });
    };
    await fc.assert(fc.property(awkward, awkward, awkward, roundTrip), SEEDED);
  });

  test('any text is read without a crash, and settles once it is written back', async () => {
    const label = fc.constantFrom(
      ...SETTING_NAMES.map((name) => `${SETTINGS[name].label} = `),
      '',
      '# ',
      'constructor=',
    );
    const value = fc.oneof(
      awkward,
      fc.string({ unit: 'binary' }),
      fc.constantFrom('UTC', 'yes', 'gb', 'a.org', 'constructor', '__proto__'),
    );
    const settles = (lines) => {
      const once = formatCard('hub', parseCard(lines.map((line) => line.join('')).join('\n')));
      expect(formatCard('hub', parseCard(once))).toBe(once);
    };
    await fc.assert(fc.property(fc.array(fc.tuple(label, value)), settles), SEEDED);
  });
});

test('no bytes in any of the card’s files stop a start, or lose what was saved', async () => {
  const saved = { wifi: 'Home', wifiPassword: 'the old words', code: '7K3QD-X92MB' };
  const name = fc.constantFrom('watchful.txt', 'user-data', 'network-config', 'firstrun.sh', 'cmdline.txt');
  const mark = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [...Buffer.from('name = ')]);
  const folder = scratchFolder();
  const starts = (name, mark, bytes) => {
    const { settings } = start({ [name]: Buffer.from([...mark, ...bytes]) }, saved, mkdtempSync(join(folder, 'card')));
    expect(settings).toMatchObject(saved);
  };
  await fc.assert(fc.property(name, mark, fc.uint8Array({ maxLength: 200 }), starts), { ...SEEDED, numRuns: 150 });
});

describe('Raspberry Pi Imager', () => {
  const FILES = {
    'watchful.txt': paddedCard('hub'),
    'meta-data': 'instance-id: one\n',
    'user-data': '#cloud-config\nhostname: Attic\ntimezone: Europe/London\nusers:\n- name: pi\n  passwd: $y$login\n',
  };
  const network = (point) =>
    `network:\n  version: 2\n  wifis:\n    wlan0:\n      regulatory-domain: "GB"\n      access-points:\n        "It's \\"ours\\"":${point}\n`;
  const WANTED = { hostname: 'attic', timezone: 'Europe/London', wifi: `It's "ours"`, wifiCountry: 'GB' };

  test.each([
    [`\n          password: "${KEY}"`, KEY],
    ['\n          auth:\n            key-management: psk\n            password: 00123456', '00123456'],
    [' {}', 'none'],
  ])('cloud-init’s files are read and removed', (point, wifiPassword) => {
    const { settings, folder, left } = start({ ...FILES, 'network-config': network(point) });
    expect(settings).toMatchObject({ ...WANTED, wifiPassword });
    expect(readdirSync(folder)).toEqual(['watchful.txt']);
    expect(left).not.toMatch(/login|abab|00123456/);
    expect(start({}, settings, folder).settings).toMatchObject({ ...WANTED, wifiPassword });
  });

  test.each(['\r\n', '\r'])('they are read with %j at the ends of their lines', (end) => {
    const files = { 'user-data': FILES['user-data'], 'network-config': network(`\n          password: "${KEY}"`) };
    const saved = Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', end)]);
    expect(start(Object.fromEntries(saved)).settings).toMatchObject({ ...WANTED, wifiPassword: KEY });
  });

  test('a fault in one is named by its line', () => {
    expect(start({ 'network-config': network('\n\t\tpassword: a: b') }).faults).toMatch(/malformed in line 8\./);
  });

  test('version 1’s script is read, and not run', () => {
    const custom = '   /usr/lib/raspberrypi-sys-mods/imager_custom';
    const script = `#!/bin/bash\n${custom} set_hostname attic\n${custom} set_wlan  -h 'It'"'"'s "ours"' '${KEY}' 'GB'\n${custom} set_timezone 'Europe/London'\n`;
    const { settings, folder } = start({ 'firstrun.sh': script, 'cmdline.txt': '\n' });
    expect(settings).toMatchObject({ ...WANTED, wifiPassword: KEY });
    expect(readdirSync(folder)).toEqual(['cmdline.txt', 'watchful.txt']);
  });

  test('what was typed in watchful.txt comes first', () => {
    const typed = { 'watchful.txt': 'wifi = Other\nwifi password = other words' };
    const { settings } = start({ ...FILES, ...typed, 'network-config': network(`\n          password: ${KEY}`) });
    expect(settings).toMatchObject({ hostname: 'attic', wifi: 'Other', wifiPassword: 'other words' });
  });

  test('a damaged file is reported and kept, whatever is in it', async () => {
    const folder = scratchFolder();
    const whole = network(`\n          password: ${KEY}`);
    const survives = (at, text) => {
      const { faults } = start({ 'network-config': whole.slice(0, at) + text + whole.slice(at + 3) }, {}, folder);
      expect(existsSync(join(folder, 'network-config'))).toBe(faults.includes('malformed'));
      expect(faults).not.toContain('abab');
    };
    await fc.assert(fc.property(fc.nat(whole.length), fc.string({ maxLength: 4 }), survives), {
      ...SEEDED,
      numRuns: 60,
    });
  });
});

test('Wi-Fi text cannot be taken for syntax, and the key is the standard’s', () => {
  expect(wifiConfiguration({ wifi: 'IEEE', wifiPassword: 'password' })).toContain(
    'psk=f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e',
  );
  expect(wifiConfiguration({ wifi: '"}#', wifiPassword: '"}# network={' })).not.toMatch(/["#]/);
  expect(wifiConfiguration({ wifi: 'Open', wifiPassword: 'none' })).toContain('key_mgmt=NONE');
});

test('the host name follows the name', () => {
  const names = ['Zoë’s Café #2', '家', undefined].map((name) => hostNameOf('hub', { name }));
  expect(names).toEqual(['zoes-cafe-2', 'watchful', 'watchful']);
});
