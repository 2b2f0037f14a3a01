// Prints the terminal benchmark's lines as JSON. Its argument describes the sshd.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import ssh2 from 'ssh2';
import { median } from '../../support/median.ts';
import { newOwner } from '../../support/owner.ts';
import { startStation } from '../../support/running-station.ts';
import { approveAt, connectForTerminals, setUpTerminals } from '../../support/terminal.ts';

const [KEYSTROKES, QUESTIONS, FLOOD_MS] = [50, 40, 60_000];
const sshd = JSON.parse(process.argv[2]);
const say = (...line) => console.log(JSON.stringify(line));

async function timed(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** Each piece of work is timed in every round, and the rest keeps the calls within a connection's limit. */
async function medians(rounds, restMs, ...works) {
  const times = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index].push(await sleep(restMs).then(() => timed(work)));
  }
  return times.map(median);
}

async function plainShell(privateKey) {
  const client = new ssh2.Client().connect({ ...sshd.endpoint, privateKey });
  await once(client, 'ready');
  client.setNoDelay();
  const channel = await new Promise((resolve) => client.shell((_, opened) => resolve(opened)));
  await once(channel, 'data');
  return { client, channel };
}

async function shellOf(cloud, owner) {
  const url = `${cloud.publicUrl}/shell/mcp`;
  const headers = { authorization: `Bearer ${(await connectForTerminals(cloud, owner)).token}` };
  const post = (method, params = {}) =>
    fetch(url, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) });
  headers['mcp-session-id'] = (await post('initialize')).headers.get('mcp-session-id');
  void (await fetch(url, { headers })).body.pipeTo(new WritableStream()).catch(() => {});
  return async (name, input) => {
    const { result, error } = await (await post('tools/call', { name: `shellwatch_${name}`, arguments: input })).json();
    if (!result?.structuredContent) throw new Error(error?.message ?? result.content[0].text);
    return result.structuredContent;
  };
}

const station = await startStation();
const memoryMb = () => Number(readFileSync(`/proc/${station.pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1]) / 1024;
const cpuMs = () =>
  readFileSync(`/proc/${station.pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11, 13)
    .reduce((sum, ticks) => sum + 10 * ticks, 0);
try {
  const cloud = { publicUrl: station.origin, localUrl: station.origin };
  const owner = await newOwner(cloud).pair({ offer: () => station.call('newCode') });
  const pair = ssh2.utils.generateKeyPairSync('ed25519');
  writeFileSync(sshd.authorizedKeys, `${await setUpTerminals(station.call, sshd)}\n${pair.public}\n`);
  const [tool, plain, key] = [await shellOf(cloud, owner), await plainShell(pair.private), await station.newKey()];

  const creating = tool('create_session', { endpointId: 'nas', reason: 'Measure' });
  await sleep(1000);
  const [{ url }] = (await station.call('describeTerminals')).asks;
  say('figure', 'From the approval to an open session', await timed(() => approveAt(owner, url)), 'ms');
  const { sessionId } = await creating;
  const type = (...keys) => tool('send_keys', { sessionId, keys });
  const read = (afterOffset, limit?) => tool('read_output', { sessionId, afterOffset, limit, waitMs: 5000 });

  const [ours, theirs, two] = await medians(
    KEYSTROKES,
    600,
    async () => read((await type('space')).endOffset),
    () => plain.channel.write(' ') && once(plain.channel, 'data'),
    () => tool('list_sessions', {}).then(() => tool('list_sessions', {})),
  );
  plain.client.end();
  say('figure', 'A keystroke and its echo, by plain ssh2', theirs, 'ms');
  say('figure', 'The same by send_keys and read_output', ours, 'ms');
  say('figure', 'against plain ssh2', ours / theirs, '×');
  say('target', 'against plain ssh2 and two relayed calls that do nothing', ours / (theirs + two), { atMost: 1.5 });

  const ask = () => station.tool(key, 'ask', { question: 'Has anyone been at the door today?' });
  await medians(20, 0, ask);
  const [calm] = await medians(QUESTIONS, 500, ask);
  const beforeMb = memoryMb();
  const { endOffset: start } = await type('text:yes', 'enter');
  await sleep(FLOOD_MS / 4);
  const [earlyMb, earlyCpuMs, earlyMs] = [memoryMb(), cpuMs(), performance.now()];
  await sleep(FLOOD_MS);
  const [lateMb, cpuShare] = [memoryMb(), (cpuMs() - earlyCpuMs) / (performance.now() - earlyMs)];
  const [flooded] = await medians(QUESTIONS, 500, ask);
  const [full] = await medians(10, 500, () => read(0, 65_536));
  say('figure', 'A camera question', calm, 'ms');
  say('target', 'The same while "yes" runs', flooded / calm, { atMost: 1.5 });
  say('figure', 'Reading 64 KiB while it runs', full, 'ms');
  say('figure', 'CPU of "up" while it runs', 100 * cpuShare, '% of a core');
  say('figure', 'Memory of "up" before it', beforeMb, 'MB');
  say('figure', 'After 15 s of it', earlyMb, 'MB');
  // V8's heap alone moves by several percent. Keeping the minute's 30 MiB of output would be well past this.
  say('target', 'A minute later, against that', lateMb / earlyMb, { atMost: 1.1 });

  const interruptMs = await timed(async () => {
    say('figure', 'Output in all', ((await type('ctrl:c')).endOffset - start) / 2 ** 20, 'MiB');
    const latest = async () => (await station.call('describeTerminals')).sessions[0].endOffset;
    const tail = async () =>
      (await station.call('getTerminalOutput', { sessionId, afterOffset: (await latest()) - 7 })).bytes;
    while (!Buffer.from(await tail()).includes('ready> ')) await sleep(10);
  });
  say('figure', 'From ctrl:c to the prompt', interruptMs, 'ms');
} finally {
  await station.stop();
}
process.exit();
