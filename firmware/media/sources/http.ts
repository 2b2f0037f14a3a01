// MJPEG streams, and snapshots that are fetched again and again.
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WatchfulError } from '../../protocol/errors.ts';
import { LIMITS } from '../../protocol/limits.ts';
import type { Packet } from '../frame.ts';
import { stillPacket } from '../still.ts';
import type { Address } from './address.ts';
import { answerChallenge } from './http-login.ts';
import { JpegSplitter } from './jpeg-splitter.ts';
import { type Fault, type Packets, SourceError, type SourceOptions } from './source.ts';

const SNAPSHOT_EVERY_MS = 1000;
const MOST_REDIRECTS = 3;
const STATUS_FAULTS: Record<number, Fault> = { 401: 'denied', 403: 'denied', 404: 'path' };

/** Returns a way to fetch the address, which remembers how the camera wants to be signed in to. */
function requester({ url, login }: Address, signal: AbortSignal): () => Promise<IncomingMessage> {
  let [target, redirects] = [url, 0];
  let authorize: (() => string) | undefined;

  return async function request(challenged = false): Promise<IncomingMessage> {
    const { get } = target.protocol === 'https:' ? await import('node:https') : await import('node:http');
    const headers = authorize ? { authorization: authorize() } : {};
    // Small cameras end their header lines in all sorts of ways.
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      get(target, { headers, signal, insecureHTTPParser: true }, resolve).on('error', reject);
    });
    const { statusCode = 0, headersDistinct } = response;
    if (statusCode === 200) return response;
    response.destroy();
    if (statusCode === 401 && login && !challenged) {
      authorize = answerChallenge(headersDistinct['www-authenticate'] ?? [], { url: target, login });
      return await request(true);
    }
    // The owner named this host, and only it may be asked or told the password.
    const moved = response.headers.location && URL.parse(response.headers.location, target.href);
    if (moved && moved.hostname === url.hostname && redirects++ < MOST_REDIRECTS) {
      [target, authorize] = [moved, undefined];
      return await request();
    }
    throw new SourceError(STATUS_FAULTS[statusCode] ?? 'refused');
  };
}

async function* picturesIn(response: IncomingMessage): AsyncGenerator<Uint8Array> {
  const type = response.headers['content-type'] ?? '';
  if (/^(text|audio)\/|html|json|mpegurl|mp4/i.test(type)) throw new SourceError('notVideo');
  if (/^image\/png/i.test(type)) {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response) {
      size += chunk.length;
      if (size > LIMITS.mqttPacketBytes) throw new SourceError('notVideo');
      chunks.push(chunk);
    }
    return yield Buffer.concat(chunks);
  }
  const splitter = new JpegSplitter();
  for await (const chunk of response) yield* splitter.add(chunk);
}

export async function* httpPackets(address: Address, { clock, signal }: SourceOptions): Packets {
  const request = requester(address, signal);
  let last: Packet | undefined;
  let response: IncomingMessage | undefined;
  try {
    while (!signal.aborted) {
      const askedMs = clock();
      response = await request();
      for await (const picture of picturesIn(response)) {
        const packet = unlessBroken(picture, Math.max(clock(), (last?.atMs ?? 0) + 1));
        if (!packet) continue;
        last = packet;
        yield packet;
      }
      if (!last) throw new SourceError('notVideo');
      if (/^multipart/i.test(response.headers['content-type'] ?? '')) return;
      await sleep(Math.max(0, askedMs + SNAPSHOT_EVERY_MS - clock()), undefined, { signal });
    }
  } catch (error) {
    if (error instanceof WatchfulError) throw error;
    if (!signal.aborted) throw new SourceError(last ? 'ended' : connectionFault(error as NodeJS.ErrnoException));
  } finally {
    response?.destroy();
  }
}

function unlessBroken(picture: Uint8Array, atMs: number): Packet | undefined {
  try {
    return stillPacket(picture, atMs);
  } catch (error) {
    if (error instanceof WatchfulError && error.code === 'invalid') return undefined;
    throw error;
  }
}

function connectionFault({ code = '' }: NodeJS.ErrnoException): Fault {
  if (/CERT|SIGNATURE/.test(code)) return 'certificate';
  return code.startsWith('HPE_') ? 'notVideo' : 'unreachable';
}
