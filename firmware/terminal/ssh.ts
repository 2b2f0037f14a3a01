// All that needs ssh2, which a station without terminal sessions never loads.
import { hash } from 'node:crypto';
import { connect } from 'node:net';
import type { Client, ClientChannel, ConnectConfig } from 'ssh2';
import { WatchfulError } from '../protocol/errors.ts';
import type { Endpoint, WantedEndpoint } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import { addressOf } from '../protocol/terminal-words.ts';
import { addressesOf, type Network } from './address.ts';

const CONNECT_MS = 15_000;
const KEEP_ALIVE = { keepaliveInterval: 15_000, keepaliveCountMax: 3 };

export interface Shell {
  client: Client;
  channel: ClientChannel;
}

const ssh2 = async () => (await import('ssh2')).default;

export function fingerprintOf(key: Buffer): string {
  return `SHA256:${hash('sha256', key, 'base64').replace(/=$/, '')}`;
}

export async function newKeyPair(comment: string): Promise<{ privateKey: string; publicKey: string }> {
  const pair = (await ssh2()).utils.generateKeyPairSync('ed25519', { comment });
  return { privateKey: pair.private, publicKey: pair.public };
}

function failureOf(endpoint: WantedEndpoint, error?: Error & { level?: string; code?: string }): WatchfulError {
  const { label, username } = endpoint;
  if (error?.level === 'client-authentication') {
    const remedy = `Add its public key to ~/.ssh/authorized_keys of ${username} there.`;
    return new WatchfulError('forbidden', `${label} refused the station’s key. ${remedy}`);
  }
  const cause = typeof error?.code === 'string' ? error.code : (error?.message.slice(0, 100) ?? 'it hung up');
  const remedy = 'Check that it is on, and that it serves SSH on that port.';
  return new WatchfulError('unavailable', `${addressOf(endpoint)} cannot be reached (${cause}). ${remedy}`);
}

function wrongKey({ label, hostKey }: WantedEndpoint, shown: string): WatchfulError {
  return new WatchfulError(
    'forbidden',
    `${label} showed the host key ${shown} instead of ${hostKey}. Another machine may be posing as it. ` +
      'If it was reinstalled, check the new key on the machine itself, and update the endpoint with it.',
  );
}

/** Connects, refusing any host key but the endpoint's. `begin` says when the attempt has succeeded. */
async function attempt<Result>(
  endpoint: WantedEndpoint,
  network: Network,
  login: ConnectConfig,
  begin: (client: Client, shown: () => string, done: (result: Result) => void) => void,
): Promise<Result> {
  const { host, port, username, hostKey } = endpoint;
  const addresses = await addressesOf(host, network);
  const client = new (await ssh2()).Client();
  const { promise, resolve, reject } = Promise.withResolvers<Result>();
  const sock = connect({
    ...{ host, port, noDelay: true, autoSelectFamily: true },
    lookup: (_name, _options, found) => setImmediate(found, null, addresses),
  });
  const deadline = setTimeout(() => reject(failureOf(endpoint, new Error('no answer'))), CONNECT_MS);
  let shown = '';
  function hostVerifier(key: Buffer): boolean {
    shown = fingerprintOf(key);
    if (hostKey === undefined || shown === hostKey) return true;
    reject(wrongKey(endpoint, shown));
    return false;
  }
  client.on('error', (error) => reject(failureOf(endpoint, error))).on('close', () => reject(failureOf(endpoint)));
  try {
    begin(client, () => shown, resolve);
    client.connect({ sock, username, hostVerifier, readyTimeout: 0, ...KEEP_ALIVE, ...login });
    return await promise;
  } catch (error) {
    sock.destroy();
    throw error;
  } finally {
    clearTimeout(deadline);
  }
}

/** The fingerprint of the key that the machine proves to hold. Nobody is logged in. */
export function hostKeyOf(endpoint: WantedEndpoint, network: Network): Promise<string> {
  return attempt<string>(endpoint, network, { authHandler: () => {} }, (client, shown, done) =>
    client.once('handshake', () => {
      done(shown());
      setImmediate(() => client.end().destroy());
    }),
  );
}

export function openShell(endpoint: Endpoint, privateKey: string, network: Network): Promise<Shell> {
  const window = { term: 'xterm-256color', cols: TERMINAL.columns, rows: TERMINAL.rows };
  return attempt<Shell>(endpoint, network, { privateKey, authHandler: ['publickey'] }, (client, _, done) =>
    client.once('ready', () =>
      client.shell(window, (error, channel) => (error ? client.emit('error', error) : done({ client, channel }))),
    ),
  );
}
