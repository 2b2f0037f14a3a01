import { WatchfulError } from '../protocol/errors.ts';
import type { Approval } from '../protocol/grant.ts';
import { isAssertionGood } from '../protocol/grant-assertion.ts';
import { challengeOver, commitmentTo } from '../protocol/grant-challenge.ts';
import type { Clock } from '../system/clock.ts';
import type { Activity } from './activity.ts';
import { Allowance } from './allowance.ts';
import type { Nonces } from './nonces.ts';
import type { Pairing } from './pairing.ts';
import type { Passkeys } from './passkeys.ts';
import { BY_PASSWORD, type StationPassword } from './password.ts';

/** The two ways by which a request reaches the station from outside its machine. */
export type Way = 'link' | 'console';

interface Parts {
  station: string;
  nonces: Nonces;
  passkeys: Passkeys;
  password: StationPassword;
  pairing: Pairing;
  activity: Activity;
  clock: Clock;
}

/** Decides whether it was the owner who asked for something. Every refusal goes into the activity log. */
export class Approvals {
  readonly #parts: Parts;
  readonly #guesses: Allowance;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#guesses = new Allowance({ perMinute: 2, burst: 10 }, parts.clock);
  }

  /** Resolves, with what proved it, only if the owner approved exactly this action. It can be of any type. */
  async verify(action: { type: string }, approval: Approval, way: Way): Promise<string> {
    if (approval.proof === 'password') {
      await this.#verifyPassword(action.type, approval.password, way);
      return BY_PASSWORD;
    }
    const fault = await this.#faultOf(action, approval);
    if (fault) throw this.#refuse(action.type, new WatchfulError('forbidden', fault));
    return approval.assertion.id;
  }

  async #faultOf(action: { type: string }, approval: Approval & { proof: 'passkey' }): Promise<string | undefined> {
    const { station, nonces, passkeys, pairing } = this.#parts;
    const { nonce, commitments, assertion } = approval;
    const passkey = passkeys.find(assertion.id);
    const origin = pairing.current?.origin;
    if (!passkey || !origin) return 'The station does not know this passkey. Use another, or add it with a code.';
    const commitment = Buffer.from(await commitmentTo(station, nonce, action));
    const challenge = Buffer.from(await challengeOver(commitments)).toString('base64url');
    const signed =
      commitments.some((other) => commitment.equals(other)) &&
      (await isAssertionGood(assertion, { passkey, challenge, origin }));
    // The passkey may have been removed while its signature was being checked.
    if (!signed || !passkeys.find(passkey.id)) return 'The passkey did not approve what the station was asked for.';
    return nonces.spend(nonce, 'approval') ? undefined : 'The approval is too old, or was used before. Try again.';
  }

  async #verifyPassword(request: string, typed: string, way: Way): Promise<void> {
    const { password, pairing } = this.#parts;
    if (way === 'link' && !pairing.cloud()?.own) {
      const error = new WatchfulError('forbidden', 'The station takes no password through a cloud. Use a passkey.');
      throw this.#refuse(request, error);
    }
    const wrong = password.isSet
      ? 'That is not the station’s password.'
      : 'The station has no password yet. Run "watchful pair" on its machine for a link that sets one.';
    await this.guess({ request, way, wrong }, () => password.matches(typed));
  }

  /** Checks something that could be guessed. Wrong guesses are rationed, for each way apart. */
  async guess(
    { request, way, wrong }: { request: string; way: Way; wrong: string },
    isRight: () => boolean | Promise<boolean>,
  ): Promise<void> {
    if (!this.#guesses.take(way)) {
      throw this.#refuse(request, new WatchfulError('limit', 'Too many wrong tries. Wait a minute, and try again.'));
    }
    if (!(await isRight())) throw this.#refuse(request, new WatchfulError('forbidden', wrong));
    this.#guesses.giveBack(way);
  }

  #refuse(request: string, error: WatchfulError): WatchfulError {
    this.#parts.activity.note({ label: 'Unknown', request, outcome: 'refused', reason: error.message });
    return error;
  }
}
