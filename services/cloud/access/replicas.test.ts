// Sign-in on PostgreSQL, with each step taken by whichever replica it reaches.
import { expect, onTestFinished, test, vi } from 'vitest';
import { callTool, PATIENCE, postMcp, rpc, testCloud } from '../../../test/support/cloud.ts';
import { startNats, startPostgres } from '../../../test/support/cloud-servers.ts';
import { guardedStation } from '../../../test/support/guarded-station.ts';
import { connect, newOwner, oauth } from '../../../test/support/owner.ts';
import { sweep } from './endings.ts';

test('two replicas give one successor to a refresh token, and both obey a Turn off', async () => {
  const started = new AsyncDisposableStack();
  onTestFinished(() => started.disposeAsync());
  const own = (part) => started.adopt(part, () => part.close());
  const [postgres, nats] = [own(await startPostgres()), own(await startNats())];
  const shared = { databaseUrl: postgres.url, natsUrl: nats.url, secret: 's'.repeat(32) };
  const first = own(await testCloud(shared));
  const second = own(await testCloud({ ...shared, publicUrl: first.publicUrl }));
  const station = own(guardedStation());
  const owner = await newOwner(first).pair(station);
  const helper = await connect(first, owner);
  const { key } = await station.call('createAgentKey', { name: 'Script' });
  expect((await callTool(second, { token: key }, 'ask', { question: '?' })).text).toContain('Script sees');

  const refresh = { grant_type: 'refresh_token', client_id: helper.client_id, refresh_token: helper.refresh_token };
  const [here, there] = await Promise.all([first, second].map(({ localUrl }) => oauth({ localUrl }, 'token', refresh)));
  expect(there).toMatchObject({ status: 200, refresh_token: here.refresh_token });
  await sweep(first.parts, Date.now());
  const status = async () => (await postMcp(second, { token: here.access_token }, rpc('ping'))).status;
  expect(await status()).toBe(200);
  const dump = await postgres.dump();
  for (const secret of [key, here.access_token, here.refresh_token]) expect(dump.includes(secret)).toBe(false);

  await owner.call('pauseAll');
  await owner.call('turnOff', { connection: helper.id });
  await vi.waitFor(async () => expect(await status()).toBe(401), PATIENCE);
  expect(await station.call('describeAccess', {})).toMatchObject({ paused: true, devices: [{ name: 'Script' }] });
  await owner.call('signOut');
  await owner.signIn();
});
