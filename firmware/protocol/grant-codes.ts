// The codes that a person carries by hand: to claim a station, to pair it, to add a passkey, or to approve a node.

/** Crockford's base 32, which has no letter that can be taken for a digit. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_CHARACTERS = 10;
export const PLAIN_CODE = new RegExp(`^[${ALPHABET}]{${CODE_CHARACTERS}}$`);

export const WRONG_CODE = 'That code is wrong, was used, or has expired. Get a new one from the station.';

/** Such as `7KQ4M-X9TBD`: 50 random bits. */
export function newCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(CODE_CHARACTERS));
  return formatCode(Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join(''));
}

export function formatCode(plain: string): string {
  return `${plain.slice(0, 5)}-${plain.slice(5)}`;
}

/** One spelling for all the ways in which a code is typed. */
export function plainCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
}
