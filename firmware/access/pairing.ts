import { EventEmitter } from 'node:events';
import { z } from 'zod';
import { WatchfulError } from '../protocol/errors.ts';
import { isLoopback } from '../protocol/grant.ts';
import { newCode, plainCode } from '../protocol/grant-codes.ts';
import { hashOf, newId } from '../protocol/grant-secrets.ts';
import type { RequestOutput } from '../protocol/requests.ts';
import type { Clock } from '../system/clock.ts';
import type { Settings, SettingsSection } from '../system/settings.ts';

const CODE_MS = 10 * 60_000;

/** `origin` is where the owner's pages are. Without `url`, the cloud is the one inside `watchful up`. */
const Paired = z.object({ id: z.string(), url: z.string().optional(), origin: z.string() });
type Paired = z.output<typeof Paired>;
const CloudSettings = z.object({ paired: Paired.optional() });

export interface OwnCloud {
  /** Where the hub dials it. */
  url: string;
  publicUrl: string;
}

export interface Cloud {
  url: string;
  own: boolean;
  /** Until it is, the cloud is told nothing and gets no alerts. */
  paired: boolean;
}

/** Takes what people type, such as `cloud.example.org` or the address of one of its pages. */
export function cloudOrigin(typed: string): string {
  const address = typed.includes('://') ? typed : `https://${typed}`;
  const url = URL.parse(address.trim());
  if (url && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)))) return url.origin;
  throw new WatchfulError('invalid', 'That is not a cloud’s address. Give one such as https://cloud.example.org.');
}

/** Which cloud the station belongs to, and the one-time code that is open. */
export class Pairing extends EventEmitter<{ change: [] }> {
  readonly #settings: SettingsSection<z.output<typeof CloudSettings>>;
  readonly #clock: Clock;
  #own: OwnCloud | undefined;
  /** `pairWith` is set while the code is for a cloud that the station is not paired with. */
  #code: { hash: string; expiresMs: number; pairWith?: string; timer: NodeJS.Timeout } | undefined;

  constructor(settings: Settings, clock: Clock) {
    super();
    this.#settings = settings.section('cloud', CloudSettings);
    this.#clock = clock;
  }

  get stored(): Paired | undefined {
    return this.#settings.get().paired;
  }

  /** The pairing with the cloud at the other end of the link. */
  get current(): Paired | undefined {
    return this.cloud()?.paired ? this.stored : undefined;
  }

  get codeHash(): string | undefined {
    return this.#code?.hash;
  }

  cloud(): Cloud | undefined {
    const remote = this.stored?.url;
    if (remote) return { url: remote, own: false, paired: true };
    if (this.#code?.pairWith) return { url: this.#code.pairWith, own: false, paired: false };
    return this.#own && { url: this.#own.url, own: true, paired: true };
  }

  /** The station belongs to this cloud whenever it is paired with no other. */
  useOwnCloud(own: OwnCloud): void {
    this.#own = own;
    const { id = newId(), url, origin } = this.stored ?? {};
    if (!url && origin !== own.publicUrl) this.#settings.set({ paired: { id, origin: own.publicUrl } });
    this.emit('change');
  }

  /** Replaces any code that is open. */
  openCode(cloud: string | undefined, lifeMs = CODE_MS): RequestOutput<'newCode'> {
    const { stored } = this;
    const home = stored?.url || this.#own ? stored : undefined;
    const wanted = cloud === undefined ? home?.origin : cloudOrigin(cloud);
    if (!wanted) throw new WatchfulError('invalid', 'Name the cloud to pair with, such as https://cloud.example.org.');
    const isHome = [home?.origin, home?.url, this.#own?.url].includes(wanted);
    if (home?.url && !isHome) {
      throw new WatchfulError('invalid', `This station is paired with ${home.origin}. Unpair it first.`);
    }
    const code = newCode();
    const expiresMs = this.#clock() + lifeMs;
    const timer = setTimeout(() => this.closeCode(), lifeMs).unref();
    clearTimeout(this.#code?.timer);
    this.#code = { hash: hashOf(plainCode(code)), expiresMs, pairWith: isHome ? undefined : wanted, timer };
    this.emit('change');
    const link = `${isHome ? home?.origin : wanted}/pair#${code}`;
    return { purpose: isHome ? 'enrol' : 'pair', code, link, expiresMs };
  }

  isCode(typed: string): boolean {
    return !!this.#code && this.#code.expiresMs > this.#clock() && this.#code.hash === hashOf(plainCode(typed));
  }

  closeCode(): void {
    clearTimeout(this.#code?.timer);
    this.#code = undefined;
    this.emit('change');
  }

  /** Pairs with the cloud at the other end of the link. Returns the pairing's id. */
  complete(origin: string): string {
    const paired = { id: newId(), url: this.cloud()?.url, origin: new URL(origin).origin };
    this.#settings.set({ paired });
    this.closeCode();
    return paired.id;
  }

  end(): void {
    this.#settings.set({ paired: this.#own && { id: newId(), origin: this.#own.publicUrl } });
    this.closeCode();
  }
}
