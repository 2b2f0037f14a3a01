// Installs Watchful as a user would, outside the checkout, and runs the main job.
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from './support/scratch.ts';

const CHECKOUT = join(import.meta.dirname, '..');
const NOBODY = 65_534;
const HALF_AN_HOUR = 1_800_000;

async function packed() {
  const folder = scratchFolder();
  await execa('npm', ['pack', '--pack-destination', folder], { cwd: CHECKOUT });
  return join(folder, readdirSync(folder)[0]);
}

/** A new home, with nothing in its cache. Root runs the command as a user who is not. */
async function newcomer(prefix) {
  const home = scratchFolder();
  const isRoot = process.getuid() === 0;
  if (isRoot) await execa('chown', [`${NOBODY}`, home]);
  await execa('chmod', ['-R', 'a+rX', prefix]);
  const registry = (await execa('npm', ['config', 'get', 'registry'])).stdout;
  // Root's own Node may lie in its home, so the newcomer starts from the system's.
  const PATH = isRoot ? `${prefix}/bin:/usr/local/bin:/usr/bin:/bin` : `${prefix}/bin:${process.env.PATH}`;
  const env = { ...process.env, HOME: home, PATH, npm_config_registry: registry };
  for (const name of Object.keys(env)) if (/^(WATCHFUL|XDG|npm_(?!config_registry))/.test(name)) delete env[name];
  return { cwd: home, env, extendEnv: false, reject: false, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
}

test.each([
  ['a packed file', packed],
  ['a git address', async () => `git+file://${CHECKOUT}`],
])('from %s, "watchful up" answers the first question', { timeout: HALF_AN_HOUR }, async (_, source) => {
  const prefix = scratchFolder();
  chmodSync(prefix, 0o755);
  await execa('npm', ['install', '--global', '--prefix', prefix, await source()], { cwd: prefix });
  const user = await newcomer(prefix);
  const up = execa('watchful', ['up', '--port', '0'], user);
  onTestFinished(() => void up.kill('SIGKILL'));
  let printed = '';
  while (!/curl .*\n/.test(printed)) {
    const [chunk] = await Promise.race([
      once(up.stdout, 'data'),
      up.then(({ stderr }) => Promise.reject(new Error(stderr))),
    ]);
    printed += chunk;
  }
  const ask = async () => JSON.parse((await execa('sh', ['-c', /curl .*/.exec(printed)[0]])).stdout).result;
  await vi.waitFor(async () => expect((await ask()).structuredContent.verdict).toBe('seen'), {
    timeout: 60_000,
    interval: 1000,
  });
  expect(await execa('watchful', ['doctor'], user)).toMatchObject({ exitCode: 0 });
  up.kill();
  expect((await up).exitCode).toBe(0);
});
