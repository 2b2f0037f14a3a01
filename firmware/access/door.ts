// The one way into the hub: key → device → level → cameras → input, and once more when the reply is ready.
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import type { SignedRequest } from '../protocol/grant-messages.ts';
import { includesLevel } from '../protocol/levels.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { RequestRow } from '../protocol/request.ts';
import { isRequestName, requests } from '../protocol/requests.ts';
import type { DeviceKind } from '../protocol/requests-access.ts';
import type { Act } from './activity.ts';
import { Allowance } from './allowance.ts';
import { type Caller, type Grant, type Handlers, OWNER } from './caller.ts';
import { type DeviceRow, isConnection, labelOf } from './devices.ts';
import type { AccessParts } from './parts.ts';
import { readSignedRequest } from './signed-request.ts';

export type StationHandlers = Partial<Handlers<typeof requests>>;
type Entrance = 'link' | 'signed' | 'console';
type Admitted = Omit<Caller, 'history'> & { kind?: DeviceKind };
type Who = Pick<Act, 'device' | 'label' | 'byOwner'>;

/** A key is good at one entrance only. A browser's key is no good without the browser's signature. */
const ENTRANCES: Record<DeviceKind, Entrance> = {
  assistant: 'link',
  agentKey: 'link',
  terminal: 'link',
  browser: 'signed',
  console: 'console',
};
export const AT_HOME = 'Do this at home, on the station’s own address.';
const REFUSALS = ['unauthorized', 'forbidden', 'limit'];
const MACHINE_OWNER: Grant = { id: OWNER, name: 'Command line', level: 'owner', cameras: 'all' };

/** The fields of an input that say what it is about. Others may hold passwords, so they are never logged. */
const SUBJECT_FIELDS = [
  'question',
  'request',
  'name',
  'device',
  'camera',
  'subject',
  'moment',
  'paused',
  'on',
  'endpointId',
  'sessionId',
];

function subjectOf(input: unknown): string {
  const fields = (input ?? {}) as Record<string, unknown>;
  const values = SUBJECT_FIELDS.map((field) => fields[field]);
  // The rest of a webhook's address may hold a token.
  if (typeof fields.url === 'string' && fields.url.startsWith('https:')) values.push(URL.parse(fields.url)?.origin);
  return String(values.find((value) => typeof value === 'string' || typeof value === 'boolean') ?? '');
}

function isQuiet(name: string): boolean {
  return isRequestName(name) && requests[name].quiet === true;
}

export class Door {
  readonly #parts: AccessParts;
  readonly #handlers: StationHandlers;
  readonly #calls: Allowance;

  constructor(parts: AccessParts, handlers: StationHandlers) {
    this.#parts = parts;
    this.#handlers = handlers;
    // The cloud counts calls too. The doubled burst lets through those that it allowed and the network bunched up.
    this.#calls = new Allowance({ perMinute: LIMITS.callsPerMinute, burst: 2 * LIMITS.callBurst }, parts.clock);
  }

  /** A connection's request, relayed by the cloud. */
  readonly link = async (key: string | undefined, name: string, input: unknown): Promise<unknown> =>
    this.#enter(await this.#parts.identity.deviceOf(key ?? ''), 'link', name, input);

  /** The owner's request at home, with the key that signing in gave them. */
  readonly console = async (key: string, name: string, input: unknown): Promise<unknown> =>
    this.#enter(await this.#parts.identity.deviceOf(key), 'console', name, input);

  /** A command on the station's own machine. Whoever can open the data folder is the owner. */
  readonly local = (name: string, input: unknown): Promise<unknown> =>
    this.#serve({ device: OWNER, label: MACHINE_OWNER.name, byOwner: true }, () => MACHINE_OWNER, name, input);

