// The two ways to Home Assistant: it joins the station's broker, or the station joins the one that it already has.
import { setTimeout as sleep } from 'node:timers/promises';
import type { IClientOptions } from 'mqtt';
import { z } from 'zod';
import type { MqttServer } from '../cameras/mqtt/server.ts';
import type { Message } from '../cameras/mqtt/session.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { MQTT_PLAIN_PORT, MQTT_TLS_PORT } from '../protocol/node-topics.ts';
import { stationTopic } from './home-assistant-entities.ts';

const CONNECT_WITHIN_MS = 8000;

export interface Channel {
  readonly ready: boolean;
  publish(topic: string, payload: string, retain: boolean): void;
  close(): Promise<void>;
}

export const OwnBroker = z.object({
  address: z.string(),
  username: z.string().optional(),
  password: z.string().optional(),
  certificate: z.string().optional(),
});
export type OwnBroker = z.output<typeof OwnBroker>;

export async function stationChannel(server: MqttServer): Promise<Channel> {
  const broker = await server.broker();
  return { ready: true, publish: (...message) => broker.publish(...message), close: async () => {} };
}

/** Brings a typed address to the form `mqtt://host:port`. */
export function tidyBrokerAddress(typed: string): string {
  const url = URL.parse(typed.includes('://') ? typed : `mqtt://${typed}`);
  if (!url?.hostname || !['mqtt:', 'mqtts:'].includes(url.protocol) || typed.includes('@')) {
    const remedy = 'Give mqtt://host or mqtts://host, and the user name and password apart from it.';
    throw new WatchfulError('invalid', `That broker address is not understood. ${remedy}`);
  }
  return `${url.protocol}//${url.hostname}:${url.port || (url.protocol === 'mqtts:' ? MQTT_TLS_PORT : MQTT_PLAIN_PORT)}`;
}

/** Given a whole address, the library would have Node warn the owner of `url.parse`. */
function clientOptions({ address, username, password, certificate }: OwnBroker): IClientOptions {
  const { protocol, hostname, port } = new URL(address);
  const place = { protocol: protocol === 'mqtts:' ? 'mqtts' : 'mqtt', host: hostname.replace(/^\[|\]$/g, '') } as const;
  return {
    ...place,
    port: Number(port),
    username,
    password,
    ca: certificate,
    connectTimeout: CONNECT_WITHIN_MS,
    keepalive: 20,
  };
}

/** Rejects with the cause if the broker does not let the station in. */
export async function checkOwnBroker(own: OwnBroker): Promise<void> {
  const { default: mqtt } = await import('mqtt');
  try {
    const client = await mqtt.connectAsync('', { ...clientOptions(own), reconnectPeriod: 0 }, false);
    await client.endAsync();
  } catch (error) {
    const { code, message } = error as Error & { code?: unknown };
    throw typeof code === 'number'
      ? new WatchfulError('invalid', `${own.address} refused the login. Check the user name and password.`)
      : new WatchfulError('unavailable', `${own.address} could not be used: ${message || code}. Check the address.`);
  }
}

interface Listeners {
  onConnect(): void;
  onMessage(message: Message): void;
  onError(error: Error): void;
}

export async function ownChannel(own: OwnBroker, stationId: string, listeners: Listeners): Promise<Channel> {
  const { default: mqtt } = await import('mqtt');
  const status = stationTopic(stationId, 'status');
  const client = mqtt.connect({
    ...clientOptions(own),
    clientId: `watchful-${stationId}`,
    reconnectPeriod: 3000,
    reconnectOnConnackError: true,
    will: { topic: status, payload: 'offline', retain: true, qos: 1 },
  });
  client.on('error', listeners.onError).on('connect', listeners.onConnect);
  client.on('message', (topic, payload, { retain }) => listeners.onMessage({ topic, payload, retain }));
  client.subscribe(stationTopic(stationId, 'acknowledge'), { qos: 1 });
  return {
    get ready() {
      return client.connected;
    },
    publish: (topic, payload, retain) => client.publish(topic, payload, { qos: 1, retain }),
    async close() {
      // Once this is acknowledged, so is everything before it.
      const said = client.connected && client.publishAsync(status, 'offline', { qos: 1, retain: true }).catch(() => {});
      await Promise.race([said, sleep(1000, undefined, { ref: false })]);
      await client.endAsync(true);
    },
  };
}
