import { z } from 'zod';

/** Crockford's base 32, which has no two characters that look alike. */
export const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
export const CODE_LENGTH = 10;

/** A node's code as somebody typed it, brought to its plain form. */
export const JoinCode = z
  .string()
  .max(64)
  .overwrite((text) =>
    text
      .toUpperCase()
      .replace(/[\s\p{Pd}]/gu, '')
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1'),
  )
  .regex(new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`), 'is not ten letters and digits, such as 7K3QD-X92MB');

/** A code in its plain form. 32 divides 256, so every character is as likely as any other. */
export function newJoinCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(CODE_LENGTH));
  return Array.from(bytes, (byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join('');
}

export function formatCode(code: string): string {
  return `${code.slice(0, CODE_LENGTH / 2)}-${code.slice(CODE_LENGTH / 2)}`;
}
