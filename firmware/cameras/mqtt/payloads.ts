// Reads what cameras publish. Each function returns undefined for a payload that is not what its topic should carry.
import { isIPv4 } from 'node:net';
import { z } from 'zod';
import type { Pushed } from '../../protocol/observations.ts';

/** Anything but a picture is short. */
const TEXT_BYTES = 16 * 1024;

type Presence = Extract<Pushed, { type: 'presence' }>['state'];

const MOTION_WORDS = new Map<string, boolean>([
  ...['on', '1', 'true', 'motion_start', 'human_start', 'human', 'vehicle', 'animal'].map(
    (word) => [word, true] as const,
  ),
  ...['off', '0', 'false', 'motion_stop', 'human_stop'].map((word) => [word, false] as const),
]);

const PRESENCE_WORDS = new Map<string, Presence>([
  ['online', 'online'],
  ['offline', 'offline'],
  ['asleep', 'asleep'],
  ['sleeping', 'asleep'],
]);

const IMAGE_SIGNATURES = [Buffer.from([0xff, 0xd8, 0xff]), Buffer.from('\x89PNG', 'latin1')];
const START_CODE = Buffer.from([0, 0, 1]);
const NAL = { slice: 1, keySlice: 5 };

const TasmotaAddress = z.union([
  z.object({ Info2: z.object({ IPAddress: z.string() }) }).transform(({ Info2 }) => Info2.IPAddress),
  z.object({ IPAddress: z.string() }).transform(({ IPAddress }) => IPAddress),
  z.object({ ip: z.string() }).transform(({ ip }) => ip),
]);

function readText(payload: Buffer): string {
  return payload.length > TEXT_BYTES ? '' : payload.toString().trim();
}

export function readJson<Schema extends z.ZodType>(schema: Schema, payload: Buffer): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(readText(payload)));
  } catch {
    return undefined;
  }
}

/** `ownWords` gives the payload that this camera sends in place of each usual word. */
function readWord(payload: Buffer, ownWords: Record<string, string> = {}): string {
  const word = readText(payload).toLowerCase();
  return Object.entries(ownWords).find(([, own]) => own.trim().toLowerCase() === word)?.[0] ?? word;
}

export function readMotion(payload: Buffer, ownWords?: Record<string, string>): boolean | undefined {
  return MOTION_WORDS.get(readWord(payload, ownWords));
}

export function readPresence(payload: Buffer, ownWords?: Record<string, string>): Presence | undefined {
  return PRESENCE_WORDS.get(readWord(payload, ownWords));
}

/** A JPEG or PNG, raw or in base64. Builds of one firmware differ in which they send. */
export function readImage(payload: Buffer): Buffer | undefined {
  const isImage = (bytes: Buffer) => IMAGE_SIGNATURES.some((start) => start.equals(bytes.subarray(0, start.length)));
  if (isImage(payload)) return payload;
  const decoded = Buffer.from(payload.toString('latin1'), 'base64');
  return isImage(decoded) ? decoded : undefined;
}

/** One H.264 access unit in Annex B form. Its first slice says whether it is a keyframe. */
export function readVideo(data: Buffer): Extract<Pushed, { type: 'h264' }> | undefined {
  let at = data.indexOf(START_CODE);
  // Only a few parameter sets and notes come before the first slice.
  for (let units = 0; at >= 0 && units < 64; units++) {
    const type = (data[at + START_CODE.length] ?? 0) & 0x1f;
    if (type === NAL.slice || type === NAL.keySlice) return { type: 'h264', data, keyframe: type === NAL.keySlice };
    at = data.indexOf(START_CODE, at + START_CODE.length);
  }
  return undefined;
}

/** Only a network address will do: a file or a device would be one of the hub's. */
export function readAddress(payload: Buffer, streamAt?: string): string | undefined {
  if (streamAt) {
    const ip = readJson(TasmotaAddress, payload);
    return ip && isIPv4(ip) ? `http://${ip}${streamAt}` : undefined;
  }
  const url = URL.parse(readText(payload));
  const usable = url?.hostname && ['rtsp:', 'http:', 'https:'].includes(url.protocol) && url.href.length <= 2000;
  return usable ? url.href : undefined;
}
