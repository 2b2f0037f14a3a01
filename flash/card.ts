// Reads the partition that the owner can see, and takes the secrets off it.
import { existsSync, readFileSync, renameSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { YAMLError } from 'yaml';
import type { Release } from '../firmware/system/box-machine.ts';
import { IMAGER_FILES } from './card-imager.ts';
import { type Card, type CardValues, enter, SETTING_NAMES, SETTINGS } from './card-settings.ts';
import { CARD_FILE, formatCard, parseCard } from './card-text.ts';

const MOST_BYTES = 64 * 1024;

export interface ReadCard extends Card {
  /** Imager's files that have been read. */
  spent: string[];
  /** watchful.txt itself could not be read, and must be left as it is. */
  unreadable: boolean;
}

function readText(path: string): string {
  if (statSync(path).size > MOST_BYTES) throw new Error('too large');
  return legacyHookDecode(readFileSync(path)).replace(/\r\n?/g, '\n');
}

/** What watchful.txt says, with its blanks filled from Imager's files. */
export function readCard(folder: string): ReadCard {
  const card: ReadCard = { values: {}, faults: [], spent: [], unreadable: false };
  try {
    if (existsSync(join(folder, CARD_FILE))) {
      const text = readText(join(folder, CARD_FILE));
      if (/\0|^\{\\rtf/.test(text)) throw new Error('not plain text');
      Object.assign(card, parseCard(text));
    }
  } catch {
    card.unreadable = true;
    card.faults.push({ text: 'The file is not plain text of under 64 KB. Delete it, and a new one is made.' });
  }
  for (const [name, read] of Object.entries(IMAGER_FILES).filter(([name]) => existsSync(join(folder, name)))) {
    try {
      const found = read(readText(join(folder, name)));
      // A password belongs to its network.
      if (card.values.wifi && card.values.wifi !== found.wifi) found.wifiPassword = undefined;
      for (const setting of SETTING_NAMES)
        if (found[setting] && !card.values[setting]) enter(card, setting, found[setting]);
      if (Object.values(found).some(Boolean) || name !== 'cmdline.txt') card.spent.push(name);
    } catch (error) {
      // Only the place: the parser's own message quotes the line, which may hold a password.
      const where = error instanceof YAMLError && error.linePos ? ` in line ${error.linePos[0].line}` : '';
      const remedy = 'Mend it, or delete it and fill in this one';
      card.faults.push({ text: `Raspberry Pi Imager’s file ${name} is malformed${where}. ${remedy}.` });
    }
  }
  return card;
}

const isPassing = (name: keyof CardValues): boolean => 'passing' in SETTINGS[name];

/** The settings to use from now on. A setting with a fault stays as it was, and the card gains the faults found here. */
export function applyCard(saved: CardValues, { values, faults }: Card): CardValues {
  const faulty = (name: keyof CardValues) => faults.some(({ setting }) => setting === name);
  const refuse = (setting: 'wifi' | 'wifiPassword', text: string): void => {
    if (values[setting]) faults.push({ text, setting, typed: values[setting] });
    delete values[setting];
  };
  if (faulty('wifi') || (values.wifiPassword && !(values.wifi ?? saved.wifi))) {
    refuse('wifiPassword', '"wifi password" has no network. Fill in "wifi".');
  }
  if (!values.wifiPassword && values.wifi !== saved.wifi && values.wifi) {
    refuse('wifi', '"wifi" needs its password. Fill in "wifi password".');
  }
  const given = SETTING_NAMES.filter(
    (name) => values[name] || (values[name] === '' && !isPassing(name) && !faulty(name)),
  );
  const settings = { ...saved, ...Object.fromEntries(given.map((name) => [name, values[name]])) };
  return { ...settings, wifiPassword: settings.wifi ? settings.wifiPassword : undefined, factoryReset: undefined };
}

/** Writes a file unless it is so already, which spares the card. Returns whether it wrote. */
export function update(path: string, text: string): boolean {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(text))) return false;
  writeFileSync(`${path}.new`, text, { flush: true });
  renameSync(`${path}.new`, path);
  return true;
}

/** Writes the settings back without their secrets. Returns whether any may still lie in the free space. */
export function tidyCard(folder: string, program: Release['program'], card: ReadCard, settings: CardValues): boolean {
  const faulty = new Set(card.faults.map(({ setting }) => setting));
  const lasting = SETTING_NAMES.filter((name) => !isPassing(name));
  const values = Object.fromEntries(lasting.map((name) => [name, (faulty.has(name) ? card.values : settings)[name]]));
  const changed =
    !card.unreadable && update(join(folder, CARD_FILE), formatCard(program, { values, faults: card.faults }));
  for (const name of card.spent) rmSync(join(folder, name));
  return changed || card.spent.length > 0;
}

/** FAT leaves a deleted file's bytes where they were, and so does every editor that saved the file before. */
export function blankFreeSpace(folder: string): void {
  const { bavail, bsize } = statfsSync(folder);
  const path = join(folder, 'blank.tmp');
  writeFileSync(path, Buffer.alloc(bavail * bsize), { flush: true });
  rmSync(path);
}
