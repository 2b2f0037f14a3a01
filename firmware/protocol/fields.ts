import { z } from 'zod';
import { LIMITS } from './limits.ts';

/** The owner's word for something, in any script. Spacing and Unicode form are made uniform. */
export const Name = z
  .string()
  .overwrite((text) => text.normalize('NFC').replace(/\s+/g, ' ').trim())
  .min(1, 'is empty')
  .max(LIMITS.nameCharacters, `is longer than ${LIMITS.nameCharacters} characters`)
  .regex(/^\P{Cc}*$/u, 'holds a control character');

let collator: Intl.Collator | undefined;

export function sameName(a: string, b: string): boolean {
  collator ??= new Intl.Collator('en', { sensitivity: 'accent' });
  return a === b || collator.compare(a, b) === 0;
}

export const Id = z.string().trim().min(1).max(128);

/** RFC 3339, which also allows lower-case letters and a space before the time. strftime writes offsets as +0100. */
export const Time = z
  .string()
  .overwrite((text) =>
    text
      .trim()
      .toUpperCase()
      .replace(' ', 'T')
      .replace(/(?<=\d[+-]\d\d)(?=\d\d$)/, ':'),
  )
  .check(z.iso.datetime({ offset: true, error: 'is not a time with its zone, such as 2026-10-26T04:00:00Z' }));

export function formatTime(ms: number): string {
  return new Date(ms).toISOString().replace('.000Z', 'Z');
}

export const TimeZone = z
  .string()
  .trim()
  .transform((timeZone, context) => {
    try {
      const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
      return sameName(known, timeZone) ? known : timeZone;
    } catch {
      context.addIssue('is not a time zone, such as America/New_York');
      return z.NEVER;
    }
  });

const Fraction = z.number().min(0).max(1);

/** Places in a picture are fractions of its width and height, from the top left. */
export const Point = z.object({ x: Fraction, y: Fraction });
export type Point = z.output<typeof Point>;

export const Box = Point.extend({ width: Fraction, height: Fraction });
export type Box = z.output<typeof Box>;

export const Polygon = z.array(Point).min(3).max(64);
export type Polygon = z.output<typeof Polygon>;

export const Bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'is not binary data');
export const Nothing = z.object({});
