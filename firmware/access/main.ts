import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { History } from '../history/store.ts';
import { DAY_MS } from '../protocol/grant.ts';
import type { accessToStation } from '../protocol/grant-messages.ts';
import type { MessageHandlers } from '../protocol/link-messages.ts';
import type { accessRequests } from '../protocol/requests-access.ts';
import type { Clock } from '../system/clock.ts';
import type { Settings } from '../system/settings.ts';
import { Activity } from './activity.ts';
import { Approvals } from './approvals.ts';
import type { Caller, Connections, Handlers } from './caller.ts';
import { type ConsoleSignIn, consoleSignIn } from './console-sign-in.ts';
import { Devices, isConnection } from './devices.ts';
import { Door, type StationHandlers } from './door.ts';
import { accessHandlers, refuseThroughCloud } from './handlers.ts';
import { Identity } from './identity.ts';
import { accessMessages } from './messages.ts';
import { Nonces } from './nonces.ts';
import { type Cloud, cloudOrigin, type OwnCloud, Pairing } from './pairing.ts';
import type { AccessParts } from './parts.ts';
import { Passkeys } from './passkeys.ts';
import { StationPassword } from './password.ts';
import { openAccessDatabase } from './schema.ts';
import { Tombstones } from './tombstones.ts';

const LONGEST_ANNOUNCEMENT_MS = 5000;
const EXPIRY_CHECK_MS = 10 * 60_000;

export interface AccessOptions {
  dataFolder: string;
  history: History;
  settings: Settings;
  clock: Clock;
  log: Logger;
  /** The cloud that the station offers to pair with. */
  suggestedCloud?: string;
}

export type StationDoor = Pick<Door, 'link' | 'console' | 'local'> &
  ConsoleSignIn & { messages: MessageHandlers<typeof accessToStation> };

export interface Access {
  identity: Identity;
  connections: Connections;
  approvals: Approvals;
  activity: Activity;
  /** Throws if the caller came through any cloud but the one inside `watchful up`. */
  refuseThroughCloud(caller: Caller): void;
  handlers: Handlers<typeof accessRequests>;
  events: EventEmitter<{ cloud: []; claimed: [] }>;
  /** A flashed hub records nothing until it is. */
  claimed(): boolean;
  hasPassword(): boolean;
  /** The cloud to dial. The event `cloud` says when this may have changed. */
  cloud(): Cloud | undefined;
  useOwnCloud(cloud: OwnCloud): void;
  /** For a station of `watchful up` whose owner has no way to sign in yet: the one-time link that gives them one. */
  welcomeLink(): Promise<string | undefined>;
  /** How to tell the cloud that something has changed. */
  announceThrough(send: () => Promise<unknown>): void;
  door(handlers: StationHandlers): StationDoor;
  close(): void;
}

function connectionsOf(devices: Devices): Connections {
  return {
    list: () =>
      devices
        .live()
        .filter(isConnection)
        .map(({ id, name, level, cameras }) => ({ id, name, level, cameras, paused: devices.paused })),
    onChange: (listener) => void devices.on('change', listener),
  };
}

/** Nothing is written when a connection expires, so its end has to be noticed. */
function watchExpiry(devices: Devices): NodeJS.Timeout {
  let live = devices.live().length;
  devices.on('change', () => {
    live = devices.live().length;
  });
  return setInterval(() => devices.live().length !== live && devices.emit('change'), EXPIRY_CHECK_MS).unref();
}

export function openAccess({ dataFolder, history, settings, clock, log, suggestedCloud }: AccessOptions): Access {
  const suggested = suggestedCloud && cloudOrigin(suggestedCloud);
  const events: Access['events'] = new EventEmitter();
  const db = openAccessDatabase(dataFolder);
  const identity = new Identity(db);
  history.db.run('UPDATE station SET id = ?1 WHERE id <> ?1', identity.station);

  const tombstones = new Tombstones(db);
  const devices = new Devices(db, tombstones, clock);
  const passkeys = new Passkeys(db, tombstones, clock);
  const password = new StationPassword(db, dataFolder);
  const pairing = new Pairing(settings, clock).on('change', () => {
    events.emit('cloud');
    devices.emit('change');
  });
  const activity = new Activity(db, clock, log);
  const proofs = { nonces: new Nonces(clock), passkeys, password, pairing, activity, clock };
  const approvals = new Approvals({ ...proofs, station: identity.station });
  const expiry = watchExpiry(devices);

  let send: (() => Promise<unknown>) | undefined;
  const parts: AccessParts = {
    ...proofs,
    ...{ identity, devices, tombstones, approvals, history, log },
    async announce() {
      // A cloud that is not reached now merges when the link is next made.
      await Promise.race([send?.().catch(() => {}), sleep(LONGEST_ANNOUNCEMENT_MS, undefined, { ref: false })]);
    },
    onClaimed: () => events.emit('claimed'),
  };

  return {
    identity,
    connections: connectionsOf(devices),
    approvals,
    activity,
    refuseThroughCloud: (caller) => refuseThroughCloud(parts, caller),
    handlers: accessHandlers(parts, suggested),
    events,
    claimed: () => password.claimed,
    hasPassword: () => password.isSet,
    cloud: () => pairing.cloud(),
    useOwnCloud: (cloud) => pairing.useOwnCloud(cloud),
    async welcomeLink() {
      if (!pairing.cloud()?.own || !password.claimed || password.isSet || passkeys.list().length > 0) return undefined;
      const { link } = pairing.openCode(undefined, DAY_MS);
      await parts.announce();
      return link;
    },
    announceThrough(sender) {
      send = sender;
    },
    door(handlers) {
      const door = new Door(parts, handlers);
      const { link, console, local } = door;
      return { link, console, local, ...consoleSignIn(parts), messages: accessMessages(parts, door) };
    },
    close() {
      clearInterval(expiry);
      activity.flush();
      db.close();
    },
  };
}