  /** The owner's request, relayed by the cloud as their browser signed it. */
  readonly signed = async (request: SignedRequest): Promise<unknown> => {
    const id = await this.#parts.identity.deviceOf(request.key);
    try {
      const { name, input } = readSignedRequest(request, this.#admit(id, 'signed'), this.#parts.nonces);
      return this.#enter(id, 'signed', name, input);
    } catch (error) {
      throw this.#noteFailure({ ...this.#who(id), request: 'signedRequest' }, error);
    }
  };

  #who(id: string | undefined): Who {
    const device = id === undefined ? undefined : this.#parts.devices.get(id);
    if (device) return { device: id, label: labelOf(device), byOwner: !isConnection(device) };
    return { device: id, label: (id && this.#parts.tombstones.labelOf(id)) || 'Unknown' };
  }

  #admit(id: string | undefined, entrance: Entrance): DeviceRow {
    const { devices, pairing, clock } = this.#parts;
    const refuse = (reason: string): WatchfulError => new WatchfulError('unauthorized', reason);
    if (id === undefined) throw refuse('The station did not issue this key. Connect again.');
    const device = devices.get(id);
    if (!device) throw refuse('This access was turned off. Connect again.');
    if (device.expiresMs <= clock()) throw refuse('This access has expired. Connect again.');
    if (ENTRANCES[device.kind] !== entrance) throw refuse('This key is not good here. Sign in again.');
    if (entrance !== 'console' && !pairing.current) throw refuse('The station is not paired with this cloud.');
    if (isConnection(device) && devices.paused) {
      throw refuse('The owner has paused all connections. They can resume them under Connected agents.');
    }
    return device;
  }

  #enter(id: string | undefined, entrance: Entrance, name: string, input: unknown): Promise<unknown> {
    const check = (): Admitted => {
      const device = this.#admit(id, entrance);
      const { name, level, cameras, kind } = device;
      return { id: isConnection(device) ? device.id : OWNER, name, level, cameras, device: device.id, kind };
    };
    return this.#serve(this.#who(id), check, name, input);
  }

  async #serve(who: Who, check: () => Admitted, name: string, input: unknown): Promise<unknown> {
    const act = { ...who, request: name, subject: subjectOf(input) };
    try {
      const grant = check();
      const output = await this.#handle(grant, name, input);
      // The owner may end their own session, and should hear that it worked.
      if (!(grant.id === OWNER && ['turnOff', 'unpair', 'removePasskey'].includes(name))) stillAllowed(grant, check());
      if (isQuiet(name)) return output;
      const { verdict, text } = (output ?? {}) as { verdict?: string; text?: string };
      const refusal = { outcome: 'refused', reason: text?.split('\n')[0] } as const;
      this.#parts.activity.note({ ...act, ...(verdict === 'refused' ? refusal : { outcome: 'done' }) });
      return output;
    } catch (error) {
      throw this.#noteFailure(act, error);
    }
  }

  #handle({ kind, ...grant }: Admitted, name: string, input: unknown): unknown {
    if (isConnection(grant) && !(kind === 'terminal' && isQuiet(name)) && !this.#calls.take(grant.id)) {
      throw new WatchfulError('limit', `A connection may make ${LIMITS.callsPerMinute} calls a minute. Slow down.`);
    }
    if (!isRequestName(name)) throw new WatchfulError('not_found', 'The station has no such request.');
    const row: RequestRow = requests[name];
    const refusal = refusalOf(row, grant, kind);
    if (refusal) throw new WatchfulError('forbidden', refusal);
    const handler = this.#handlers[name] as ((input: unknown, caller: Caller) => unknown) | undefined;
    if (!handler) throw new WatchfulError('unavailable', 'This station cannot do that.');
    const history = this.#parts.history.view(grant.cameras, this.#parts.clock());
    return handler(parseInput(row.input, input ?? {}, 'The request is wrong'), { ...grant, history });
  }

  /** Returns what the caller may be told: an unexpected error could hold anything, so it goes only to the log. */
  #noteFailure(act: Omit<Act, 'outcome'>, cause: unknown): WatchfulError {
    const expected = cause instanceof WatchfulError;
    if (!expected) this.#parts.log.error({ err: cause, request: act.request }, 'A request failed.');
    const error = expected ? cause : new WatchfulError('internal', 'The station failed at that. Its log says why.');
    const outcome = REFUSALS.includes(error.code) ? 'refused' : 'failed';
    this.#parts.activity.note({ ...act, outcome, reason: error.message });
    return error;
  }
}

function refusalOf(row: RequestRow, { level }: Grant, kind?: DeviceKind): string | undefined {
  if (kind === 'terminal') return row.terminal ? undefined : 'This connection is for terminal sessions alone.';
  if (!includesLevel(level, row.level)) {
    const needed = row.level === 'owner' ? 'Only the owner may do that' : `That needs the level "${row.level}"`;
    return `${needed}, and this connection has the level "${level}".`;
  }
  const away = kind !== undefined && kind !== 'console';
  return row.atHome && away ? AT_HOME : undefined;
}

/** A reply that was made from a camera which has since been taken away is not sent. */
function stillAllowed(before: Grant, now: Grant): void {
  if (now.cameras === 'all' || [...before.cameras].every((camera) => now.cameras.includes(camera))) return;
  throw new WatchfulError('forbidden', 'The owner has just changed what this connection may see. Ask again.');
}
