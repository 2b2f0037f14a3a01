// watchful.txt: one `setting = value` a line. A value runs to the end of its line, so a password may hold # or =.
import type { Release } from '../firmware/system/box-machine.ts';
import { type Card, enter, SETTING_NAMES, SETTINGS, type Setting, type SettingName } from './card-settings.ts';

export const CARD_FILE = 'watchful.txt';

/** The image's file is padded to this, so that `flash` can put another in its place without knowing FAT. */
export const CARD_BYTES = 4096;

export const FIRST_LINES = {
  hub: '# Settings of this Watchful hub.',
  'camera-node': '# Settings of this Watchful camera node.',
};

const QUOTED = /^(?:"(.*)"|'(.*)'|“(.*)”|‘(.*)’)$/s;
const plain = (label: string): string => label.toLowerCase().replace(/[\s_\p{Pd}]/gu, '');

/** Text that was pasted from a mail or a web page has spaces that only look like ordinary ones. */
const withPlainSpaces = (text: string): string => text.replaceAll('\u00A0', ' ');

const NAMES = new Map<string, SettingName>(
  SETTING_NAMES.flatMap((name) =>
    [SETTINGS[name].label, ...SETTINGS[name].aliases].map((label) => [plain(label), name]),
  ),
);

export function parseCard(text: string): Card {
  const card: Card = { values: {}, faults: [] };
  for (const line of text.split(/[\r\n]+/).map((line) => line.trim())) {
    if (line === '' || line.startsWith('#')) continue;
    const at = line.search(/[=:]/);
    const setting = at > 0 && NAMES.get(plain(line.slice(0, at)));
    const value = line.slice(at + 1).trim();
    if (setting) enter(card, setting, QUOTED.exec(value)?.slice(1).join('') ?? withPlainSpaces(value));
    else
      card.faults.push({
        text: 'A line does not begin with a setting’s name and "=". It is marked at the end.',
        typed: line,
      });
  }
  return card;
}

const quoted = (value: string): string =>
  value !== withPlainSpaces(value.trim()) || QUOTED.test(value) ? `"${value}"` : value;

/** What could not be used stays as it was typed, under a line that says why. */
export function formatCard(program: Release['program'], { values, faults }: Card): string {
  const lines = [FIRST_LINES[program], '# Change them in any text editor. They are read at every start.'];
  for (const name of SETTING_NAMES) {
    const { label, help, hubOnly }: Setting = SETTINGS[name];
    const own = faults.filter(({ setting }) => setting === name);
    if (hubOnly && program !== 'hub' && own.length === 0) continue;
    lines.push('', `# ${help}`);
    if (own.length === 0 || values[name]) lines.push(`${label} = ${quoted(values[name] ?? '')}`);
    for (const { text, typed = '' } of own) lines.push(`# NOT USED: ${text}`, `${label} = ${quoted(typed)}`);
  }
  for (const { setting, typed } of faults)
    if (!setting && typed) lines.push('', '# NOT USED: this is no setting.', typed);
  return `${lines.join('\r\n')}\r\n`;
}

export function paddedCard(program: Release['program'], values: Card['values'] = {}): Buffer {
  const bytes = Buffer.alloc(CARD_BYTES, ' ');
  bytes.write(formatCard(program, { values, faults: [] }));
  return bytes;
}
