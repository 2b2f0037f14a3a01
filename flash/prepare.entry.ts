// Runs on the box, as root, at every start: mounts the storage, reads the card, and leaves in /run/watchful
// what the other units need. Nothing that is wrong with the card may keep the box from starting.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { newCode } from '../firmware/protocol/grant-codes.ts';
import { Machine } from '../firmware/system/box-machine.ts';
import { applyCard, blankFreeSpace, readCard, tidyCard, update } from './card.ts';
import type { CardValues } from './card-settings.ts';
import { CARD_FILE } from './card-text.ts';
import { hostNameOf } from './host-name.ts';
import { wifiConfiguration } from './wifi.ts';

const [SETUP, SAVED, RUN] = ['/setup', '/data/system/card.json', '/run/watchful'];

interface Saved {
  format: 1;
  settings: CardValues;
  /** The code that the box made for itself, which the owner can learn only from it. */
  madeCode?: string;
}

const machine = Machine.find() as Machine;
const { program, version } = machine.release;
const storage = (job: string) => execFileSync('/usr/lib/watchful/storage', [job], { stdio: 'inherit' });

function attempt<Result>(what: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    console.error(`${what} failed: ${(error as NodeJS.ErrnoException).code ?? (error as Error).name}`);
    return undefined;
  }
}

function report(lines: string[]): void {
  const text = [`Watchful ${version}`, ...lines, ''].join('\r\n');
  console.log(text);
  attempt('Writing to the screen', () => writeFileSync('/dev/tty0', text));
  attempt('Writing status.txt', () => update(`${SETUP}/status.txt`, text));
}

function handOver(settings: CardValues, troubles: string[]): void {
  for (const name of ['name', 'timezone', 'cloud', 'updates'] as const)
    writeFileSync(`${RUN}/${name}`, settings[name] ?? '');
  writeFileSync(`${RUN}/troubles`, troubles.map((text) => `${text}\n`).join(''));
  writeFileSync(`${RUN}/code`, settings.code ?? '', { mode: 0o640 });
  chownSync(`${RUN}/code`, 0, statSync('/data/watchful').gid);
  const wifi = wifiConfiguration(settings);
  if (wifi) writeFileSync(`${RUN}/wifi.conf`, wifi, { mode: 0o600 });
  if (existsSync(`${SETUP}/ca.pem`))
    attempt('Reading ca.pem', () => writeFileSync(`${RUN}/ca.pem`, readFileSync(`${SETUP}/ca.pem`)));
  writeFileSync('/proc/sys/kernel/hostname', hostNameOf(program, settings));
}

attempt('Mounting the card', () => storage('setup'));
const card = readCard(SETUP);
try {
  // A card that cannot be written would keep the request, and have the box erased at every start.
  if (card.values.factoryReset === 'yes') update(`${SETUP}/status.txt`, 'The box is being erased.');
  if (card.values.factoryReset === 'yes' || machine.read('proc/cmdline').includes('watchful.reset')) storage('reset');
  storage('data');
} catch {
  report([
    'The storage could not be set up. The card must hold 4 GB or more. If it does, try a factory reset, or another card.',
  ]);
  process.exit(1);
}

const before: Saved = attempt('Reading the saved settings', () => JSON.parse(machine.read(SAVED) || '{}')) ?? {};
const settings = applyCard(before.settings ?? {}, card);
const madeCode = settings.code ? before.madeCode : newCode();
settings.code ||= madeCode;
const saved = JSON.stringify({ format: 1, settings, madeCode } satisfies Saved);
if (saved !== machine.read(SAVED)) writeFileAtomic.sync(SAVED, saved, { mode: 0o600 });
// What is taken off the card must be safe elsewhere first.
execFileSync('sync', ['/data/system']);

const troubles = [...new Set(card.faults.map(({ text }) => `In ${CARD_FILE} on the card: ${text}`))];
handOver(settings, troubles);
attempt('Tidying the card', () => tidyCard(SETUP, program, card, settings) && blankFreeSpace(SETUP));
const code = settings.code === madeCode ? madeCode : `the one that you were given, or set in ${CARD_FILE}`;
report([
  program === 'hub'
    ? `Open https://${hostNameOf(program, settings)}.local in a browser.`
    : 'Approve this camera in the hub’s app.',
  `Code: ${code}`,
  ...troubles,
]);
attempt('Unmounting the card', () => execFileSync('umount', [SETUP]));
