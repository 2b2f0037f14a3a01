import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { connectLocally, listenLocally } from './local-socket.ts';

test('carries bytes and errors, also in a folder whose path is too long for a socket', async () => {
  const folder = join(scratchFolder(), 'long'.repeat(40));
  mkdirSync(folder);
  expect(await connectLocally(folder, 'hub')).toBeUndefined();
  const stop = await listenLocally(folder, 'hub', async (name, input) => {
    if (name === 'fail') throw new WatchfulError('not_found', 'No such thing.');
    return input;
  });
  const client = await connectLocally(folder, 'hub');
  const echo = await client.call('echo', { bytes: new Uint8Array(300_000).fill(7) });
  expect([echo.bytes.length, echo.bytes[299_999]]).toEqual([300_000, 7]);
  await expect(client.call('fail', {})).rejects.toMatchObject({ code: 'not_found', message: 'No such thing.' });
  stop();
  await expect(client.call('echo', {})).rejects.toMatchObject({ code: 'unavailable' });
  expect(import.meta.resolve('#dist/cli.js')).toMatch(/^file:.*dist\/cli.js$/);
});
