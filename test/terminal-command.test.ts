// The built hub and a NAS, each on a machine of its own, so that the station's real addresses are judged.
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { homeNetwork } from './support/home-network.ts';
import { scratchFolder } from './support/scratch.ts';
import { startSshd } from './support/sshd.ts';
import { CLI, watchful, watchfulJson } from './support/watchful.ts';

test('the command turns terminals on, prints the key, pins a machine and refuses the station', async () => {
  const [network, data] = [await homeNetwork(), scratchFolder()];
  const sshd = await startSshd({ host: '10.9.0.2', port: 2222, enter: (await network.machine('10.9.0.2')).enter });
  onTestFinished(() => sshd.close().then(network.close));
  await once((await network.machine('10.9.0.1')).node(CLI, 'up', '--no-demo', '--data', data, '--json').stdout, 'data');
  const terminal = (...words) => watchful(['terminal', ...words, '--data', data]);

  expect((await terminal('key')).stderr).toContain('Run "watchful terminal on".');
  const { stdout } = await terminal('on');
  expect(stdout).toContain('/shell/mcp');
  expect(stdout).toContain((await terminal('key')).stdout.match(/^ssh-ed25519 \S+ watchful-\w{12}$/)[0]);
  expect((await terminal('add', 'Big NAS', 'me@10.9.0.2:2222')).stdout).toBe(
    `Added Big NAS (big-nas): me@10.9.0.2:2222, host key ${await sshd.fingerprint()}`,
  );
  for (const host of ['10.9.0.1', '[::ffff:10.9.0.1]', '127.1']) {
    expect((await terminal('add', 'Hub', `me@${host}`)).stderr).toContain('is the station itself');
  }
  await sshd.reinstall();
  expect((await terminal('pin', 'big nas', await sshd.fingerprint())).exitCode).toBe(0);
  expect(await watchfulJson(['terminal', 'off', '--data', data])).toMatchObject([
    { on: false, endpoints: [{ hostKey: await sshd.fingerprint() }] },
  ]);
});
