import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PATIENCE, postMcp, rpc } from '../../../test/support/cloud.ts';
import { connect, newOwner } from '../../../test/support/owner.ts';
import { approveAt, connectForTerminals, terminalClient, terminalStation } from '../../../test/support/terminal.ts';
import {
  activity,
  assistant,
  cloud,
  ended,
  failure,
  helper,
  owner,
  pushService,
  send,
  sessionOf,
  sshd,
  station,
  WANTED,
} from '../../../test/support/terminal-home.ts';

test('an assistant lists endpoints, is approved from a push, runs a command and exits', async () => {
  const phone = pushService.phone('/owner');
  await owner.post('/api/push/receivers', { name: 'Phone', subscription: phone.subscription });
  const { tools } = await assistant.client.listTools();
  expect(tools.map(({ name }) => name.replace('shellwatch_', '')).join()).toBe(
    'create_session,list_sessions,send_keys,read_output,close_session,manage_endpoints,manage_keys',
  );
  expect(await assistant.tool('manage_endpoints', { action: 'list' })).toEqual({
    endpoints: [{ id: 'nas', ...sshd.endpoint, hostKey: await sshd.fingerprint() }],
  });
  const { keys } = await assistant.tool('manage_keys', { action: ' List' });
  expect(keys).toEqual([
    {
      publicKey: expect.stringMatching(/^ssh-ed25519 /),
      fingerprint: expect.any(String),
      createdMs: expect.any(Number),
    },
  ]);

  const creating = assistant.tool('create_session', { endpointId: ' NAS ', reason: 'See why\r\nit is full' });
  const push = await vi.waitUntil(() => phone.messages()[0], PATIENCE);
  expect(push).toMatchObject({ title: 'Helper wants a terminal on NAS', body: 'See why it is full' });
  expect(pushService.at('/owner')[0].headers).toMatchObject({ urgency: 'high', ttl: '60' });
  expect(sshd.log()).not.toContain('Accepted');
  await approveAt(owner, push.path);
  const { sessionId } = await creating;
  expect(sshd.log()).toContain(keys[0].fingerprint);
  await assistant.notice({ method: 'session_status', sessionId, status: 'open', endpointId: 'nas' });
  expect((await assistant.tool('list_sessions')).sessions).toMatchObject([{ sessionId, source: 'mcp' }]);

  await assistant.readUntil(sessionId, 'ready> ');
  const { endOffset } = await assistant.run(sessionId, 'uname -a');
  await vi.waitUntil(
    () => assistant.notices.some(({ method, offset }) => method === 'output_available' && offset > endOffset),
    PATIENCE,
  );
  await assistant.readUntil(sessionId, /GNU\/Linux\r\n/, endOffset);
  expect((await assistant.tool('read_output', { sessionId, plain: true })).output).toMatch(/ready> uname -a\nLinux /);
  await assistant.run(sessionId, 'exit 3');
  const status = await assistant.notice({ method: 'session_status', sessionId, status: 'closed', endpointId: 'nas' });
  expect(status.detail).toBe('The shell exited with status 3.');
  expect(await assistant.tool('read_output', { sessionId })).toMatchObject({ status: 'closed', hasMore: false });
  await expect(assistant.run(sessionId, 'ls')).rejects.toThrow('The session has ended.');

  const log = await activity();
  const story = log.map(({ request }) => request).filter((name) => /^terminal|^ask/.test(name));
  expect(story).toEqual(['askForTerminal', 'terminalApproved', 'terminalOpened', 'terminalClosed']);
  expect(JSON.stringify(log)).not.toMatch(/uname|awaitNotices/);
});

describe('nobody else gets at a session', () => {
  test('not a second client, another connection or another account', async () => {
    const sessionId = await assistant.open(owner);
    const elsewhere = terminalStation({ name: 'Oak Lane' });
    onTestFinished(elsewhere.close);
    const stranger = await newOwner(cloud).pair(elsewhere);
    for (const holder of [
      helper,
      await connectForTerminals(cloud, owner),
      await connectForTerminals(cloud, stranger),
    ]) {
      const other = await terminalClient(cloud, holder);
      await assistant.readUntil(sessionId, /42\r/, (await assistant.run(sessionId, 'echo $((6*7))')).endOffset);
      expect(await other.tool('list_sessions')).toEqual({ sessions: [] });
      const attempts = [sessionId, `${station.id}-0000000000000000`, 'made-up'].flatMap((id) => [
        other.tool('read_output', { sessionId: id }),
        other.run(id, 'ls'),
        other.tool('send_keys', { sessionId: id, keys: ['ctrl:c'] }),
        other.tool('close_session', { sessionId: id }),
      ]);
      expect([...new Set(await Promise.all(attempts.map(failure)))]).toEqual([
        expect.stringContaining('no such session'),
      ]);
      const borrowed = await send(holder.token, rpc('ping'), { 'mcp-session-id': assistant.transport.sessionId });
      expect([borrowed.status, other.notices]).toEqual([holder === helper ? 200 : 404, []]);
      await other.client.close();
    }
    expect((await sessionOf(sessionId)).status).toBe('open');

    const refused = assistant.asking('create_session', WANTED, async (url) => {
      const answers = [(await stranger.page(url)).message, await failure(stranger.post(url, {}))];
      expect(answers).toEqual(Array(2).fill(expect.stringContaining('has lapsed')));
      expect((await newOwner(cloud).send(url)).headers.get('location')).toMatch(/^\/sign-in\?next=%2Fsign%2F/);
      await owner.post(url, {});
    });
    await expect(refused).rejects.toThrow('The owner refused.');
  });

  test('a camera token and an agent key are refused here, and a terminal token at /mcp', async () => {
    const { key } = await station.call('createAgentKey', { name: 'Script' });
    for (const token of [(await connect(cloud, owner, { level: 'see' }, { scope: 'see' })).token, key]) {
      for (const method of ['POST', 'GET', 'DELETE']) {
        const { status, headers } = await send(
          token,
          method === 'POST' ? rpc('initialize', {}) : undefined,
          {},
          method,
        );
        expect([status, headers.get('www-authenticate')]).toEqual([
          401,
          expect.stringContaining('resource/shell/mcp"'),
        ]);
      }
    }
    expect((await postMcp(cloud, helper, rpc('tools/list'))).status).toBe(401);
  });
});

