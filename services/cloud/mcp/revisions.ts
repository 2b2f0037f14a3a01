// Up to 2025 a client shakes hands with `initialize`. From 2026 each request names its revision in `_meta` instead.
import type { IncomingHttpHeaders } from 'node:http';
import { Fields, RPC, RpcError, type RpcMessage, type UnknownId } from './json-rpc.ts';

const STATELESS = '2026-07-28';
const WITH_HANDSHAKE = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
export const REVISIONS = [STATELESS, ...WITH_HANDSHAKE];

const REVISION_KEY = 'io.modelcontextprotocol/protocolVersion';
const CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';

export type Era = 'handshake' | 'stateless';

export function negotiate(wanted: unknown): string | undefined {
  return WITH_HANDSHAKE.find((revision) => revision === wanted) ?? WITH_HANDSHAKE[0];
}

/** For an endpoint with sessions. Its refusal is not the stateless kind, so a newer client falls back to `initialize`. */
export function requireHandshakeRevision(headers: IncomingHttpHeaders): void {
  const header = headers['mcp-protocol-version'] as string | undefined;
  if (header === undefined || WITH_HANDSHAKE.includes(header)) return;
  throw new RpcError(RPC.refused, `Send "initialize", and then use one of ${WITH_HANDSHAKE.join(', ')}.`, 400);
}

/** JSON-RPC says null, and the stateless revision leaves the id out. */
export function unknownIdFor(headers: IncomingHttpHeaders): UnknownId {
  return headers['mcp-protocol-version'] === STATELESS ? undefined : null;
}

function unsupported(requested: string): RpcError {
  const message = `That protocol revision is not supported. Use one of ${REVISIONS.join(', ')}.`;
  return new RpcError(RPC.unsupportedRevision, message, 400, { supported: REVISIONS, requested });
}

/** Proxies route by these headers, so they have to say what the body says. Only a name may be encoded. */
function expectHeader(headers: IncomingHttpHeaders, name: string, expected: unknown): void {
  const given = headers[name.toLowerCase()] as string | undefined;
  const encoded = name === 'Mcp-Name' ? given?.match(/^=\?base64\?(.*)\?=$/)?.[1] : undefined;
  if ((encoded === undefined ? given : Buffer.from(encoded, 'base64').toString()) === expected) return;
  throw new RpcError(RPC.headerMismatch, `The ${name} header is missing, or differs from the body.`, 400);
}

/** Throws if the request breaks the rules of its revision. */
export function eraOf({ method, params }: RpcMessage, headers: IncomingHttpHeaders): Era {
  const header = headers['mcp-protocol-version'] as string | undefined;
  const meta = params?._meta as Record<string, unknown> | undefined;
  const claimed = meta?.[REVISION_KEY];
  if (claimed === undefined && header !== STATELESS) {
    if (header === undefined || WITH_HANDSHAKE.includes(header) || method === 'initialize') return 'handshake';
    throw unsupported(header);
  }
  if (typeof claimed !== 'string' || !Fields.safeParse(meta?.[CAPABILITIES_KEY]).success) {
    throw new RpcError(RPC.invalidParams, `"_meta" needs "${REVISION_KEY}" and "${CAPABILITIES_KEY}".`, 400);
  }
  expectHeader(headers, 'MCP-Protocol-Version', claimed);
  if (WITH_HANDSHAKE.includes(claimed)) return 'handshake';
  if (claimed !== STATELESS) throw unsupported(claimed);
  expectHeader(headers, 'Mcp-Method', method);
  if (method === 'tools/call' && params?.name !== undefined) expectHeader(headers, 'Mcp-Name', params.name);
  return 'stateless';
}
