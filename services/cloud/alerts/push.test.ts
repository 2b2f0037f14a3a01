import { decodeJwt, importJWK, jwtVerify } from 'jose';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { alertReceiver } from '../../../test/support/alert-receiver.ts';
import { browserOf, DAY_MS, grant, PATIENCE, testCloud, testStation } from '../../../test/support/cloud.ts';

const service = await alertReceiver();
afterAll(service.close);

async function household(options = {}) {
  const cloud = await testCloud({ guard: service.guard, ...options });
  const station = await testStation(cloud);
  onTestFinished(() => [station.link.close(), cloud.close()][1]);
  const [owner, anyone] = [await browserOf(cloud, station.account), await browserOf(cloud)];
  const [ownPhone, memberPhone] = ['owner', 'member'].map((role) => service.phone(`/${station.id}/${role}`));
  const own = await owner('POST', '/api/push/receivers', { name: 'My phone', subscription: ownPhone.subscription });
  expect(own.message).toBeUndefined();
  const invite = async () => (await owner('POST', '/api/push/invitations', { name: 'Carer' })).link.split('#')[1];
  const join = (invitation, { subscription } = memberPhone) =>
    anyone('POST', '/api/push/join', { invitation, subscription });
  const member = await join(await invite());
  async function raise(...alert) {
    station.raise(...alert);
    await vi.waitFor(() => expect(station.outbox.pending()).toEqual([]), PATIENCE);
  }
  return { cloud, station, owner, anyone, own, ownPhone, member, memberPhone, invite, join, raise };
}

test('a fall reaches the owner and a member while all is paused, and the member acknowledges it', async () => {
  const { station, owner, anyone, member, ownPhone, memberPhone, raise } = await household();
  await station.pause();
  await raise('Someone fell', 'fall');
  const [[mine], [theirs]] = [ownPhone.messages(), memberPhone.messages()];
  expect(mine).toMatchObject({
    kind: 'fall',
    urgent: true,
    title: 'Someone fell',
    path: expect.stringContaining(`/app/v/${station.id}?`),
  });
  expect([theirs.title, theirs.path, theirs.tag]).toEqual(['Someone fell', undefined, mine.tag]);

  const acknowledge = async (token) => (await anyone('POST', '/api/push/acknowledge', { token })).status;
  expect([await acknowledge('made-up'), station.acknowledged]).toEqual([403, []]);
  expect([await acknowledge(theirs.acknowledge), station.acknowledged]).toEqual([200, ['Someone fell']]);
  await owner('DELETE', `/api/push/receivers/${member.id}`);
  expect(await acknowledge(theirs.acknowledge)).toBe(403);
  await raise('A caller');
  expect([ownPhone.messages()[1].acknowledge, memberPhone.messages().length]).toEqual([undefined, 1]);
});

test.each([
  ['https://localhost:8443', 'mailto:watchful@example.com'],
  ['https://cloud.example', 'https://cloud.example'],
])('a cloud at %s gives push services the contact %s', async (publicUrl, contact) => {
  const { station, raise } = await household({ publicUrl });
  await raise('A caller');
  const [{ headers }] = service.at(`/${station.id}/owner`);
  expect(decodeJwt(/t=([^,]+)/.exec(headers.authorization)[1]).sub).toBe(contact);
});

test('a test push is signed with the key that browsers are given, and a failure is reported', async () => {
  const { station, owner, anyone, own, ownPhone } = await household();
  expect((await owner('POST', `/api/push/receivers/${own.id}/test`)).status).toBe(200);
  expect(ownPhone.messages()).toMatchObject([{ kind: 'test' }]);
  const [{ headers }] = service.at(`/${station.id}/owner`);
  const key = Buffer.from((await anyone('GET', '/api/push/key')).key, 'base64url');
  const jwk = { kty: 'EC', crv: 'P-256', x: key.toString('base64url', 1, 33), y: key.toString('base64url', 33) };
  await jwtVerify(/t=([^,]+)/.exec(headers.authorization)[1], await importJWK(jwk, 'ES256'), {
    audience: service.url(''),
  });
  expect(headers).toMatchObject({ urgency: 'high', 'content-encoding': 'aes128gcm' });
  service.answers[`/${station.id}/owner`] = () => 403;
  expect(await owner('POST', `/api/push/receivers/${own.id}/test`)).toMatchObject({
    status: 503,
    message: expect.stringContaining('403'),
  });
});

