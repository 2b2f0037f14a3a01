import type { EventEmitter } from 'node:events';
import { networkInterfaces } from 'node:os';
import type { Bonjour } from 'bonjour-service';

/** A hub advertises `_watchful._tcp`, with its TLS port. */
export const MDNS_TYPE = 'watchful';

/** The IPv4 addresses at which a program that listens on `host` can be reached. Loopback is none. */
export function localAddresses(host = '0.0.0.0'): string[] {
  const everywhere = host === '0.0.0.0' || host === '::';
  return Object.values(networkInterfaces()).flatMap((entries = []) =>
    entries
      .filter(({ family, internal, address }) => family === 'IPv4' && !internal && (everywhere || address === host))
      .map(({ address }) => address),
  );
}

/** One socket for each network, since multicast otherwise leaves only by the default route. */
export async function openMdns(address: string, onError: (error: Error) => void): Promise<Bonjour> {
  const { default: Bonjour } = await import('bonjour-service');
  const bonjour = new Bonjour({ interface: address, bind: '0.0.0.0' } as object, onError);
  // The library leaves a failure to bind unhandled, which would end the process.
  (bonjour as unknown as { server: { mdns: EventEmitter } }).server.mdns.on('error', onError);
  return bonjour;
}
