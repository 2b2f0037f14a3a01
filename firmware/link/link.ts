import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { WatchfulError } from '../protocol/errors.ts';
import type { accessToStation } from '../protocol/grant-messages.ts';
import { linkAddress } from '../protocol/link-address.ts';
import { Channel, HEARTBEAT_MS, SILENCE_MS } from '../protocol/link-channel.ts';
import type { LinkIdentity, StationDetails } from '../protocol/link-handshake.ts';
import { handleMessage, type MessageHandlers, messageSender, toCloud, toStation } from '../protocol/link-messages.ts';
import { offlineAlert, recoveredAlert } from '../protocol/link-outage.ts';
import type { Clock } from '../system/clock.ts';
import { type AlertOutbox, sendAlerts } from './alert-sender.ts';
import { backOffMs } from './back-off.ts';
import { dial } from './dial.ts';

const DEADLINE_MS = 30_000;
/** The reply to an alert waits for a queue of webhooks, each of which may take its time twice. */
const ALERT_DEADLINE_MS = 600_000;

export interface LinkOptions {
  identity: LinkIdentity;
  station(): StationDetails;
  /** The station's one check, and then the request's handler. */
  door(key: string | undefined, name: string, input: unknown): Promise<unknown>;
  /** Pairing, grants and tombstones. */
  accessHandlers: MessageHandlers<typeof accessToStation>;
  /** A station also dials a cloud that it is only about to pair with. That one has no part in its alerts. */
  isPaired(): boolean;
  outbox: AlertOutbox;
  acknowledge(alert: string): void;
  clock: Clock;
  log: Logger;
  heartbeat?: { everyMs: number; silenceMs: number };
}

/** The hub's one connection to its cloud. It is dialled from here, and dialled again for ever. */
export class Link extends EventEmitter<{ online: []; offline: [] }> {
  readonly #options: LinkOptions;
  #cloud?: { address: URL; ca?: string };
  #socket?: WebSocket;
  #channel?: Channel;
  #timer?: NodeJS.Timeout;
  #stopAlerts?: () => void;
  #failures = 0;
  #publicUrl = '';
  #problem?: string;

  constructor(options: LinkOptions) {
    super();
    this.#options = options;
  }

  /** Whether the cloud is relaying for this station now. */
  get online(): boolean {
    return this.#stopAlerts !== undefined;
  }

  /** Why the link is down, in words for the owner. */
  get problem(): string | undefined {
    return this.#problem;
  }

  /** The origin at which people reach the cloud. It is empty while there is no cloud. */
  get publicUrl(): string {
    return this.#publicUrl;
  }

  /** Links to this cloud from now on, or to none. `ca` pins a certificate of the cloud's own making. */
  dial(cloudUrl: string | undefined, { ca }: { ca?: string } = {}): void {
    const address = cloudUrl === undefined ? undefined : linkAddress(cloudUrl);
    if (address?.href === this.#cloud?.address.href) return;
    this.#hangUp();
    this.#cloud = address && { address, ca };
    this.#publicUrl = address?.origin ?? '';
    this.#failures = 0;
    this.#problem = undefined;
    this.#connect();
  }

  readonly send = messageSender(toCloud, async (name, input) => {
    if (!this.#channel) throw new WatchfulError('unavailable', this.#problem ?? 'The station has no link to a cloud.');
    return this.#channel.call(name, input, name === 'deliverAlert' ? ALERT_DEADLINE_MS : DEADLINE_MS);
  });

  close(): void {
    this.dial(undefined);
  }

  #details(): StationDetails {
    const { name, timezone } = this.#options.station();
    return { name, timezone };
  }

  #connect(): void {
    if (!this.#cloud) return;
    const { address, ca } = this.#cloud;
    const details = this.#details();
    const socket = dial(address, {
      identity: this.#options.identity,
      details,
      ca,
      onWelcome: (publicUrl) => {
        if (this.#socket !== socket) return;
        this.#publicUrl = publicUrl;
        this.#open(socket, details);
      },
      onEnd: (cause) => {
        if (this.#socket !== socket) return;
        this.#hangUp();
        this.#note(`The cloud at ${address.host} cannot be reached: ${cause}. Watchful keeps trying.`);
        this.#timer = setTimeout(() => this.#connect(), backOffMs(this.#failures++, Math.random()));
      },
    });
    this.#socket = socket;
  }

  #note(problem: string): void {
    if (problem !== this.#problem) this.#options.log.warn(problem);
    this.#problem = problem;
  }

  #open(socket: WebSocket, details: StationDetails): void {
    const { log, heartbeat = { everyMs: HEARTBEAT_MS, silenceMs: SILENCE_MS } } = this.#options;
    const handlers = { ...this.#options.accessHandlers, ...this.#handlers };
    const channel = new Channel(socket, {
      handle: (name, input) => handleMessage(toStation, handlers, { name, input, from: undefined }),
      report: (err) => log.error({ err }, 'A message from the cloud failed.'),
    });
    let told = JSON.stringify(details);
    this.#channel = channel;
    this.#timer = setInterval(() => {
      if (channel.silentMs > heartbeat.silenceMs) return socket.terminate();
      socket.ping();
      // Only a link that has lasted counts as good, so a cloud that drops each one is not dialled in a tight loop.
      this.#failures = 0;
      if (told === JSON.stringify(this.#details())) return;
      told = JSON.stringify(this.#details());
      this.send('describeStation', this.#details()).catch(() => socket.terminate());
    }, heartbeat.everyMs);
  }

  readonly #handlers: Omit<MessageHandlers<typeof toStation>, keyof typeof accessToStation> = {
    request: ({ key, name, input }) => this.#options.door(key, name, input),
    acknowledgeFall: ({ alert }) => {
      if (!this.#options.isPaired()) throw new WatchfulError('forbidden', 'The station is not paired with this cloud.');
      this.#options.acknowledge(alert);
      return {};
    },
    serving: ({ offlineSinceMs }) => {
      if (this.online) return {};
      const { outbox, isPaired, clock, log } = this.#options;
      this.#stopAlerts = sendAlerts({
        outbox,
        isPaired,
        log,
        deliver: (delivery) => this.send('deliverAlert', delivery),
      });
      if (this.#problem) log.info('The cloud has been reached.');
      this.#problem = undefined;
      this.emit('online');
      if (offlineSinceMs === undefined) return {};
      outbox.raise(offlineAlert(this.#details(), offlineSinceMs));
      outbox.raise(recoveredAlert(this.#details(), offlineSinceMs, clock()));
      return {};
    },
  };

  #hangUp(): void {
    const wasOnline = this.online;
    clearTimeout(this.#timer);
    this.#stopAlerts?.();
    this.#socket?.terminate();
    this.#stopAlerts = this.#socket = this.#channel = undefined;
    if (wasOnline) this.emit('offline');
  }
}
