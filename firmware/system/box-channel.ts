// A channel is a folder on any web server. It needs no trust: RAUC checks the bundle's signature, and refuses old ones.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import isNewer from 'semver/functions/gt.js';
import validVersion from 'semver/functions/valid.js';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { Release } from './box-machine.ts';

const [ASK_MS, DOWNLOAD_MS] = [20_000, 2 * 3600_000];
const OFFER_BYTES = 64 * 1024;

export const Version = z
  .string()
  .refine((text) => validVersion(text) === text.split('+')[0], 'must be a version such as 1.2.0');

/** `BOARD.json` in the channel. `bundle` is an address, which may be relative. */
export const Offer = z.object({
  version: Version,
  bundle: z.string().min(1).max(500),
  bytes: z.number().int().min(1).max(LIMITS.updateBytes),
});
export type Offer = z.output<typeof Offer>;

async function* fetchUpTo(url: URL, mostBytes: number, timeoutMs: number): AsyncGenerator<Uint8Array> {
  const fail = (why: string) =>
    new WatchfulError('unavailable', `${url.host}${url.pathname} ${why}. Check the channel's address and the network.`);
  let received = 0;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
    if (!response.ok || !response.body) throw fail(`answered ${response.status}`);
    for await (const piece of response.body) {
      received += piece.length;
      if (received > mostBytes) throw fail('is larger than it should be');
      yield piece;
    }
  } catch (error) {
    throw error instanceof WatchfulError ? error : fail('could not be fetched');
  }
}

/** What the channel offers for this board, if that is newer than what is running. */
export async function newerOffer(address: string, { board, version }: Release): Promise<Offer | undefined> {
  const url = new URL(address);
  if (!url.pathname.endsWith('.json')) url.pathname = url.pathname.replace(/\/?$/, `/${board}.json`);
  const body = new Response(Buffer.concat(await Array.fromAsync(fetchUpTo(url, OFFER_BYTES, ASK_MS))));
  const offer = parseInput(Offer, await body.json().catch(() => undefined), `${url.host} is not an update channel`);
  return isNewer(offer.version, version) ? { ...offer, bundle: new URL(offer.bundle, url).href } : undefined;
}

export async function download({ bundle, bytes }: Offer, path: string, show: (percent: number) => void): Promise<void> {
  const file = createWriteStream(path);
  file.on('drain', () => show(Math.floor((100 * file.bytesWritten) / bytes)));
  await pipeline(fetchUpTo(new URL(bundle), bytes, DOWNLOAD_MS), file);
}
