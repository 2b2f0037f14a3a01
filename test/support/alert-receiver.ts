// A loopback https server that plays webhook receivers and a push service.
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { stationCertificate } from '../../firmware/system/certificate.ts';
import { scratchFolder } from './scratch.ts';

/** Knows only the names in `addresses`, and never asks the network. */
export function stubResolver(addresses) {
  return (name, { all }, done) => {
    const address = addresses[name];
    if (!address) return setImmediate(done, Object.assign(new Error('not found'), { code: 'ENOTFOUND' }));
    return all ? setImmediate(done, null, [{ address, family: 4 }]) : setImmediate(done, null, address, 4);
  };
}

/** RFC 8291, as a browser does it. */
function decryptPush(body, pair, auth) {
  const [salt, senderKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), pair.getPublicKey(), senderKey]);
  const secret = Buffer.from(hkdfSync('sha256', pair.computeSecret(senderKey), auth, info, 32));
  const derive = (what, bytes) => Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${what}\0`, bytes));
  const decipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12)).setAuthTag(
    sealed.subarray(-16),
  );
  const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
}

/** Set `answers[path]` to a function that gives a status, or a promise of one. */
export async function alertReceiver() {
  const { key, cert } = await stationCertificate(scratchFolder(), 'receiver');
  const posts = [];
  const answers = {};
  const server = createServer({ key, cert }, async (request, response) => {
    const post = { path: request.url, headers: request.headers, body: await buffer(request) };
    posts.push(post);
    response.writeHead((await answers[request.url]?.(post)) ?? 204, { location: '/redirected' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const url = (path) => `https://127.0.0.1:${port}${path}`;
  const at = (path) => posts.filter((post) => post.path === path);
  return {
    ...{ port, cert, url, at, answers },
    guard: { ca: cert, allowedAddresses: ['127.0.0.1'], lookup: stubResolver({}) },
    alerts: (path) => at(path).map(({ body }) => JSON.parse(body)),
    phone(path) {
      const [pair, auth] = [createECDH('prime256v1'), randomBytes(16)];
      const keys = { p256dh: pair.generateKeys('base64url'), auth: auth.toString('base64url') };
      return {
        subscription: { endpoint: url(path), keys },
        messages: () => at(path).map(({ body }) => decryptPush(body, pair, auth)),
      };
    },
    close: () => server.close().closeAllConnections(),
  };
}
