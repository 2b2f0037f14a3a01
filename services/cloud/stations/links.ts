// The links that end at this replica.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { type WebSocket, WebSocketServer } from 'ws';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { Channel, SILENCE_MS } from '../../../firmware/protocol/link-channel.ts';
import { TRANSFER_BYTES, WIRE_BYTES } from '../../../firmware/protocol/link-frames.ts';
import { type Proof, REFUSED, stationIdOf } from '../../../firmware/protocol/link-handshake.ts';
import {
  handleMessage,
  type MessageHandlers,
  messageSender,
  toCloud,
  toStation,
} from '../../../firmware/protocol/link-messages.ts';
import type { Bus, SendToStation } from '../parts.ts';
import { challenge } from './admission.ts';
import type { Presence } from './presence.ts';

const LINKING_DEADLINE_MS = 30_000;
/** Anyone can dial, so a link gets room for a clip only once somebody with a key has asked its station something. */
const UNASKED_BYTES = 2 * 1024 * 1024;
/** A hub has dialled another replica, so the link that it left behind is dead. */
const MOVED = 'station-moved';

export interface HeldLink {
  socket: WebSocket;
  channel: Channel;
  /** Whether the link came into service. Nothing is relayed before it settles. */
  ready: Promise<boolean>;
  /** The start of the outage that this link ends. A link that never comes into service ends none. */
  offlineSinceMs?: number;
}

/** What the rest of the cloud does with a link. */
export interface LinkUse {
  /** Runs on each new link before anything is relayed over it. If it fails, the link is dropped. */
  prepare(station: string, send: SendToStation): Promise<void>;
  handlers: MessageHandlers<typeof toCloud, string>;
}

interface Parts {
  presence: Presence;
  bus: Bus;
  publicUrl: string;
  isOwnHost(host: string): boolean;
  clock(): number;
  log: Logger;
}

export class Links {
  readonly #parts: Parts;
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: WIRE_BYTES });
  readonly #held = new Map<string, HeldLink>();
  readonly #budget = { freeBytes: 8 * TRANSFER_BYTES };

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.bus.subscribe(`${MOVED}.${parts.presence.replica}`, (station) => this.#held.get(station)?.socket.terminate());
  }

  get size(): number {
    return this.#held.size;
  }

  get(station: string): HeldLink | undefined {
    return this.#held.get(station);
  }

  accept(request: IncomingMessage, stream: Duplex, head: Buffer, use: LinkUse): void {
    this.#server.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      challenge(socket, this.#parts.isOwnHost, (proof) => void this.#admit(socket, proof, use));
    });
  }

  async #admit(socket: WebSocket, proof: Proof, use: LinkUse): Promise<void> {
    const { presence, bus, clock, log } = this.#parts;
    const station = stationIdOf(Buffer.from(proof.publicKey, 'base64url'));
    try {
      const { earlierReplica, announcedMs, offlineSinceMs } = await presence.arrive(
        station,
        proof.publicKey,
        proof,
        clock(),
      );
      const link = this.#hold(station, socket, use, announcedMs);
      link.offlineSinceMs = offlineSinceMs;
      if (socket.readyState === socket.CLOSED) this.#release(station, link);
      if (earlierReplica && earlierReplica !== presence.replica)
        await bus.publish(`${MOVED}.${earlierReplica}`, station);
    } catch (err) {
      if (err instanceof WatchfulError) return socket.close(REFUSED, err.message);
      log.error({ err, station }, 'A link could not be admitted.');
      socket.terminate();
    }
  }

  #hold(station: string, socket: WebSocket, use: LinkUse, announcedMs: number | null): HeldLink {
    const { publicUrl, log } = this.#parts;
    socket.send(JSON.stringify({ publicUrl }));
    const channel: Channel = new Channel(socket, {
      handle: async (name, input) => {
        if (!(await link.ready)) throw new WatchfulError('unavailable', 'The link is closing.');
        return handleMessage(toCloud, use.handlers, { name, input, from: station });
      },
      report: (err) => log.error({ err, station }, 'A message from a station failed.'),
      budget: this.#budget,
    });
    channel.receiveLimitBytes = UNASKED_BYTES;
    const send = messageSender(toStation, (name, input) => channel.call(name, input, LINKING_DEADLINE_MS));
    const ready = this.#bringIntoService(station, send, use, announcedMs).then(
      () => {
        link.offlineSinceMs = undefined;
        return true;
      },
      (error) => {
        if (socket.readyState === socket.OPEN) log.warn(`The link of station ${station} was dropped: ${error.message}`);
        socket.terminate();
        return false;
      },
    );
    const link: HeldLink = { socket, channel, ready };
    this.#held.get(station)?.socket.terminate();
    this.#held.set(station, link);
    socket.on('close', () => this.#release(station, link));
    return link;
  }

  async #bringIntoService(station: string, send: SendToStation, use: LinkUse, announcedMs: number | null) {
    await use.prepare(station, send);
    await send('serving', { offlineSinceMs: announcedMs ?? undefined });
    if (announcedMs !== null) await this.#parts.presence.change(station, { announced_ms: null });
  }

  #release(station: string, link: HeldLink): void {
    if (this.#held.get(station) !== link) return;
    const { presence, clock, log } = this.#parts;
    this.#held.delete(station);
    presence
      .leave(station, link.offlineSinceMs ?? clock() - link.channel.silentMs)
      .catch((err) => log.error({ err, station }, 'A station could not be marked as offline.'));
  }

  /** A hub that loses power closes nothing. Its heartbeats just stop. */
  dropSilent(silenceMs = SILENCE_MS): void {
    for (const { socket, channel } of this.#held.values()) if (channel.silentMs > silenceMs) socket.terminate();
  }

  /** Every hub then dials again. */
  dropAll(): void {
    this.#held.clear();
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** Takes no more links, and waits until the calls and alerts under way have ended. */
  async drain(signal: AbortSignal): Promise<void> {
    this.#server.close();
    while (!signal.aborted && this.#held.values().some(({ channel }) => channel.busy)) await sleep(20);
  }
}
