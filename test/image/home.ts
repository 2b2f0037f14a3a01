// The world around a box under test. Everything here is on loopback, which the box knows as 10.0.2.2.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { pino } from 'pino';
import selfsigned from 'selfsigned';
import { startCloud } from '../../services/cloud/main.ts';
import { startRtspCamera } from '../support/rtsp-camera.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ENCODERS, ffmpegFile, repeated } from '../support/video-files.ts';

export const HOST = '10.0.2.2';
export const CLOUD = 'https://cloud.test:8443';

async function answerUdp(port: number, answer: (question: Buffer) => Buffer) {
  const socket = createSocket('udp4', (question, from) => socket.send(answer(question), from.port, from.address));
  await once(socket.bind(port, '127.0.0.1'), 'listening');
  return socket;
}

/** Every name has the one IPv4 address. */
function answerDns(query: Buffer) {
  const end = query.indexOf(0, 12) + 5;
  const isAddress = query.readUInt16BE(end - 4) === 1;
  const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, Number(isAddress), 0, 0, 0, 0];
  const record = [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, ...HOST.split('.').map(Number)];
  return Buffer.from([...header, ...query.subarray(12, end), ...(isAddress ? record : [])]);
}

function answerNtp(request: Buffer) {
  const reply = Buffer.alloc(48);
  reply.set([0x24, 2]);
  request.copy(reply, 24, 40, 48);
  const now = (BigInt(Date.now() + 2_208_988_800_000) << 32n) / 1000n;
  for (const at of [16, 32, 40]) reply.writeBigUInt64BE(BigInt.asUintN(64, now), at);
  return reply;
}

export type Home = Awaited<ReturnType<typeof startHome>>;

/**
 * A name server, a time server and a camera. Nothing happens in its picture: an emulated processor takes seconds for
 * each run of the detector, and cannot follow anyone. files.image.test.ts runs the root's detector on people.
 */
export async function startHome() {
  const sockets = [await answerUdp(53, answerDns), await answerUdp(123, answerNtp)];
  const nothing = '-f lavfi -i smptebars=s=320x240:r=2,noise=c0s=6:c0f=t -t 20 -g 4 -pix_fmt yuv420p';
  const file = await repeated(await ffmpegFile(`${nothing} ${ENCODERS.h264}`.split(' ')), 180);
  const camera = await startRtspCamera({ hall: { file } });
  return {
    camera: camera.url('hall').replace('127.0.0.1', HOST),
    async close() {
      for (const socket of sockets) socket.close();
      await camera.stop();
    },
  };
}

/** With a certificate of its own, which a box trusts once it is on the card as ca.pem. */
export async function startPrivateCloud() {
  const { hostname, port } = new URL(CLOUD);
  const { private: key, cert } = await selfsigned.generate([{ name: 'commonName', value: hostname }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date('2020-01-01'),
    notAfterDate: new Date('2099-01-01'),
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: hostname }] }],
  });
  const options = { dataFolder: scratchFolder(), log: pino({ level: 'warn' }), host: '127.0.0.1', port: Number(port) };
  return { ...(await startCloud({ ...options, publicUrl: CLOUD, tls: { key, cert } })), certificate: cert };
}
