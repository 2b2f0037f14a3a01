import { expect, test } from 'vitest';
import { addressesOf, systemNetwork } from './address.ts';

const resolvingTo = (...addresses) => ({
  ...systemNetwork,
  resolve: async () => addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
});

test.each(['127.0.0.1', '127.8.9.10', '::ffff:127.0.0.1'])('a name for %s is the station itself', async (address) => {
  await expect(addressesOf('nas.test', resolvingTo(address))).rejects.toThrow('nas.test is the station itself');
});

test('one own address among others is enough to refuse a name, and one that is not found says so', async () => {
  const network = { ...resolvingTo('127.0.0.1', '127.0.0.2'), isOwn: async ({ address }) => address === '127.0.0.2' };
  await expect(addressesOf('nas.test', network)).rejects.toThrow('the station itself');
  await expect(addressesOf('nas.test', { ...network, resolve: () => Promise.reject(new Error()) })).rejects.toThrow(
    'cannot find nas.test',
  );
});
