// What a passkey signs. The owner's browser and the station each work it out, so the cloud between them cannot alter it.
import { encode } from '@msgpack/msgpack';

async function digest(value: unknown): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = encode(['watchful approval 1', value], { sortKeys: true, ignoreUndefined: true });
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
}

/** Binds one action to one station and one of its nonces. */
export function commitmentTo(station: string, nonce: string, action: { type: string }): Promise<Uint8Array> {
  return digest({ station, nonce, action });
}

/** One touch of a passkey can approve actions on several stations, each of which sees only the others' hashes. */
export function challengeOver(commitments: readonly Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  return digest({ commitments });
}

/** What a station says when a request was signed over a nonce that it no longer takes, as after a restart. */
export const STALE_SIGNATURE = 'The request is too old, or was sent before. Try again.';
