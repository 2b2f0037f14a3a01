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

async function filteringAgent({ allowedAddresses = [], ca }: GuardOptions, filter?: () => boolean): Promise<Agent> {
  const { RequestFilteringHttpsAgent } = await import('request-filtering-agent');
  return new RequestFilteringHttpsAgent({ allowIPAddressList: allowedAddresses, ca, filter });
}

export function guardedRequest(options: GuardOptions = {}, filter?: () => boolean): GuardedRequest {
  let agent: Promise<Agent> | undefined;
  return async (url, { body, ...settings }) => {
    agent ??= filteringAgent(options, filter);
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

const LOOKUP_MS = 5000;

/** Throws if the guard would refuse this address now. It connects to nothing. Returns whether the name was found. */
export async function checkAddress(url: URL, options: GuardOptions = {}): Promise<boolean> {
  const passed = new Error('The address passed the guard.');
  const stopOncePassed = guardedRequest(options, () => {
    throw passed;
  });
  const outcome = await stopOncePassed(url, { signal: AbortSignal.timeout(LOOKUP_MS) }).catch((error) => error);
  if (outcome instanceof WatchfulError) throw outcome;
  return outcome === passed;
}
