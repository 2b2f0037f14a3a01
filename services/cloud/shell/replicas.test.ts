import { afterAll, expect, test, vi } from 'vitest';
import { PATIENCE, testCloud } from '../../../test/support/cloud.ts';
import { startNats, startPostgres } from '../../../test/support/cloud-servers.ts';
import { newOwner } from '../../../test/support/owner.ts';
import { freePort } from '../../../test/support/sign-in.ts';
import { startSshd } from '../../../test/support/sshd.ts';
import {
  approveAt,
  connectForTerminals,
  setUpTerminals,
  terminalClient,
  terminalStation,
} from '../../../test/support/terminal.ts';

const started = new AsyncDisposableStack();
const own = (part) => started.adopt(part, async () => void (await part.close()));
afterAll(() => started.disposeAsync());

const [postgres, nats] = (await Promise.all([startPostgres(), startNats()])).map(own);
const sshd = own(await startSshd({ port: Number(await freePort()) }));
const shared = { databaseUrl: postgres.url, natsUrl: nats.url, secret: 's'.repeat(32) };
const first = own(await testCloud(shared));
const second = own(await testCloud({ ...shared, publicUrl: first.publicUrl }));

test('any replica serves any request, and a session outlasts the replica that held its stream', async () => {
  const third = own(await testCloud({ ...shared, publicUrl: first.publicUrl }));
  const station = own(terminalStation());
  const { key } = await newOwner(first).pair(station);
  const owner = await newOwner(second, key).signIn();
  sshd.authorize(await setUpTerminals(station.call, sshd));
  let [streamAt, turn] = [third, 0];
  const balanced = (_, request) =>
    fetch(`${(request.method === 'GET' ? streamAt : [first, second][turn++ % 2]).localUrl}/shell/mcp`, request);
  const assistant = await terminalClient(second, await connectForTerminals(second, owner), {
    transport: { fetch: balanced },
  });
  own(assistant.client);

  const sessionId = await assistant.open(owner);
  await assistant.notice({ method: 'session_status', sessionId, status: 'open' });
  await assistant.notice({ method: 'output_available', sessionId });
  streamAt = second;
  await third.close();
  await assistant.run(sessionId, 'uname -a');
  await assistant.readUntil(sessionId, 'GNU/Linux');
  await assistant.run(sessionId, 'exit');
  const { detail } = await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
  expect(detail).toBe('The shell exited with status 0.');
});

test('with two stations an endpoint finds its own, and one that restarts reports its sessions lost', async () => {
  const [maple, oak] = [own(terminalStation()), terminalStation({ name: 'Oak Lane' })];
  const owner = await newOwner(first).pair(maple);
  await owner.call('redeemCode', { code: (await oak.offer(first)).code });
  sshd.authorize(await setUpTerminals(maple.call, sshd), await setUpTerminals(oak.call, sshd));
  await oak.call('changeEndpoint', { change: { action: 'create', data: { ...sshd.endpoint, label: 'Shed' } } });
  const assistant = await terminalClient(second, await connectForTerminals(second, owner));
  own(assistant.client);

  const wanted = { endpointId: 'nas', reason: 'Upkeep' };
  await expect(assistant.tool('create_session', wanted)).rejects.toThrow('Pass "station" as one of: "Maple Street"');
  await assistant.asking('create_session', { ...wanted, station: 'maple street' }, (url) => approveAt(owner, url));
  const sessionId = await assistant.open(owner, 'shed');
  await assistant.notice({ method: 'output_available', sessionId });
  expect((await assistant.tool('list_sessions')).sessions.map(({ station }) => station).sort()).toEqual(
    [maple.id, oak.id].sort(),
  );

  oak.close();
  await vi.waitFor(
    async () => expect((await assistant.tool('list_sessions')).unreached).toMatchObject([{ station: oak.id }]),
    { ...PATIENCE, interval: 1000 },
  );
  await own(terminalStation({ name: 'Oak Lane', dataFolder: oak.dataFolder })).connect();
  await assistant.notice({ method: 'session_status', sessionId, status: 'errored', endpointId: 'shed' });
});
