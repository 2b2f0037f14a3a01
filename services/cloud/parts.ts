// What the parts of the cloud know of each other. main.ts builds them.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import type { accessToCloud } from '../../firmware/protocol/grant-messages.ts';
import type { AgentLevel } from '../../firmware/protocol/levels.ts';
import type { MessageHandlers, SendMessage, toStation } from '../../firmware/protocol/link-messages.ts';
import type { RequestInput, RequestName, RequestOutput } from '../../firmware/protocol/requests.ts';
import type { GuardedRequest } from './alerts/guarded-request.ts';
import type { CloudDatabase } from './storage/database.ts';
import type { Secrets } from './storage/secrets.ts';

export type SendToStation = SendMessage<typeof toStation>;

export interface StationState {
  id: string;
  name: string;
  timezone: string;
  online: boolean;
  /** When it last came online or went offline. */
  sinceMs: number;
}

/** Reaches a station through whichever replica holds its link. An offline one fails at once, as `unavailable`. */
export interface Stations {
  call<Name extends RequestName>(
    station: string,
    key: string | undefined,
    name: Name,
    input: RequestInput<Name>,
  ): Promise<RequestOutput<Name>>;
  /** For the messages that are not rows of the request table. */
  to(station: string): SendToStation;
  describe(stations: readonly string[]): Promise<StationState[]>;
}

/** Tells every replica, this one too. A replica that is cut off from the others misses messages. */
export interface Bus {
  publish(topic: string, message: string): Promise<void>;
  subscribe(topic: string, listener: (message: string) => void): void;
}

/** `path` is the page that a tap opens. */
export interface OwnerNotice {
  title: string;
  body: string;
  path: string;
  /** It is of use only now: it wakes the phone, and is not kept for one that is switched off. */
  brief?: true;
}

export interface CloudParts {
  app: FastifyInstance;
  db: CloudDatabase;
  secrets: Secrets;
  bus: Bus;
  stations: Stations;
  /** By Web Push, to the owner's own devices. */
  notifyOwner(account: string, notice: OwnerNotice): Promise<void>;
  guardedRequest: GuardedRequest;
  /** An origin, with no slash at its end. */
  publicUrl: string;
  clock(): number;
  log: Logger;
  /** Repeats housekeeping until the cloud closes. Every replica runs it. */
  every(intervalMs: number, work: () => Promise<unknown>): void;
}

/** One assistant's access. */
export interface Connection {
  id: string;
  name: string;
  level: AgentLevel;
  account: string;
  paused: boolean;
  expiresMs: number;
  /** `device` is the connection's id on that station, and `key` is the station key in the clear. */
  stations: { id: string; device: string; key: string }[];
}

/** Who may do what. A connection that has expired or was turned off is never returned. */
export interface CloudAccess {
  /** Takes an access token for `/mcp` or an agent key, and notes the use. */
  authenticate(bearer: string): Promise<Connection | undefined>;
  connection(id: string): Promise<Connection | undefined>;
  connectionOfDevice(station: string, device: string): Promise<Connection | undefined>;
  connectionsOf(station: string): Promise<Connection[]>;
  /** The connections that end before this time. */
  expiring(beforeMs: number): Promise<Connection[]>;
  /** The account that a station is paired with. */
  accountOf(station: string): Promise<string | undefined>;
  /** The account whose owner sent this request from the cloud's own pages. */
  signedIn(request: FastifyRequest): Promise<string | undefined>;
  /** Runs on each new link, before any call is relayed over it. If it fails, the link is dropped. */
  linking(station: string, send: SendToStation): Promise<void>;
  handlers: MessageHandlers<typeof accessToCloud, string>;
}
