import { Temporal } from 'temporal-polyfill';
import { WatchfulError } from '../../firmware/protocol/errors.ts';

/** Reads a time that was given as an option. Without a zone of its own it is in the station's. */
export function parseTimeOption(option: string, typed: string, timeZone: string): number {
  const text = typed.trim().replace(/\s+UTC$/i, 'Z');
  const fail = (why: string): never => {
    throw new WatchfulError('invalid', `${option} "${typed}" ${why}.`);
  };
  let local: Temporal.PlainDateTime;
  try {
    if (/\d[T ]\d.*(Z|[+-]\d\d(:?\d\d)?)$/i.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
    local = Temporal.PlainDateTime.from(text);
  } catch {
    return fail('is not a time. Write it as 2026-10-26, 2026-10-26 16:30 or 2026-10-26T20:30:00Z');
  }
  try {
    return local.toZonedDateTime(timeZone, { disambiguation: 'reject' }).epochMilliseconds;
  } catch {
    return fail(`falls in a change of the clocks in ${timeZone}. Add its offset from UTC`);
  }
}
