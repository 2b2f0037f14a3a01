// The library's own probe asks only for the older type of device, which a camera need no longer claim to be.
import { randomUUID } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { setTimeout as sleep } from 'node:timers/promises';
import onvifXml from 'onvif/lib/utils.js';
import type { ProbeReply } from './onvif-jobs.ts';

const GROUP = { address: '239.255.255.250', port: 3702 };
const REPLIES = 512;
/** Multicast is often lost on Wi-Fi. */
const ROUNDS = 3;

/** A device answers only if it has every type in a probe, so each has its own. Some go by the prefix alone. */
const TYPES = [
  { prefix: 'dn', name: 'NetworkVideoTransmitter', namespace: 'http://www.onvif.org/ver10/network/wsdl' },
  { prefix: 'tds', name: 'Device', namespace: 'http://www.onvif.org/ver10/device/wsdl' },
];

function probeFor({ prefix, name, namespace }: (typeof TYPES)[number]): string {
  return [
    '<Envelope xmlns="http://www.w3.org/2003/05/soap-envelope"',
    ` xmlns:wsa="http://schemas.xmlsoap.org/ws/2004/08/addressing" xmlns:${prefix}="${namespace}">`,
    `<Header><wsa:MessageID>urn:uuid:${randomUUID()}</wsa:MessageID>`,
    '<wsa:To>urn:schemas-xmlsoap-org:ws:2005:04:discovery</wsa:To>',
    '<wsa:Action>http://schemas.xmlsoap.org/ws/2005/04/discovery/Probe</wsa:Action></Header>',
    `<Body><Probe xmlns="http://schemas.xmlsoap.org/ws/2005/04/discovery"><Types>${prefix}:${name}</Types></Probe></Body>`,
    '</Envelope>',
  ].join('');
}

/** Asks from one of this machine's addresses, and gathers what answers in `waitMs`. */
export async function probeFrom(ownAddress: string, waitMs: number): Promise<ProbeReply[]> {
  const replies: ProbeReply[] = [];
  // A network that is down, or one device's malformed answer, must not hide the others.
  const socket = createSocket('udp4').on('error', () => {});
  socket.on('message', (xml, { address: from }) =>
    onvifXml.parseSOAPString(String(xml), (error, body) => {
      if (!error && replies.length < REPLIES) replies.push({ reply: onvifXml.linerase(body), from });
    }),
  );
  socket.bind(0, ownAddress, () => socket.setMulticastInterface(ownAddress));
  for (let round = 0; round < ROUNDS; round++) {
    for (const type of TYPES) socket.send(probeFor(type), GROUP.port, GROUP.address);
    await sleep(waitMs / ROUNDS);
  }
  socket.close();
  return replies;
}
