import { isDeepStrictEqual } from 'node:util';
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { sameName } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { type AskedAction, type Endpoint, type EndpointChange, EndpointId } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { addressesOf, type Network } from './address.ts';
import { hostKeyOf } from './ssh.ts';
import type { TerminalStore } from './store.ts';

export type Plan = Pick<AskedAction, 'type' | 'endpoint' | 'before'>;

function idFor(label: string): string {
  const words = label.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return parseInput(EndpointId, words.join('-'), 'No id can be made of that label, so give one');
}

/** The machines on which a terminal may be opened. A change is planned first, so that the owner can be shown it. */
export class Endpoints {
  readonly #store: TerminalStore;
  readonly #network: Network;

  constructor(store: TerminalStore, network: Network) {
    this.#store = store;
    this.#network = network;
  }

  list(): Endpoint[] {
    return this.#store.get().endpoints;
  }

  /** By its id or its label. */
  find(reference: string): Endpoint {
    const all = this.list();
    const found = all.find(({ id }) => sameName(id, reference)) ?? all.find(({ label }) => sameName(label, reference));
    if (found) return found;
    const remedy = all.length > 0 ? `There are: ${all.map(({ id }) => id).join(', ')}.` : 'None has been added yet.';
    throw new WatchfulError('not_found', `There is no endpoint "${reference}". ${remedy}`);
  }

  /** Sends nothing to the machine, so an assistant cannot probe the home's network without the owner. */
  async plan(change: EndpointChange): Promise<Plan> {
    const plan = this.#planned(change);
    this.check(plan);
    if (plan.type !== 'deleteEndpoint') await addressesOf(plan.endpoint.host, this.#network);
    return plan;
  }

  #planned(change: EndpointChange): Plan {
    if (change.action === 'create') {
      const { port = 22, label = change.id ?? change.data.host.slice(0, LIMITS.nameCharacters) } = change.data;
      return { type: 'createEndpoint', endpoint: { ...change.data, id: change.id ?? idFor(label), label, port } };
    }
    const before = this.find(change.id);
    if (change.action === 'delete') return { type: 'deleteEndpoint', endpoint: before, before };
    const given = Object.entries(change.data).filter(([, value]) => value !== undefined);
    const changed = { ...before, ...Object.fromEntries(given) };
    // Only a new address is pinned anew. Otherwise a new label would also accept an impostor's key.
    const moved = changed.host !== before.host || changed.port !== before.port;
    return { type: 'updateEndpoint', before, endpoint: moved ? { ...changed, hostKey: change.data.hostKey } : changed };
  }

  /** Throws unless the plan fits the endpoints as they are now. */
  check({ endpoint, before }: Pick<Plan, 'endpoint' | 'before'>): void {
    const others = this.list().filter((other) => !isDeepStrictEqual(other, before));
    if (before && others.length === this.list().length) {
      throw new WatchfulError('invalid', `${before.label} has just been changed or removed. Ask again.`);
    }
    const twin = others.find(({ id, label }) => sameName(id, endpoint.id) || sameName(label, endpoint.label));
    if (twin)
      throw new WatchfulError('invalid', `${twin.label} (${twin.id}) exists. Update it, or choose another name.`);
    if (others.length >= TERMINAL.endpoints) {
      throw new WatchfulError('limit', `A station has at most ${TERMINAL.endpoints} endpoints. Remove one first.`);
    }
  }

  /** `stillWanted` throws if the change has been called off while the machine was being reached. */
  async carryOut(plan: Plan, stillWanted: () => void): Promise<Endpoint> {
    const { type, endpoint, before } = plan;
    const keepsPin = before && endpoint.hostKey === before.hostKey;
    const pinned = { ...endpoint, hostKey: keepsPin ? before.hostKey : await hostKeyOf(endpoint, this.#network) };
    stillWanted();
    this.check(plan);
    const others = this.list().filter(({ id }) => id !== endpoint.id);
    const endpoints = type === 'deleteEndpoint' ? others : [...others, pinned];
    this.#store.change({ endpoints: endpoints.sort((a, b) => a.label.localeCompare(b.label)) });
    return pinned;
  }
}
