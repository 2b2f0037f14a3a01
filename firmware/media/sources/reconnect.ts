import { setTimeout as sleep } from 'node:timers/promises';
import type { Packet } from '../frame.ts';
import { openSource } from './open.ts';
import { SourceError, type SourceOptions } from './source.ts';

/** A refused password waits longest, because cameras lock out whoever keeps trying. */
const RETRY_MS = { first: 500, longest: 8000, denied: 20_000 };
/** A connection that lasted this long was a good one. */
const STEADY_MS = 20_000;

interface Listener {
  packet(packet: Packet): void;
  /** A connection failed or ended. The next is made once this has settled. */
  lost(cause: unknown): unknown;
}

/** Connects to a camera again and again, with back-off, until `signal` aborts. */
export async function stayConnected(source: string, options: SourceOptions, listener: Listener): Promise<void> {
  const { clock, signal } = options;
  for (let waitMs = RETRY_MS.first; !signal.aborted; waitMs = Math.min(RETRY_MS.longest, 2 * waitMs)) {
    const startedMs = clock();
    let heard = false;
    try {
      for await (const packet of openSource(source, options)) {
        heard = true;
        listener.packet(packet);
      }
    } catch (cause) {
      if (signal.aborted) return;
      if (heard && clock() - startedMs > STEADY_MS) waitMs = RETRY_MS.first;
      if (cause instanceof SourceError && cause.fault === 'denied') waitMs = RETRY_MS.denied;
      await listener.lost(cause);
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }
}
