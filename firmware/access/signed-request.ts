import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import { decode } from '@msgpack/msgpack';
import { LRUCache } from 'lru-cache';
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { STALE_SIGNATURE } from '../protocol/grant-challenge.ts';
import { SignedBody, type SignedRequest } from '../protocol/grant-messages.ts';
import type { DeviceRow } from './devices.ts';
import type { Nonces } from './nonces.ts';

const browserKeys = new LRUCache<string, KeyObject>({
  max: 50,
  memoMethod: (key) => createPublicKey({ key: Buffer.from(key, 'base64url'), format: 'der', type: 'spki' }),
});

export function checkedBrowserKey(key: string): string {
  try {
    if (browserKeys.memo(key).asymmetricKeyDetails?.namedCurve === 'prime256v1') return key;
  } catch {
    // Bytes that are no key at all get the same answer as a key of the wrong kind.
  }
  throw new WatchfulError('invalid', 'The browser’s key is not a P-256 public key.');
}

/** Opens a request that this device's browser signed, and that the station has not seen before. */
export function readSignedRequest({ body, signature }: SignedRequest, device: DeviceRow, nonces: Nonces): SignedBody {
  const key = browserKeys.memo(device.credential ?? '');
  if (!verify('sha256', body, { key, dsaEncoding: 'ieee-p1363' }, signature)) {
    throw new WatchfulError('unauthorized', 'This browser did not sign the request. Sign in again.');
  }
  const request = parseInput(SignedBody, decode(body), 'The signed request is wrong');
  if (!nonces.spend(request.nonce, `request ${request.id}`)) throw new WatchfulError('forbidden', STALE_SIGNATURE);
  return request;
}
