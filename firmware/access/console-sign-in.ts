import { z } from 'zod';
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { Name } from '../protocol/fields.ts';
import { Code, type IssuedKey, NewPassword, Password } from '../protocol/grant.ts';
import { newId } from '../protocol/grant-secrets.ts';
import { replacePassword } from './endings.ts';
import type { AccessParts } from './parts.ts';
import { BY_PASSWORD } from './password.ts';

/** `name` is what the session is listed as, such as "Firefox on Android". */
const SignIn = z.object({ password: Password, name: Name.default('Browser at home') });
const Claim = SignIn.extend({ code: Code, password: NewPassword });

/** Both give an owner's key that is good only at the console. They check their own input. */
export interface ConsoleSignIn {
  /** Takes `{ password, name? }`. */
  signIn(input: unknown): Promise<IssuedKey>;
  /** Takes `{ code, password, name? }`, and sets the password. The code is the claim code, or one from `newCode`. */
  claim(input: unknown): Promise<IssuedKey>;
}

export function consoleSignIn(parts: AccessParts): ConsoleSignIn {
  const { approvals, devices, password, pairing, identity, activity } = parts;

  async function openSession(name: string, request: string): Promise<IssuedKey> {
    const fields = { id: newId(), kind: 'console', name, level: 'owner', cameras: 'all' } as const;
    const { id, expiresMs } = devices.add({ ...fields, approvedBy: BY_PASSWORD });
    activity.note({ device: id, label: name, request, outcome: 'done' });
    return { device: id, key: await identity.keyFor(id), expiresMs };
  }

  return {
    async signIn(input) {
      const { password: typed, name } = parseInput(SignIn, input, 'Cannot sign in');
      if (!password.claimed) throw new WatchfulError('forbidden', 'Claim this station first, with its claim code.');
      await approvals.verify({ type: 'signIn' }, { proof: 'password', password: typed }, 'console');
      return openSession(name, 'signIn');
    },
    async claim(input) {
      const { code, password: chosen, name } = parseInput(Claim, input, 'Cannot set the password');
      const wrong = 'That is not this station’s code, or it was used before.';
      await approvals.guess({ request: 'claim', way: 'console', wrong }, () => {
        if (!pairing.isCode(code)) return password.isClaimCode(code);
        pairing.closeCode();
        return true;
      });
      await replacePassword(parts, chosen);
      return openSession(name, 'claim');
    },
  };
}
