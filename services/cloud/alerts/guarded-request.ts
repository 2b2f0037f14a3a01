// Every request to an address that somebody else chose goes through here, so none can reach the cloud's own network.
import { once } from 'node:events';
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { type Agent, request } from 'node:https';
import type { LookupFunction } from 'node:net';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';

export interface GuardOptions {
  /** Private addresses and CIDR ranges that the operator lets through. */
  allowedAddresses?: string[];
  /** Replaces the system's resolver. */
  lookup?: LookupFunction;
  /** Replaces the system's certificate authorities. */
  ca?: string;
}

export interface OutboundRequest {
  method?: string;
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array;
  /** Ends the request, and the reading of its response. */
  signal: AbortSignal;
}

/** Speaks only https, follows no redirect, and checks the address that it really connects to. */
export type GuardedRequest = (url: string | URL, request: OutboundRequest) => Promise<IncomingMessage>;

async function filteringAgent({ allowedAddresses = [], ca }: GuardOptions): Promise<Agent> {
  const { RequestFilteringHttpsAgent } = await import('request-filtering-agent');
  return new RequestFilteringHttpsAgent({ allowIPAddressList: allowedAddresses, ca });
}

export function guardedRequest(options: GuardOptions = {}): GuardedRequest {
  let agent: Promise<Agent> | undefined;
  return async (url, { body, ...settings }) => {
    agent ??= filteringAgent(options);
    try {
      const outgoing = request(url, { ...settings, agent: await agent, lookup: options.lookup });
      // An error after the response has begun reaches whoever reads the response.
      const [response] = await once(outgoing.on('error', () => {}).end(body), 'response');
      return response;
    } catch (error) {
      if (!(error as Error).message.includes('is not allowed')) throw error;
      throw new WatchfulError('forbidden', `${new URL(url).hostname} is not a public address.`);
    }
  };
}
