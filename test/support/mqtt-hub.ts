// The hub's broker on loopback, with a list in place of vision, and clients to try it with.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import mqtt from 'mqtt';
import { startMqtt } from '../../firmware/cameras/mqtt/start.ts';
import { mqttRequests } from '../../firmware/protocol/requests-nodes.ts';
import { scratchFolder } from './scratch.ts';
import { stationParts } from './station-parts.ts';

export const PATIENTLY = { timeout: 60_000, interval: 50 };

/** Enough of a JPEG for the broker, which does not decode. */
export const jpegLike = (text: string) => Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe0]), Buffer.from(text)]);

export async function mqttHub({ dataFolder = scratchFolder(), port = 0 } = {}) {
  const parts = stationParts(dataFolder);
  const pushed = [];
  const push = (camera, what) => pushed.push({ camera, ...what });
  const broker = await startMqtt({ ...parts, host: '127.0.0.1', port, push, isClockSure: () => true });
  const call = async (name, input = {}) => broker.handlers[name](mqttRequests[name].input.parse(input), parts.caller());
  return {
    ...parts,
    ...broker,
    pushed,
    call,
    add: (firmware, more = {}) => call('addMqttCamera', { name: firmware, firmware, ...more }),
  };
}

/** Runs Debian's `mosquitto_pub` or `mosquitto_sub` with a login. A failure is returned, not thrown. */
export function mosquitto(program: 'pub' | 'sub', login, args: string[], options = {}) {
  const { host, port, username, password, certificate } = login;
  const trusted = join(scratchFolder(), 'hub.pem');
  if (certificate) writeFileSync(trusted, certificate);
  const words = ['-h', host, '-p', String(port), '-u', username, '-P', password];
  return execa(`mosquitto_${program}`, [...words, ...(certificate ? ['--cafile', trusted] : []), ...args], {
    reject: false,
    timeout: 60_000,
    ...options,
  });
}

export const publish = (login, topic: string, input: string | Buffer, ...flags: string[]) =>
  mosquitto('pub', login, ['-t', topic, '-q', '1', '-s', ...flags], { input });

export function connectClient({ certificate, ...login }, options = {}) {
  const protocol = certificate ? 'mqtts' : 'mqtt';
  return mqtt.connectAsync({ ...login, protocol, ca: certificate, reconnectPeriod: 0, ...options }, undefined, false);
}
