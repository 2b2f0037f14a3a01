#!/usr/bin/env node
// The one launcher, for a checkout and for the installed command. It must run on an old Node, so it is plain JavaScript.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NODE_MAJOR = 24;
const root = join(dirname(fileURLToPath(import.meta.url)), '..');
const isCheckout = existsSync(join(root, 'package-lock.json'));
process.env.WATCHFUL_CACHE ??= join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'watchful');

// The arguments can hold a camera's password, and a title replaces them in the process list.
process.title = 'watchful';

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Progress goes to standard error, which keeps standard output for results. */
function install(what, command, args) {
  console.error(`Installing ${what}…`);
  return spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
}

function ensureNode() {
  const prefix = join(process.env.WATCHFUL_CACHE, `node-${NODE_MAJOR}`);
  const done = join(prefix, 'installed');
  if (!existsSync(done)) {
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(dirname(prefix), { recursive: true });
    const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', `nodejs=${NODE_MAJOR}`];
    if (install(`Node ${NODE_MAJOR}`, 'micromamba', args).status !== 0) {
      fail(
        `Watchful needs Node ${NODE_MAJOR}, this is ${process.version}, and micromamba could not install it. ` +
          `Install Node ${NODE_MAJOR} from https://nodejs.org, or micromamba, and run this again.`,
      );
    }
    writeFileSync(done, '');
  }
  return join(prefix, 'bin', 'node');
}

function ensurePackages() {
  const stamp = join(root, 'node_modules', '.watchful-lock');
  const lock = readFileSync(join(root, 'package-lock.json'));
  if (existsSync(stamp) && readFileSync(stamp).equals(lock)) return;
  if (install('packages', 'npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error']).status !== 0) {
    fail('npm could not install the packages. Mend what it reports above, and run this again.');
  }
  writeFileSync(`${stamp}.new`, lock);
  renameSync(`${stamp}.new`, stamp);
}

if (Number.parseInt(process.versions.node, 10) < NODE_MAJOR) {
  const node = ensureNode();
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  // The old Node cannot replace itself, so it stays as a thin parent that passes signals on.
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
} else {
  if (isCheckout) ensurePackages();
  if (process.argv[2] === '--task') {
    await (await import('./tasks.ts')).runTask(process.argv[3], process.argv.slice(4));
  } else {
    if (isCheckout) await (await import('./bundle.ts')).ensureBundles();
    await import('../dist/cli.js');
  }
}
