import { WatchfulError } from '../protocol/errors.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';

const ESC = '\x1b';
const FUNCTION_KEYS = 'OP OQ OR OS [15~ [17~ [18~ [19~ [20~ [21~ [23~ [24~'.split(' ');

/** What an xterm sends. */
const NAMED = new Map([
  ...Object.entries({ enter: '\r', return: '\r', tab: '\t', space: ' ', backspace: '\x7f', escape: ESC, esc: ESC }),
  ...Object.entries({
    ...{ up: '[A', down: '[B', right: '[C', left: '[D', home: '[H', end: '[F', 'shift:tab': '[Z' },
    ...{ insert: '[2~', delete: '[3~', pageup: '[5~', pagedown: '[6~' },
    ...Object.fromEntries(FUNCTION_KEYS.map((code, index) => [`f${index + 1}`, code])),
  }).map(([name, code]) => [name, ESC + code] as const),
]);

function codeOf(key: string): string {
  const text = /^\s*text:(.*)$/is.exec(key)?.[1];
  // A terminal takes CR LF for two lines.
  if (text !== undefined) return text.replace(/\r?\n/g, '\r');
  const name = key.trim().toLowerCase();
  const [, modifier, letter = ''] = /^(ctrl|alt)[:+-]([a-z[\\\]^_@])$/.exec(name) ?? [];
  if (modifier) return modifier === 'alt' ? ESC + letter : String.fromCharCode(letter.charCodeAt(0) & 0x1f);
  const code = NAMED.get(name);
  if (code) return code;
  throw new WatchfulError(
    'invalid',
    'One of the keys is unknown, so none was sent. Put "text:" before text to type. The others are ctrl:a to ctrl:z, ' +
      `alt:a to alt:z, ${[...NAMED.keys()].join(', ')}.`,
  );
}

/** The bytes that these keys type. An error quotes none of them, since it is logged and they may be a password. */
export function bytesOfKeys(keys: readonly string[]): Buffer {
  const bytes = Buffer.from(keys.map(codeOf).join(''));
  if (bytes.length <= TERMINAL.typedBytes) return bytes;
  throw new WatchfulError('limit', `One call types at most ${TERMINAL.typedBytes} bytes. Send it in parts.`);
}
