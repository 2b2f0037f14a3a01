import type { Assertion, Passkey } from './grant.ts';

/** Whether this passkey signed this challenge, on a page of this origin, after verifying its user. */
export async function isAssertionGood(
  assertion: Assertion,
  expected: { passkey: Omit<Passkey, 'name'>; challenge: string; origin: string },
): Promise<boolean> {
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const { passkey, challenge, origin } = expected;
  const result = await verifyAuthenticationResponse({
    response: { ...assertion, rawId: assertion.id, type: 'public-key', clientExtensionResults: {} },
    // Synced passkeys keep no counter, so replay is stopped by single-use challenges instead.
    credential: { id: passkey.id, publicKey: Buffer.from(passkey.publicKey, 'base64url'), counter: 0 },
    expectedChallenge: challenge,
    expectedOrigin: origin,
    expectedRPID: new URL(origin).hostname,
    requireUserVerification: true,
  }).catch(() => undefined);
  return result?.verified === true;
}
