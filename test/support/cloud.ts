// A real cloud, with accounts and grants written straight into its database, and stations whose link and outbox
// are real and whose answers the test scripts.

import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import pino from 'pino';
import { Outbox } from '../../firmware/alerts/outbox.ts';
import { Link } from '../../firmware/link/link.ts';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { hashOf, newId, newSecret } from '../../firmware/protocol/grant-secrets.ts';
import { stationIdOf } from '../../firmware/protocol/link-handshake.ts';
import { Connections } from '../../services/cloud/access/connections.ts';
import { cookieOf } from '../../services/cloud/accounts/sessions.ts';
import { MIGRATIONS, startCloud } from '../../services/cloud/main.ts';
import { openStorage } from '../../services/cloud/storage/start.ts';
import { scratchFolder } from './scratch.ts';
import { stationParts } from './station-parts.ts';

export const silent = pino({ level: 'silent' });
export const PATIENCE = { timeout: 60_000, interval: 25 };
export const DAY_MS = 24 * 3_600_000;

/** `time.aheadMs` moves the cloud's clock. */
export async function testCloud(options = {}) {
  const time = { aheadMs: 0 };
  const settings = { dataFolder: scratchFolder(), port: 0, log: silent, retryAfterMs: 50, ...options };
  const cloud = await startCloud({ clock: () => Date.now() + time.aheadMs, ...settings });
  return { ...cloud, time, dataFolder: settings.dataFolder };
}

/** A second way into the database of a cloud that runs in a process of its own. */
export async function storageOf({ dataFolder, databaseUrl = '', secret = '' }) {
  return { ...(await openStorage({ dataFolder, databaseUrl, secret, log: silent }, MIGRATIONS)), clock: Date.now };
}

export function newIdentity() {
  const pair = generateKeyPairSync('ed25519');
  const publicKey = pair.publicKey.export({ format: 'der', type: 'spki' }).subarray(-32);
  return { id: stationIdOf(publicKey), publicKey, sign: (bytes) => sign(null, bytes, pair.privateKey) };
}

export function answerOf(text, more = {}) {
  const searched = { from: '2026-06-01T00:00:00Z', to: '2026-06-01T12:00:00Z' };
  return { text, verdict: 'seen', searched, gaps: [], moments: [], ...more };
}

export async function pairStation({ db }, station, account) {
  const times = { created_ms: 0, paused_ms: 0, resumed_ms: 0 };
  await db
    .insertInto('pairings')
    .values({ station, id: `p${station}`, account, passkeys: '', ...times })
    .execute();
}

/** Each station needs an `id` and a list of `devices`, to which the new one is added. Returns the bearer token too. */
export async function grant(
  parts,
  stations,
  { level = 'see', name = 'Helper', expiresMs = Date.now() + 90 * DAY_MS } = {},
) {
  const [id, token] = [newId(), `wak_${newSecret()}`];
  const connections = new Connections(parts);
  await connections.add({ id, account: stations[0].account, kind: 'agentKey', name, level, keyHash: hashOf(token) });
  for (const station of stations) {
    station.devices.push({ id, name, level, cameras: 'all', paused: false, expiresMs });
    await connections.grant(id, station.id, { device: id, key: `station-key-${id}`, expiresMs });
  }
  return { id, token };
}

/** Set `script.NAME` to answer a request. `asked` lists what came through the door. */
export async function testStation(
  cloud,
  { name = 'Maple Street', account = newId(), url = cloud.localUrl, ...more } = {},
) {
  const identity = newIdentity();
  const { id } = identity;
  const hub = stationParts();
  hub.history.db.run('UPDATE station SET id = ?, name = ?', id, name);
  const [devices, asked, acknowledged] = [[], [], []];
  const state = { pairing: `p${id}`, tombstones: [], pausedMs: 0, resumedMs: 0, passkeys: [], connections: devices };
  const script = {
    ask: () => answerOf(`All is well at ${name}.`),
    subscribeAlerts: () => ({}),
    unsubscribeAlerts: () => ({}),
  };
  const details = { name, timezone: 'America/New_York' };
  const outbox = new Outbox({ ...hub, connections: { list: () => devices }, appUrl: () => link.publicUrl });
  const link = new Link({
    ...{ identity, outbox, clock: Date.now, log: silent, ...more },
    station: () => details,
    isPaired: () => true,
    accessHandlers: { mergeAccess: () => state },
    acknowledge: (alert) => acknowledged.push(alert),
    async door(key, request, input) {
      asked.push({ key, request, input });
      if (!script[request]) throw new WatchfulError('not_found', `${name} has no such thing.`);
      return script[request](input);
    },
  });
  async function dial(address) {
    link.dial(address);
    await once(link, 'online', { signal: AbortSignal.timeout(PATIENCE.timeout) });
  }
  async function change(changes) {
    Object.assign(state, changes);
    await link.send('accessChanged', {});
  }
  await pairStation(cloud.parts, id, account);
  await dial(url);
  return {
    ...{ id, account, details, link, outbox, devices, script, asked, acknowledged, dial },
    turnOff: (connection) => change({ tombstones: [...state.tombstones, connection.id] }),
    pause: () => change({ pausedMs: Date.now() }),
    raise: (headline, kind = 'door') =>
      outbox.raise({ id: headline, camera: hub.porch, kind, atMs: Date.now(), headline }),
  };
}

export function postMcp(cloud, { token }, body, headers = {}) {
  return fetch(`${cloud.localUrl}/mcp`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

export const rpc = (method, params?, id = 1) => ({ jsonrpc: '2.0', id, method, params });

/** The tool's result, with its first block of text as `text`. */
export async function callTool(cloud, connection, name, args = {}) {
  const { result, error } = await (
    await postMcp(cloud, connection, rpc('tools/call', { name, arguments: args }))
  ).json();
  if (error) throw new Error(error.message);
  return { ...result, text: result.content[0].text };
}

/** Calls the cloud's own API as a signed-in owner's page would, or with no account as a stranger's. */
export async function browserOf(cloud, account?) {
  const secret = newSecret();
  const session = { hash: hashOf(secret), account, proof: 'passkey', expires_ms: Date.now() + 365 * DAY_MS };
  if (account) await cloud.parts.db.insertInto('sessions').values(session).execute();
  const own = { origin: cloud.publicUrl, cookie: `${cookieOf(cloud.publicUrl).name}=${secret}` };
  return async (method, path, body?, headers = {}) => {
    const json = body && { 'content-type': 'application/json' };
    const response = await fetch(cloud.localUrl + path, {
      method,
      headers: { ...own, ...json, ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  };
}
