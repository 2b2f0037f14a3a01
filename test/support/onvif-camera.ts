// A camera that speaks as much ONVIF as the hub uses. Run as a program, it also answers WS-Discovery probes.
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const ONVIF_LOGIN = { username: 'admin', password: 'p@ß #%41&' };

/** Cameras often name an address that they no longer have. */
const STALE = '127.0.0.77';
const PROFILES = { main: [2560, 1440], middle: [1280, 720], sub: [640, 360], tiny: [320, 180], unusable: [3840, 2160] };

const envelope = (body, header = '') =>
  `<?xml version="1.0"?><s:Envelope xmlns:s="http://www.w3.org/2003/05/soap-envelope"><s:Header>${header}</s:Header><s:Body>${body}</s:Body></s:Envelope>`;
const tag = (name, ...inside) => `<t:${name}>${inside.join('')}</t:${name.split(' ')[0]}>`;
const tags = (fields) => Object.entries(fields).map(([name, value]) => tag(name, value));
const valueIn = (xml, name) => new RegExp(`<(?:\\w+:)?${name}(?: [^>]*)?>([^<]*)<`).exec(xml)?.[1] ?? '';

function signedIn(xml) {
  const digest = createHash('sha1')
    .update(Buffer.from(valueIn(xml, 'Nonce'), 'base64'))
    .update(valueIn(xml, 'Created') + ONVIF_LOGIN.password);
  return valueIn(xml, 'Username') === ONVIF_LOGIN.username && valueIn(xml, 'Password') === digest.digest('base64');
}

function hasDigest({ headers: { authorization = '' } }) {
  const { username, nc, cnonce, qop, uri, response } = Object.fromEntries(
    authorization.matchAll(/(\w+)="?([^",]*)/g).map(([, name, value]) => [name, value]),
  );
  const md5 = (...parts) => createHash('md5').update(parts.join(':')).digest('hex');
  const secret = md5(username, 'camera', ONVIF_LOGIN.password);
  return qop === 'auth' && response === md5(secret, 'abc', nc, cnonce, qop, md5('POST', uri));
}

const fault = (code, reason) =>
  envelope(tag('Fault', tag('Code', tag('Value', `s:${code}`)), tag('Reason', tag('Text xml:lang="en"', reason))));

function profile([token, [Width, Height]]) {
  const encoder = [tag('Encoding', 'H264'), tag('Resolution', ...tags({ Width, Height }))];
  return tag(
    `Profiles token="${token}"`,
    tag('VideoSourceConfiguration token="v"', tag('SourceToken', 'sensor')),
    tag('VideoEncoderConfiguration token="e"', ...encoder),
  );
}

/** With `digestOnly` it knows HTTP digest, and nothing of WS-Security. */
export async function onvifCamera(host = '127.0.0.1', { digestOnly = false } = {}) {
  const notices = [];
  const news = new EventEmitter();
  const at = (path) => `http://${STALE}:${server.address().port}/${path}`;
  const times = () => tags({ CurrentTime: '2026-06-01T12:00:00Z', TerminationTime: '2026-06-01T12:02:00Z' });
  const date = [
    tag('Time', ...tags({ Hour: 12, Minute: 0, Second: 0 })),
    tag('Date', ...tags({ Year: 2026, Month: 6, Day: 1 })),
  ];
  const answers = {
    GetSystemDateAndTime: () => [tag('SystemDateAndTime', tag('UTCDateTime', ...date))],
    GetServices: () =>
      ['device', 'media', 'events'].map((name) =>
        tag('Service', ...tags({ Namespace: `http://www.onvif.org/ver10/${name}/wsdl`, XAddr: at(name) })),
      ),
    GetProfiles: () => Object.entries(PROFILES).map(profile),
    GetVideoSources: () => [tag('VideoSources token="sensor"', tag('Framerate', 15))],
    GetStreamUri: (xml) => [
      tag('MediaUri', tag('Uri', `rtsp://${STALE}:554/${valueIn(xml, 'ProfileToken')}?a=1&amp;b=2`)),
    ],
    CreatePullPointSubscription: () => [tag('SubscriptionReference', tag('Address', at('pull'))), ...times()],
    async PullMessages() {
      if (notices.length === 0) await once(news, 'notice');
      return [...times(), ...notices.splice(0)];
    },
  };

  const server = createServer(async (request, response) => {
    const xml = await text(request);
    const action = /:Body[^>]*><(\w+)/.exec(xml)?.[1];
    const isKnown = action === 'GetSystemDateAndTime' || (digestOnly ? hasDigest(request) : signedIn(xml));
    if (digestOnly && !isKnown) {
      const challenge = 'Digest realm="camera", qop="auth-int, auth", nonce="abc"';
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    }
    if (digestOnly && xml.includes('<Security ')) return response.writeHead(500).end(fault('MustUnderstand', 'Header'));
    if (answers[action] && valueIn(xml, 'ProfileToken') !== 'unusable' && isKnown) {
      return response.end(envelope(tag(`${action}Response`, ...(await answers[action](xml)))));
    }
    response.writeHead(400).end(fault('Sender', isKnown ? 'Action not supported' : 'Sender not Authorized'));
  });
  await once(server.listen(0, host), 'listening');
  return {
    address: `${host}:${server.address().port}`,
    service: at('onvif/device_service'),
    notify(topic: string, name: string, value: string, { object = '', operation = '' } = {}) {
      const key = object && tag('Key', `<t:SimpleItem Name="ObjectId" Value="${object}"/>`);
      const data = key + tag('Data', `<t:SimpleItem Name="${name}" Value="${value}"/>`);
      notices.push(
        tag(
          'NotificationMessage',
          tag('Topic Dialect="set"', topic),
          tag(
            'Message',
            tag(`Message UtcTime="2026-06-01T12:00:00Z"${operation && ` PropertyOperation="${operation}"`}`, data),
          ),
        ),
      );
      news.emit('notice');
    },
    close: () => server.close().closeAllConnections(),
  };
}

if (import.meta.main) {
  const host = process.argv[2];
  const { service } = await onvifCamera(host);
  const socket = createSocket('udp4').on('message', (probe, { address, port }) => {
    // This is the only type that a camera has to claim.
    if (!valueIn(String(probe), 'Types').endsWith(':Device')) return;
    const Scopes = 'onvif://www.onvif.org/name/Garden%20Cam onvif://www.onvif.org/hardware/X100';
    const match = tag(
      'ProbeMatch',
      tag('EndpointReference', tag('Address', 'urn:uuid:1')),
      ...tags({ Scopes, XAddrs: service }),
    );
    const header = tag('RelatesTo', valueIn(String(probe), 'MessageID'));
    for (const reply of ['<broken', envelope(tag('Other')), envelope(tag('ProbeMatches', match), header)])
      socket.send(reply, port, address);
  });
  socket.bind(3702, () => {
    socket.addMembership('239.255.255.250', host);
    console.log('ready');
  });
}
