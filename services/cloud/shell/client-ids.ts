import type { IncomingHttpHeaders } from 'node:http';
import { LRUCache } from 'lru-cache';
import { newId } from '../../../firmware/protocol/grant-secrets.ts';
import { RPC, RpcError } from '../mcp/json-rpc.ts';
import { requireHandshakeRevision } from '../mcp/revisions.ts';
import type { CloudParts, Connection } from '../parts.ts';
import type { Secrets } from '../storage/secrets.ts';

export const SESSION_HEADER = 'mcp-session-id';
const ENDED = 'shell-client-ended';

/**
 * An MCP session's id is its client's id and its connection's, sealed. All else about it is on the station, so any
 * replica can serve any request.
 */
export class ClientIds {
  readonly #secrets: Secrets;
  readonly #bus: CloudParts['bus'];
  readonly #ended = new LRUCache<string, true>({ maxSize: 100_000, sizeCalculation: () => 1 });

  constructor({ secrets, bus }: CloudParts) {
    this.#secrets = secrets.for('terminal clients');
    this.#bus = bus;
    bus.subscribe(ENDED, (client) => this.#ended.set(client, true));
  }

  issue({ id }: Connection): string {
    return this.#secrets.seal(JSON.stringify([id, newId()]));
  }

  clientOf({ id }: Connection, headers: IncomingHttpHeaders): string {
    requireHandshakeRevision(headers);
    const sealed = headers[SESSION_HEADER];
    if (typeof sealed !== 'string') {
      throw new RpcError(RPC.refused, 'Send "initialize" first, and then its Mcp-Session-Id with each request.', 400);
    }
    const [connection, client] = this.#secrets.read<string[]>(sealed) ?? [];
    if (connection === id && client && !this.#ended.has(client)) return client;
    throw new RpcError(RPC.refused, 'That MCP session is unknown, or has ended. Send "initialize" again.', 404);
  }

  end(client: string): Promise<void> {
    return this.#bus.publish(ENDED, client);
  }
}
