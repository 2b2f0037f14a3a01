import { type Address, readings } from './address.ts';
import { libcameraPackets, v4l2Packets } from './device.ts';
import { httpPackets } from './http.ts';
import { loopedFilePackets } from './looped-file.ts';
import { rtspPackets } from './rtsp.ts';
import { type Packets, SourceError, type SourceOptions } from './source.ts';

/** How long a camera may take over its first picture, and over each later one. */
export const PATIENCE_MS = { first: 15_000, later: 8000 };
/** More JPEG pictures than about ten a second would only fill the memory. */
const JPEG_EVERY_MS = 90;

type Opener = (source: string, options: SourceOptions) => Packets;

/** The first row that matches. */
const KINDS: [RegExp, Opener][] = [
  [/^rtsps?:\/\//i, withEachReading(rtspPackets)],
  [/^https?:\/\//i, withEachReading(httpPackets)],
  [/^\/dev\/(video|v4l\/)/, v4l2Packets],
  [/^libcamera:/, (source, options) => libcameraPackets(source.slice('libcamera:'.length), options)],
];

function withEachReading(open: (address: Address, options: SourceOptions) => Packets): Opener {
  return async function* (source, options) {
    let failure: SourceError | undefined;
    for (const address of readings(source)) {
      try {
        return yield* open(address, options);
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        failure = error.fault === 'denied' && !address.login ? new SourceError('noLogin') : error;
        // Another reading can help only where it is another password, or another host.
        if (error.fault !== (address.login ? 'denied' : 'unreachable')) break;
      }
    }
    throw failure;
  };
}

/**
 * One connection to a camera, in real time. It ends only when `signal` aborts. Any other end, and silence too, is thrown
 * as a `WatchfulError` that never quotes the address.
 */
export async function* openSource(source: string, options: SourceOptions, patienceMs = PATIENCE_MS): Packets {
  const open = KINDS.find(([pattern]) => pattern.test(source))?.[1] ?? loopedFilePackets;
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  let silence = setTimeout(abort, patienceMs.first);
  let lastMs: number | undefined;
  options.signal.addEventListener('abort', abort);
  try {
    if (options.signal.aborted) return;
    for await (const packet of open(source, { ...options, signal: stop.signal })) {
      if (lastMs === undefined) {
        clearTimeout(silence);
        silence = setTimeout(abort, patienceMs.later);
      } else silence.refresh();
      if (packet.format.codec === 'jpeg' && packet.atMs - (lastMs ?? -Infinity) < JPEG_EVERY_MS) continue;
      lastMs = packet.atMs;
      yield packet;
    }
  } finally {
    clearTimeout(silence);
    options.signal.removeEventListener('abort', abort);
  }
  if (!options.signal.aborted) throw new SourceError(stop.signal.aborted ? 'silent' : 'ended');
}
