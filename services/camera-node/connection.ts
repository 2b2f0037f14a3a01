import { once } from 'node:events';
import { connect, type TLSSocket } from 'node:tls';
import { type IClientOptions, MqttClient } from 'mqtt';
import { fingerprintOf } from '../../firmware/protocol/node-join.ts';
import type { HubAddress } from './identity.ts';

const CONNECT_WITHIN_MS = 10_000;
/** Either side gives up after one and a half times this. */
const KEEPALIVE_S = 10;
/** MQTT's codes for a wrong password and for a client that is not authorised. */
const REFUSALS = [4, 5];

export interface Dialled {
  socket: TLSSocket;
  fingerprint: string;
}

/** Sends nothing. The caller decides by the fingerprint whether to log in. */
export async function dial({ host, port }: HubAddress, signal: AbortSignal): Promise<Dialled> {
  // A hub signs its own certificate, so there is no authority to check it against.
  const socket = connect({ host, port, rejectUnauthorized: false }).setNoDelay();
  socket.on('error', () => socket.destroy());
  const end = (): unknown => socket.destroy();
  signal.addEventListener('abort', end);
  socket.once('close', () => signal.removeEventListener('abort', end));
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.any([signal, AbortSignal.timeout(CONNECT_WITHIN_MS)]) });
    return { socket, fingerprint: fingerprintOf(socket.getPeerCertificate()) };
  } catch (error) {
    socket.destroy();
    throw (error as Error).name === 'AbortError' ? new Error('it does not answer') : error;
  }
}

export interface Connection {
  client: MqttClient;
  socket: TLSSocket;
  closed: Promise<void>;
}

/** One connection, which never reconnects: by then the hub may be elsewhere. */
export async function logIn(socket: TLSSocket, options: IClientOptions): Promise<Connection | 'refused'> {
  const client = new MqttClient(() => socket, {
    ...options,
    protocolVersion: 4,
    reconnectPeriod: 0,
    keepalive: KEEPALIVE_S,
    // Only an answer shows that the hub is there, however much is being sent.
    reschedulePings: false,
    connectTimeout: CONNECT_WITHIN_MS,
    // The cache of all 65,536 packet ids costs more memory than it saves time.
    writeCache: false,
  });
  const closed = new Promise<void>((resolve) => socket.once('close', () => client.end(true, () => resolve())));
  try {
    await new Promise((resolve, reject) => {
      client.once('connect', resolve).on('error', reject);
      closed.then(() => reject(new Error('it closed the connection')));
    });
    return { client, socket, closed };
  } catch (error) {
    socket.destroy();
    if (REFUSALS.includes((error as { code: number }).code)) return 'refused';
    throw error;
  }
}
