import { setTimeout as sleep } from 'node:timers/promises';
import { localAddresses, MDNS_TYPE, openMdns } from '../../firmware/protocol/node-mdns.ts';
import type { HubAddress } from './identity.ts';

const LISTEN_MS = 1200;
const MOST_HUBS = 16;

/** Asks by mDNS on every network. The answers prove nothing: only a certificate shows which hub is which. */
export async function findHubs(onError: (error: Error) => void): Promise<HubAddress[]> {
  const found: HubAddress[] = [];
  const browsers = await Promise.all(localAddresses().map((address) => openMdns(address, onError)));
  for (const browser of browsers) {
    browser.find({ type: MDNS_TYPE }, ({ referer, port }) => {
      // A hub lists the addresses of all its networks, and the one that its answer came from is on ours.
      if (referer && port > 0 && found.length < MOST_HUBS) found.push({ host: referer.address, port });
    });
  }
  await sleep(LISTEN_MS);
  for (const browser of browsers) browser.destroy();
  return found;
}