test('an invitation works once and for a week, and a bad subscription does not use it up', async () => {
  const { cloud, invite, join, memberPhone } = await household();
  const [first, second] = [await invite(), await invite()];
  const { endpoint, keys } = memberPhone.subscription;
  for (const subscription of [
    { endpoint: 'http://127.0.0.1/', keys },
    { endpoint, keys: { ...keys, p256dh: 'B'.repeat(87) } },
  ]) {
    expect((await join(first, { subscription })).status).toBe(400);
  }
  expect([(await join(first)).status, (await join(first)).status]).toEqual([200, 404]);
  cloud.time.aheadMs = 7 * DAY_MS;
  expect((await join(second)).status).toBe(404);
});

test('nobody reaches a receiver but its own browser and its account’s owner', async () => {
  const { cloud, owner, anyone, own, member, memberPhone } = await household();
  const [neighbour, asMember] = [
    await browserOf(cloud, 'another-account'),
    { authorization: `Bearer ${member.token}` },
  ];
  expect((await anyone('GET', '/api/push/receivers', undefined, asMember)).status).toBe(401);
  expect((await anyone('DELETE', `/api/push/receivers/${own.id}`, undefined, asMember)).status).toBe(404);
  expect((await neighbour('DELETE', `/api/push/receivers/${own.id}`)).status).toBe(404);
  expect((await neighbour('GET', '/api/push/receivers')).receivers).toEqual([]);
  expect(
    (await owner('POST', '/api/push/invitations', { name: 'X' }, { origin: 'https://other.example' })).status,
  ).toBe(401);
  expect(
    (await anyone('PUT', `/api/push/receivers/${member.id}`, { subscription: memberPhone.subscription }, asMember))
      .status,
  ).toBe(200);
  expect((await anyone('DELETE', `/api/push/receivers/${member.id}`, undefined, asMember)).status).toBe(200);
  expect((await owner('GET', '/api/push/receivers')).receivers).toEqual([
    { id: own.id, role: 'owner', name: 'My phone', state: 'on' },
  ]);
});

test('the owner hears when a member’s phone drops out, and long words still fit a message', async () => {
  const { station, owner, ownPhone, raise } = await household();
  service.answers[`/${station.id}/member`] = () => 410;
  await raise('家'.repeat(3000), 'alert');
  expect(ownPhone.messages().map(({ title }) => title)).toEqual([
    `${'家'.repeat(120)}…`,
    'Carer no longer gets alerts',
  ]);
  expect((await owner('GET', '/api/push/receivers')).receivers.map(({ state }) => state)).toEqual(['on', 'lost']);
});

test('the owner alone is warned, once, a week before a connection ends', async () => {
  const { cloud, station, ownPhone, memberPhone } = await household({ expiryCheckMs: 20 });
  await grant(cloud.parts, [station], { name: 'First', expiresMs: Date.now() + 10 * DAY_MS });
  await grant(cloud.parts, [station], { name: 'Second', expiresMs: Date.now() + 12 * DAY_MS });
  for (const [days, count] of [
    [3, 1],
    [5, 2],
  ]) {
    cloud.time.aheadMs = days * DAY_MS;
    await vi.waitFor(() => expect(ownPhone.messages()).toHaveLength(count), PATIENCE);
  }
  expect(ownPhone.messages().map(({ title }) => title)).toEqual([
    'First loses access in 7 days',
    'Second loses access in 7 days',
  ]);
  expect(memberPhone.messages()).toEqual([]);
});
