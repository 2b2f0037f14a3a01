import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, isIPv6 } from 'node:net';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { isAtHome } from '../../../firmware/protocol/link-address.ts';

export interface ListenOptions {
  /** Loopback by default. */
  host?: string;
  port: number;
  /** The address at which people reach the cloud, when a proxy or a tunnel is in front. */
  publicUrl?: string;
  /** The machine's name on the home network, for a cloud that listens on every address. */
  hostName?: string;
  /** How long a request may take to arrive. */
  requestTimeoutMs?: number;
  tls?: { key: string; cert: string };
}

export interface Listener {
  server: Server;
  publicUrl: string;
  /** Reaches the cloud from this machine. */
  localUrl: string;
  /** Until this is called, every request is asked to come back. */
  open(handler: RequestListener): void;
  /** Takes no more connections, and waits for the requests under way, but no longer than `signal`. */
  close(signal: AbortSignal): Promise<void>;
}

/** Longer than proxies keep an idle connection, so that none sends a request down one that is closing. */
const KEEP_ALIVE_MS = 130_000;

function originOf(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed : `https://${typed.trim()}`);
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isAtHome(url.hostname))) {
    throw new WatchfulError('invalid', 'The public address must be https, such as https://cameras.example.com.');
  }
  if (url.href === `${url.origin}/`) return url.origin;
  throw new WatchfulError('invalid', `The public address can have no path or password. Use ${url.origin}.`);
}

/** Binds the port before anything else starts, since the cloud's own address may depend on it. */
export async function listen(options: ListenOptions): Promise<Listener> {
  const { host = '127.0.0.1', port, publicUrl, tls, hostName, requestTimeoutMs = 60_000 } = options;
  const origin = publicUrl && originOf(publicUrl);
  const settings = { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: requestTimeoutMs };
  const server: Server = tls ? createTlsServer({ ...settings, ...tls }) : createServer(settings);
  let handler: RequestListener = (_, response) => response.writeHead(503, { 'retry-after': '1' }).end();
  server.on('request', (request, response) => handler(request, response));
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');

  const bound = server.address() as AddressInfo;
  const at = (name: string): string =>
    new URL(`${tls ? 'https' : 'http'}://${isIPv6(name) ? `[${name}]` : name}:${bound.port}`).origin;
  const local = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
  const name = (local !== bound.address && hostName) || (['127.0.0.1', '::1'].includes(local) ? 'localhost' : local);
  return {
    server,
    // Passkeys work on "localhost", and on no IP address.
    publicUrl: origin || at(name),
    localUrl: at(local),
    open(opened) {
      handler = opened;
    },
    async close(signal) {
      const closed = new Promise((resolve) => server.close(resolve));
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      if (!signal.aborted) await Promise.race([closed, once(signal, 'abort')]);
      clearInterval(sweep);
      server.closeAllConnections();
    },
  };
}
