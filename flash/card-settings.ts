// What can be set on a card, whether by `watchful flash`, by Raspberry Pi Imager or in a text editor.
import { z } from 'zod';
import { Name, TimeZone } from '../firmware/protocol/fields.ts';
import { formatCode } from '../firmware/protocol/grant-codes.ts';
import { JoinCode } from '../firmware/protocol/node-code.ts';
import { ChannelAddress } from '../firmware/protocol/requests-box.ts';

export const OPEN_NETWORK = 'none';

const withScheme = (text: string): string => (text.includes('://') ? text : `https://${text}`);
const Text = z.string().regex(/^\P{Cc}*$/u, 'holds a control character');
const Word = Text.overwrite((text) => text.trim().toLowerCase());

function isCountry(code: string): boolean {
  return /^[A-Z]{2}$/.test(code) && !!new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(code);
}

export interface Setting {
  label: string;
  /** What else people call it, without spaces or dashes. */
  aliases: string[];
  help: string;
  schema: z.ZodType<string, string>;
  /** It is taken off the card once it has been read, so a blank means no change. */
  passing?: boolean;
  hubOnly?: boolean;
}

export const SETTINGS = {
  name: { label: 'name', aliases: ['station', 'stationname'], help: 'Such as Maple Street, or Porch.', schema: Name },
  hostname: {
    label: 'host name',
    aliases: ['host'],
    help: 'The box is found at this name, followed by .local.',
    schema: Word.overwrite((text) => text.replace(/\.local$/, '')).regex(
      /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
      'may hold only the letters a to z, digits and dashes',
    ),
  },
  timezone: {
    label: 'time zone',
    aliases: ['tz'],
    help: 'Such as America/New_York.',
    schema: Text.overwrite((text) =>
      text
        .trim()
        .replace(/ *\/ */g, '/')
        .replace(/ +/g, '_'),
    ).pipe(TimeZone),
    hubOnly: true,
  },
  wifi: {
    label: 'wifi',
    aliases: ['ssid', 'wifissid', 'wifiname', 'wifinetwork'],
    help: 'The name of the Wi-Fi network. Leave it blank to use only a cable.',
    schema: Text.refine((text) => Buffer.byteLength(text) <= 32, 'is longer than a network’s name can be (32 bytes)'),
  },
  wifiPassword: {
    label: 'wifi password',
    aliases: ['password', 'psk', 'wifikey', 'wifipass', 'wifipassphrase'],
    help: `It is saved and taken off this line at the next start. For an open network, write ${OPEN_NETWORK}.`,
    schema: Text.overwrite((text) => (text.toLowerCase() === OPEN_NETWORK ? OPEN_NETWORK : text)).refine(
      (text) =>
        text === OPEN_NETWORK || isWifiKey(text) || (Buffer.byteLength(text) >= 8 && Buffer.byteLength(text) <= 63),
      'is not 8 to 63 characters long',
    ),
    passing: true,
  },
  wifiCountry: {
    label: 'wifi country',
    aliases: ['country'],
    help: 'Two letters, such as US or GB. They decide which channels may be used.',
    schema: Text.overwrite((text) => text.trim().toUpperCase().replace(/^UK$/, 'GB')).refine(
      isCountry,
      'is not a country’s two letters, such as US or GB',
    ),
  },
  cloud: {
    label: 'cloud',
    aliases: ['cloudaddress', 'cloudurl'],
    help: 'Such as https://cloud.example.org. Leave it blank to use the hub at home only.',
    schema: Word.overwrite(withScheme)
      .check(z.url({ protocol: /^https$/, error: 'is not an https address, such as https://cloud.example.org' }))
      .transform((address) => new URL(address).origin),
    hubOnly: true,
  },
  updates: {
    label: 'updates',
    aliases: ['channel', 'updatechannel'],
    help: 'The address of an update channel. What it offers is installed without asking.',
    schema: Text.trim().overwrite(withScheme).pipe(ChannelAddress),
  },
  code: {
    label: 'code',
    aliases: ['claimcode', 'joincode'],
    help: 'Ten letters and digits (no U) that you will type to prove that the box is yours. Without it, see status.txt.',
    schema: JoinCode.transform(formatCode),
    passing: true,
  },
  factoryReset: {
    label: 'factory reset',
    aliases: ['reset'],
    help: 'Write yes to erase the history, pictures, clips, keys and settings at the next start.',
    schema: Word.overwrite((text) => text.replace(/^true$/, 'yes').replace(/^false$/, 'no')).regex(
      /^(yes|no)$/,
      'is neither yes nor no',
    ),
    passing: true,
  },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** A blank is a setting that was cleared. */
export type CardValues = Partial<Record<SettingName, string>>;

export interface CardFault {
  /** Names the setting and never its value, which may be a secret. */
  text: string;
  setting?: SettingName;
  /** What was typed: a setting's value, or else the whole line. */
  typed?: string;
}

export interface Card {
  values: CardValues;
  faults: CardFault[];
}

/** Imager writes the key that a password stands for, in place of the password. */
export function isWifiKey(text: string): boolean {
  return /^[0-9a-f]{64}$/i.test(text);
}

/** Puts what was typed for one setting into the card's values, or else into its faults. */
export function enter(card: Card, setting: SettingName, typed: string): void {
  const { label, schema }: Setting = SETTINGS[setting];
  const earlier = card.values[setting];
  const fail = (why: string): void => void card.faults.push({ text: `"${label}" ${why}.`, setting, typed });
  if (typed.trim() === '') card.values[setting] ??= '';
  else if (typed.includes('\uFFFD'))
    fail('has a letter that could not be read. Type it again, and save the file as UTF-8');
  else {
    const { data, error } = schema.safeParse(typed);
    if (error) fail(`${error.issues[0]?.message}`);
    else if (earlier && earlier !== data) fail('is given twice. Keep one');
    else card.values[setting] = data;
  }
}
