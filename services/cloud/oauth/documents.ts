// Fetches what clients publish: their metadata documents and their keys.
import { Readable } from 'node:stream';
import type { Configuration, KoaContextWithOIDC } from 'oidc-provider';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CloudParts } from '../parts.ts';

const HEADERS = { accept: 'application/json', 'user-agent': 'Watchful' };

export function fetchThroughGuard({ guardedRequest }: CloudParts): Configuration['fetch'] {
  return async (url, options) => {
    const signal = options?.signal as AbortSignal;
    const response = await guardedRequest(String(url), { headers: HEADERS, signal }).catch((error) => {
      throw error instanceof WatchfulError ? error : new WatchfulError('unavailable', 'The address did not answer.');
    });
    const { statusCode: status = 0, headers } = response;
    const cache = { 'cache-control': headers['cache-control'] ?? '' };
    if (status === 200) return new Response(Readable.toWeb(response) as ReadableStream, { headers: cache });
    response.destroy();
    const code = status >= 500 || status === 429 ? 'unavailable' : 'invalid';
    throw new WatchfulError(code, `The address answered ${status}.`);
  };
}

function isOutage(error: unknown): boolean {
  return error instanceof WatchfulError
    ? error.code === 'unavailable'
    : error instanceof Error && isOutage(error.cause);
}

/** A client that is told `invalid_client` throws its tokens away, and its owner would have to connect it again. */
export function forgiveOutage(ctx: KoaContextWithOIDC, error: unknown): void {
  if (!isOutage(error)) return;
  ctx.status = 503;
  ctx.body = { error: 'temporarily_unavailable', error_description: 'what the client publishes cannot be fetched now' };
}
