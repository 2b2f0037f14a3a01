// Client metadata documents, served on loopback. No name is looked up on the network.
import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { stationCertificate } from '../../../firmware/system/certificate.ts';
import { stubResolver } from '../../../test/support/alert-receiver.ts';
import { testCloud } from '../../../test/support/cloud.ts';
import { type GuardedStation, ownCloud, type TestCloud } from '../../../test/support/guarded-station.ts';
import { authorize, connect, newOwner, type Owner, oauth } from '../../../test/support/owner.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';

const DOCUMENTS = {
  '/good': { grant_types: ['authorization_code', 'urn:example:other'], scope: 'openid' },
  '/other-id': { client_id: 'https://claude.ai/client' },
  '/plain-http': { redirect_uris: ['http://a.example/callback'] },
  '/signs': { token_endpoint_auth_methods_supported: ['private_key_jwt'], jwks_uri: 'https://a.example/keys' },
  '/huge': { client_name: 'x'.repeat(100_000) },
};
const fetched = [];
let server: Server;
let site: string;
let station: GuardedStation;
let cloud: TestCloud;
let owner: Owner;

beforeAll(async () => {
  const { key, cert } = await stationCertificate(scratchFolder(), 'client');
  server = createServer({ key, cert }, ({ url }, response) => {
    fetched.push(url);
    if (url === '/down') return response.writeHead(502).end();
    if (url === '/cut') return response.destroy();
    if (url === '/moved') return response.writeHead(302, { location: '/good' }).end();
    const document = { client_id: site + url, client_name: 'Documented', redirect_uris: ['http://127.0.0.1/callback'] };
    response.end(JSON.stringify({ ...document, ...DOCUMENTS[url] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site = `https://127.0.0.1:${server.address().port}`;
  const guard = { ca: cert, allowedAddresses: ['127.0.0.1'], lookup: stubResolver({}) };
  ({ station, cloud } = await ownCloud(undefined, { guard, publicUrl: 'https://behind-a-proxy.example' }));
  owner = await newOwner(cloud).pair(station);
});
afterAll(async () => {
  server.close().closeAllConnections();
  station.close();
  await cloud.close();
});

test('a client signs in by its metadata document, without registering', async () => {
  const helper = await connect(cloud, owner, {}, { client_id: `${site}/good` });
  expect(await cloud.access.authenticate((await helper.refresh()).access_token)).toMatchObject({ name: 'Documented' });
});

test.each(['/other-id', '/plain-http', '/huge', '/moved'])('the document at %s is refused', async (path) => {
  const asked = {
    client_id: site + path,
    redirect_uri: DOCUMENTS[path]?.redirect_uris?.[0] ?? 'http://127.0.0.1/callback',
  };
  expect(await authorize(cloud, owner, asked)).toMatchObject({ status: 400, location: null });
  expect(fetched.at(-1)).toBe(path);
});

test.each([
  ['/down', 503, 'temporarily_unavailable'],
  ['/cut', 503, 'temporarily_unavailable'],
  ['/moved', 400, 'invalid_client'],
  ['/signs', 401, 'invalid_client'],
])('a refresh by the client at %s gets %i', async (path, status, error) => {
  const fields = { grant_type: 'refresh_token', client_id: site + path, refresh_token: 'any' };
  expect(await oauth(cloud, 'token', fields)).toMatchObject({ status, error });
});

test('no document is fetched from a private address', async () => {
  const guarded = await testCloud({ guard: { lookup: stubResolver({ 'inside.example': '127.0.0.1' }) } });
  let connections = 0;
  server.on('connection', () => connections++);
  for (const address of [site, site.replace('127.0.0.1', 'inside.example')]) {
    expect((await authorize(guarded, newOwner(guarded), { client_id: `${address}/good` })).status).toBe(400);
  }
  await guarded.close();
  expect(connections).toBe(0);
});
