import { setTimeout as sleep } from 'node:timers/promises';
import { nodeTopic } from '../../firmware/protocol/node-topics.ts';
import { type Connection, dial, logIn } from './connection.ts';
import { findHubs } from './find-hubs.ts';
import { type HubAddress, type Identity, newIdentity, passwordFor, saveIdentity } from './identity.ts';
import { askToJoin } from './join.ts';

const SEARCH_EVERY_MS = 2000;

export type NodeState = 'waiting' | 'searching' | 'connected';

export interface MembershipOptions {
  dataFolder: string;
  identity: Identity;
  name: string;
  /** Used in place of mDNS. */
  hub?: HubAddress;
  signal: AbortSignal;
  onState(state: NodeState, identity: Identity, connection?: Connection): void;
  onProblem(problem: string): void;
}

/** Keeps a node with its hub: it asks to join, finds the hub again wherever it goes, and starts afresh if removed. */
export class Membership {
  readonly #options: MembershipOptions;
  #identity: Identity;

  constructor(options: MembershipOptions) {
    this.#options = options;
    this.#identity = options.identity;
  }

  /** Runs until the signal is given. */
  async run(): Promise<void> {
    while (!this.#options.signal.aborted) await (this.#identity.hub ? this.#serve() : this.#join());
  }

  async #join(): Promise<void> {
    this.#options.onState('waiting', this.#identity);
    const hub = await this.#tryEveryHub(async (address, signal) => {
      const dialled = await dial(address, signal);
      const welcomed = await askToJoin(dialled, this.#identity, this.#options.name);
      return welcomed ? { ...address, fingerprint: dialled.fingerprint } : undefined;
    });
    if (hub) this.#save({ ...this.#identity, hub });
  }

  async #serve(): Promise<void> {
    const { onState, signal } = this.#options;
    const { id, code, hub } = this.#identity;
    onState('searching', this.#identity);
    const startedMs = performance.now();
    await this.#tryEveryHub(async (address, attempt, claim) => {
      const { socket, fingerprint } = await dial(address, attempt);
      if (fingerprint !== hub?.fingerprint) {
        socket.destroy();
        throw new Error('it is not the hub that this node joined. To move to it, start with --forget');
      }
      claim();
      const will = { topic: nodeTopic(id, 'status'), payload: 'offline', qos: 1 } as const;
      const password = passwordFor(this.#identity, fingerprint);
      const connection = await logIn(socket, { clientId: id, username: id, password, will });
      if (connection === 'refused') return this.#save(newIdentity(code));
      if (address.host !== hub.host || address.port !== hub.port) {
        this.#save({ ...this.#identity, hub: { ...address, fingerprint } });
      }
      onState('connected', this.#identity, connection);
      await connection.closed;
      onState('searching', this.#identity);
      return this.#identity;
    });
    // A hub that keeps hanging up is not dialled in a tight loop.
    if (performance.now() - startedMs < SEARCH_EVERY_MS) await pause(signal);
  }

  /**
   * Searches, and tries every address at once, until an attempt gives a result. An attempt that calls `claim` ends the
   * search and the other attempts, and its outcome is final.
   */
  async #tryEveryHub<Result>(
    attempt: (address: HubAddress, signal: AbortSignal, claim: () => void) => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const { hub: given, signal: stopped, onProblem } = this.#options;
    const searching = new AbortController();
    const attempts = new Map<string, { ending: AbortController; done: Promise<void> }>();
    let outcome: Result | undefined;

    const start = (address: HubAddress): void => {
      const key = `${address.host}:${address.port}`;
      if (attempts.has(key) || searching.signal.aborted) return;
      const ending = new AbortController();
      const signal = AbortSignal.any([stopped, ending.signal]);
      const claim = (): void => {
        searching.abort();
        for (const [other, { ending }] of attempts) if (other !== key) ending.abort();
      };
      const done = attempt(address, signal, claim)
        .then((result) => {
          if (result === undefined) return;
          outcome = result;
          claim();
        })
        .catch((error: Error) => {
          if (!signal.aborted) onProblem(`The hub at ${key} cannot be used: ${error.message}.`);
        })
        .finally(() => attempts.delete(key));
      attempts.set(key, { ending, done });
    };

    const over = AbortSignal.any([stopped, searching.signal]);
    while (!over.aborted) {
      const known = given ?? this.#identity.hub;
      if (known) start({ host: known.host, port: known.port });
      if (!given)
        (await findHubs(({ message }) => onProblem(`mDNS failed, so give --hub: ${message}.`))).forEach(start);
      await pause(over);
    }
    await Promise.all([...attempts.values()].map(({ done }) => done));
    return outcome;
  }

  #save(identity: Identity): Identity {
    this.#identity = saveIdentity(this.#options.dataFolder, identity);
    return identity;
  }
}

function pause(signal: AbortSignal): Promise<void> {
  return sleep(SEARCH_EVERY_MS, undefined, { signal }).catch(() => {});
}
