import { LIMITS } from '../../protocol/limits.ts';
import { JoinRequest, joinProofs, sameSecret } from '../../protocol/node-join.ts';
import { JOIN_USER_PREFIX, NODE_ID, nodeTopic } from '../../protocol/node-topics.ts';
import type { WaitingNode } from '../../protocol/requests-nodes.ts';
import type { Clock } from '../../system/clock.ts';
import type { Accounts } from './accounts.ts';
import { opens } from './credential.ts';
import { readJson } from './payloads.ts';
import type { Clients } from './server.ts';
import type { Login, Peer, Session } from './session.ts';

const WAITING_NODES = 16;
const WAITING_PER_ADDRESS = 4;
const PASSWORD_CHARACTERS = { least: 16, most: 128 };

interface Waiting {
  id: string;
  password: string;
  peer: Peer;
  sinceMs: number;
  request?: JoinRequest;
}

/** A waiting node that has proved its code. */
export interface Applicant {
  id: string;
  name: string;
  password: string;
  welcome: string;
}

/** Nodes that ask to join. They can say who they are and hear the answer, and nothing else. */
export class WaitingRoom implements Clients {
  readonly #accounts: Accounts;
  readonly #clock: Clock;
  readonly #waiting = new Set<Waiting>();

  constructor(accounts: Accounts, clock: Clock) {
    this.#accounts = accounts;
    this.#clock = clock;
  }

  needPlain(): boolean {
    return false;
  }

  admit({ username, password, peer }: Login): Session | undefined {
    const id = username.slice(JOIN_USER_PREFIX.length);
    if (!peer.secure || !username.startsWith(JOIN_USER_PREFIX) || !NODE_ID.test(id)) return undefined;
    if (password.length < PASSWORD_CHARACTERS.least || password.length > PASSWORD_CHARACTERS.most) return undefined;
    const account = this.#accounts.find(id);
    if (account && !opens(account, { username: id, password, peer })) return undefined;

    const waiting: Waiting = { id, password, peer, sinceMs: this.#clock() };
    this.#makeRoom(peer.address);
    this.#waiting.add(waiting);
    const isWelcome = (topic: string): boolean => topic === nodeTopic(id, 'welcome');
    return {
      packetBytes: LIMITS.mqttLoginPacketBytes,
      subscriptions: 1,
      mayPublish: (topic) => topic === nodeTopic(id, 'join'),
      maySubscribe: isWelcome,
      mayRead: isWelcome,
      receive: ({ payload }) => {
        waiting.request = readJson(JoinRequest, payload);
        if (!waiting.request) peer.close();
        else this.welcome(id);
      },
      closed: () => this.#waiting.delete(waiting),
    };
  }

  list(): WaitingNode[] {
    return this.#unapproved().map(({ id, request, peer, sinceMs }) => ({
      id,
      name: request.name,
      address: peer.address,
      sinceMs,
    }));
  }

  /** The node that knows this code, and that reached this hub's own certificate. */
  find(code: string, fingerprint: string): Applicant | undefined {
    for (const { id, password, request } of this.#unapproved()) {
      const proofs = joinProofs(code, { id, fingerprint, password });
      if (sameSecret(proofs.node, request.proof)) return { id, name: request.name, password, welcome: proofs.hub };
    }
    return undefined;
  }

  /** Tells the node that it is approved, if it is. */
  welcome(id: string): void {
    const account = this.#accounts.find(id);
    if (!account?.welcome) return;
    for (const { peer, password, ...waiting } of this.#waiting) {
      if (opens(account, { username: waiting.id, password, peer }))
        peer.send(nodeTopic(id, 'welcome'), account.welcome);
    }
  }

  #unapproved(): Required<Waiting>[] {
    return [...this.#waiting].filter(
      (waiting): waiting is Required<Waiting> => waiting.request !== undefined && !this.#accounts.find(waiting.id),
    );
  }

  /** Whoever has waited longest makes way, and a machine that crowds the room pushes out only itself. */
  #makeRoom(address: string): void {
    const all = [...this.#waiting];
    const neighbours = all.filter(({ peer }) => peer.address === address);
    const [oldest] = neighbours.length >= WAITING_PER_ADDRESS ? neighbours : all.length >= WAITING_NODES ? all : [];
    if (!oldest) return;
    this.#waiting.delete(oldest);
    oldest.peer.close();
  }
}
