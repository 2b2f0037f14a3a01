// A value as bytes: the length of its JSON, the JSON, then the binary data that it holds, untouched.
// MessagePack's decoder allocates whatever an array's header claims, so a few hostile kilobytes could take gigabytes.
import { WatchfulError } from './errors.ts';

const HEAD_BYTES = 4;
const JSON_MIB = 8;
const JSON_BYTES = JSON_MIB * 1024 * 1024;

/** A copy in which each byte array is replaced by its place among the `attachments`. */
function detach(value: unknown, attachments: Uint8Array[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => detach(item, attachments));
  if (value instanceof Uint8Array) {
    const start = attachments.reduce((sum, bytes) => sum + bytes.length, 0);
    attachments.push(value);
    return { $bytes: [start, start + value.length] };
  }
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = detach(copy[key], attachments);
  return copy;
}

export function pack(value: object): Buffer {
  const attachments: Uint8Array[] = [];
  const json = Buffer.from(JSON.stringify(detach(value, attachments)));
  if (json.length > JSON_BYTES) throw new WatchfulError('limit', `That is over ${JSON_MIB} MiB of text. Ask for less.`);
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  head.writeUInt32BE(json.length);
  return Buffer.concat([head, json, ...attachments]);
}

/** Throws on bytes that `pack` cannot have made. */
export function unpack(packed: Buffer): unknown {
  const jsonBytes = packed.readUInt32BE();
  if (jsonBytes > Math.min(JSON_BYTES, packed.length - HEAD_BYTES)) throw new RangeError('The length is wrong.');
  const json = packed.toString('utf8', HEAD_BYTES, HEAD_BYTES + jsonBytes);
  // A reviver slows parsing several times over, and most values need none.
  if (!json.includes('"$bytes"')) return JSON.parse(json);
  const attached = packed.subarray(HEAD_BYTES + jsonBytes);
  return JSON.parse(json, (_, value) => (value?.$bytes ? attached.subarray(value.$bytes[0], value.$bytes[1]) : value));
}
