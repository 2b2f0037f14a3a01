// What the hub's guards, logins and firmware rows add to a bare aedes broker that is sent the same messages over TLS.
import { once } from 'node:events';
import { createServer } from 'node:tls';
import { Aedes } from 'aedes';
import { connectClient, jpegLike, mqttHub } from '../support/mqtt-hub.ts';

const ROUNDS = 5;
const LOADS = [
  { what: '4 KB', bytes: 4000, count: 5000 },
  { what: '100 KB', bytes: 100_000, count: 1000 },
  { what: '8 MB', bytes: 8e6, count: 15 },
];

/** The sender runs in this process too, so its time is in both figures. */
async function cpuMsEach(login, topic, { bytes, count }) {
  const client = await connectClient(login);
  const payload = Buffer.concat([jpegLike('')], bytes);
  const before = process.cpuUsage();
  for (let sent = 0; sent < count; sent++) await client.publishAsync(topic, payload, { qos: 1 });
  const { user, system } = process.cpuUsage(before);
  await client.endAsync();
  return (user + system) / 1000 / count;
}

export async function run(report) {
  const hub = await mqttHub();
  hub.pushed.push = () => 0;
  const { login, id } = await hub.add('watchful');
  const bare = await Aedes.createBroker();
  const server = createServer({ ...(await hub.server.certificate()), noDelay: true }, bare.handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const topic = `watchful/${id}/still`;
  for (const load of LOADS) {
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await cpuMsEach(login, topic, load));
      theirs.push(await cpuMsEach({ ...login, port: server.address().port }, topic, load));
    }
    report.figure(`CPU to send and receive a still of ${load.what}`, Math.min(...ours), 'ms');
    report.target('against bare aedes', Math.min(...ours) / Math.min(...theirs), { atMost: 1.25 });
  }
  server.close();
  bare.close();
  await hub.close();
}
