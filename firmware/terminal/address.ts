import { createSocket } from 'node:dgram';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { WatchfulError } from '../protocol/errors.ts';

export interface Network {
  resolve(host: string): Promise<LookupAddress[]>;
  isOwn(address: LookupAddress): Promise<boolean>;
}

/** How the kernel says that an address is not this machine's, or that it could reach nothing there. */
const FOREIGN = ['EADDRNOTAVAIL', 'EAFNOSUPPORT', 'EINVAL'];

export const systemNetwork: Network = {
  resolve: (host) => lookup(host, { all: true }),
  // Only a machine's own addresses can be bound. That covers every spelling, and interfaces that are not listed as up.
  async isOwn({ address, family }) {
    const socket = createSocket(family === 6 ? 'udp6' : 'udp4');
    try {
      await once(socket.bind(0, address), 'listening');
      return true;
    } catch (error) {
      return !FOREIGN.includes((error as NodeJS.ErrnoException).code ?? '');
    } finally {
      socket.close();
    }
  },
};

/** Connect only to what this returns: the name could mean something else when it is looked up again. */
export async function addressesOf(host: string, network: Network): Promise<LookupAddress[]> {
  const addresses = await network.resolve(host).catch(() => {
    throw new WatchfulError('invalid', `The station cannot find ${host}. Check the name, or give its IP address.`);
  });
  if (!(await Promise.all(addresses.map(network.isOwn))).includes(true)) return addresses;
  throw new WatchfulError(
    'forbidden',
    `${host} is the station itself, which is never an endpoint. Name another machine.`,
  );
}
