import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../protocol/limits.ts';
import { nodeTopic, TOPIC_ROOT } from '../../protocol/node-topics.ts';
import type { Pushed } from '../../protocol/observations.ts';
import type { Clock } from '../../system/clock.ts';
import type { Account, Accounts } from './accounts.ts';
import { opens } from './credential.ts';
import { Feed } from './feed.ts';
import { FIRMWARE_ROWS } from './firmwares.ts';
import type { Clients } from './server.ts';
import type { Login, Peer, Session } from './session.ts';

/** A camera that keeps changing what it announces must not wear out the card. */
const SAVES_PER_RUN = 20;

interface Link {
  feed: Feed;
  peers: Set<Peer>;
  saves: number;
}

type Permissions = Pick<Session, 'mayPublish' | 'maySubscribe' | 'mayRead'>;

function permissionsOf({ username, firmware }: Account): Permissions {
  if (firmware === 'watchful') {
    const isOwn = (topic: string): boolean => topic.startsWith(nodeTopic(username));
    return { mayPublish: isOwn, maySubscribe: isOwn, mayRead: isOwn };
  }
  // Other firmwares use many topics of their own and reconnect in a loop if refused, so they may name any but ours.
  const isForeign = (topic: string): boolean => !topic.startsWith(TOPIC_ROOT) && !/^[$#+]/.test(topic);
  const command = FIRMWARE_ROWS[firmware].askForStill?.topic;
  return {
    mayPublish: isForeign,
    maySubscribe: isForeign,
    mayRead: (topic) => command !== undefined && isForeign(topic) && topic.endsWith(command),
  };
}

/** The cameras that are logged in to the broker. */
export class CameraClients implements Clients {
  readonly #accounts: Accounts;
  readonly #push: (camera: string, pushed: Pushed) => void;
  readonly #clock: Clock;
  readonly #onHello: (id: string, peer: Peer) => void;
  readonly #links = new Map<string, Link>();

  constructor(
    accounts: Accounts,
    clock: Clock,
    push: (camera: string, pushed: Pushed) => void,
    onHello: (id: string, peer: Peer) => void,
  ) {
    this.#onHello = onHello;
    this.#accounts = accounts;
    this.#push = push;
    this.#clock = clock;
  }

  needPlain(): boolean {
    return this.#accounts.all().some(({ plain }) => plain);
  }

  admit(login: Login): Session | undefined {
    const account = this.#accounts.find(login.username);
    if (!account || !opens(account, login)) return undefined;
    const id = account.username;
    const link = this.#links.get(id) ?? this.#link(account);
    link.peers.add(login.peer);
    return {
      ...permissionsOf(account),
      packetBytes: LIMITS.mqttPacketBytes,
      subscriptions: 64,
      receive: (message) => {
        if (this.#links.get(id) !== link) return;
        // After a change of address, the dead connection can outlive the start of the new one.
        if (message.will && [...link.peers].at(-1) !== login.peer) return;
        if (message.topic === nodeTopic(id, 'hello')) return this.#onHello(id, login.peer);
        const { announced } = link.feed;
        link.feed.receive(message);
        if (link.feed.announced !== announced) this.#saveAnnounced(id, link);
      },
      closed: () => link.peers.delete(login.peer),
    };
  }

  state(id: string): { connected: boolean; advertised?: string; problem?: string } {
    const link = this.#links.get(id);
    return { connected: Boolean(link?.peers.size), advertised: link?.feed.advertised, problem: link?.feed.problem };
  }

  /** Nothing more is heard from it, not even its last will. */
  disconnect(id: string): void {
    const link = this.#links.get(id);
    this.#links.delete(id);
    link?.feed.close();
    for (const peer of link?.peers ?? []) peer.close();
  }

  close(): void {
    for (const id of this.#links.keys()) this.disconnect(id);
  }

  #link({ username, camera, firmware, announced }: Account): Link {
    const peers = new Set<Peer>();
    const feed = new Feed({
      row: FIRMWARE_ROWS[firmware],
      announced,
      clock: this.#clock,
      push: (pushed) => this.#push(camera, pushed),
      send(topic, payload) {
        for (const peer of peers) peer.send(topic, payload);
      },
    });
    const link = { feed, peers, saves: 0 };
    this.#links.set(username, link);
    return link;
  }

  /** A camera announces its topics once, and expects the broker to remember them. */
  #saveAnnounced(id: string, link: Link): void {
    const account = this.#accounts.find(id);
    if (!account || isDeepStrictEqual(account.announced, link.feed.announced)) return;
    if (link.saves++ < SAVES_PER_RUN) this.#accounts.save({ ...account, announced: link.feed.announced });
  }
}