describe('an approval', () => {
  test('covers only what was shown, and serves one session', async () => {
    let [used, refusal] = [undefined, ''];
    await assistant.asking('create_session', WANTED, async (url) => {
      refusal = await failure(approveAt(owner, url, (action) => ({ ...action, reason: 'Something milder' })));
      used = await owner.approve([{ station: station.id, action: (await owner.page(url)).action }]);
      await owner.post(url, { approved: used });
    });
    expect(refusal).toContain('did not approve what the station was asked for');
    const again = assistant.asking('create_session', WANTED, async (url) => {
      refusal = await failure(owner.post(url, { approved: used }));
      await owner.post(url, {});
    });
    await expect(again).rejects.toThrow('The owner refused.');
    expect(refusal).toContain('did not approve');
    expect((await assistant.tool('list_sessions')).sessions).toHaveLength(1);
    expect((await activity()).findLast(({ request }) => request === 'terminalRefused').subject).toContain(
      WANTED.reason,
    );
  });

  test('is withdrawn when the assistant stops waiting', async () => {
    const stop = new AbortController();
    const creating = failure(assistant.tool('create_session', WANTED, { signal: stop.signal }));
    const { url } = await assistant.notice({ method: 'approval_needed' });
    stop.abort();
    await creating;
    await vi.waitFor(async () => expect((await station.call('describeTerminals', {})).asks).toEqual([]), PATIENCE);
    expect((await owner.page(url)).page).toBe('problem');
  });

  test('is needed to add, change and remove an endpoint', async () => {
    const change = (input, answer = (url) => approveAt(owner, url)) =>
      assistant.asking('manage_endpoints', input, answer);
    const data = { ...sshd.endpoint, label: 'Média server', host: 'NAS.test' };
    const before = sshd.log();
    await expect(change({ action: 'create', data }, (url) => owner.post(url, {}))).rejects.toThrow('refused');
    expect(sshd.log().slice(before.length)).not.toContain('preauth');
    const hostKey = await sshd.fingerprint();
    expect(await change({ action: 'create', data })).toMatchObject({ id: 'média-server', host: 'nas.test', hostKey });
    const sessionId = await assistant.open(owner, 'média-server');
    expect(await change({ action: 'update', id: 'média-server', data: { label: 'Films' } })).toMatchObject({
      ...data,
      label: 'Films',
      host: 'nas.test',
    });
    expect((await sessionOf(sessionId)).status).toBe('open');
    await change({ action: 'delete', id: 'films' });
    await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
    expect((await assistant.tool('manage_endpoints', { action: 'list' })).endpoints).toHaveLength(1);
  });
});

describe('a session closes', () => {
  test('when its client ends the MCP session, which is then unknown', async () => {
    const [sessionId, mcpSession] = [await assistant.open(owner), assistant.transport.sessionId];
    await assistant.transport.terminateSession();
    expect((await sessionOf(sessionId)).detail).toBe('The assistant disconnected.');
    expect((await send(helper.token, rpc('ping'), { 'mcp-session-id': mcpSession })).status).toBe(404);
    expect((await send(helper.token, rpc('ping'))).status).toBe(400);
  });

  test('when its client just goes, and what ran in it ends', async () => {
    const sessionId = await assistant.open(owner);
    await assistant.run(sessionId, 'echo pid $$.');
    const pid = Number((await assistant.readUntil(sessionId, /pid \d+\./)).match(/pid (\d+)\./)[1]);
    await assistant.client.close();
    await ended(sessionId, 'disconnected');
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), PATIENCE);
  });

  test('at Pause all, and the same client works again after it', async () => {
    const sessionId = await assistant.open(owner);
    await owner.call('pauseAll');
    await assistant.notice({ method: 'session_status', sessionId, status: 'closed' });
    await ended(sessionId, 'paused');
    await expect(assistant.tool('read_output', { sessionId })).rejects.toThrow('paused');
    await station.call('pauseAll', { paused: false });
    await assistant.open(owner);
  });

  test('at Turn off', async () => {
    const holder = await connectForTerminals(cloud, owner);
    const doomed = await terminalClient(cloud, holder);
    const sessionId = await doomed.open(owner);
    await owner.call('turnOff', { connection: holder.id });
    await doomed.notice({ method: 'session_status', sessionId, status: 'closed' });
    await ended(sessionId, 'has ended');
    await doomed.client.close();
  });

  test('as errored when the connection to the machine breaks', async () => {
    const sessionId = await assistant.open(owner);
    // The shell's parent is this session's own sshd process.
    await assistant.run(sessionId, 'kill -9 $PPID');
    await assistant.notice({ method: 'session_status', sessionId, status: 'errored' });
  });
});

test('a client that first tries the stateless revision falls back to a session', async () => {
  const modern = await terminalClient(cloud, helper, { versionNegotiation: { mode: 'auto' } });
  expect(await modern.tool('list_sessions')).toEqual({ sessions: [] });
  await modern.client.close();
});
