// What the launcher installs when it is missing. It must run on an old Node, so it is plain JavaScript.
import { spawn, spawnSync } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/** No package needs its install script, and the one in onnxruntime-node would download CUDA. */
const NPM_FLAGS = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Progress goes to standard error, which keeps standard output for results. */
function install(what, command, args, cwd) {
  console.error(`Installing ${what}…`);
  return spawnSync(command, args, { cwd, stdio: ['ignore', 2, 2] }).status === 0;
}

function npm(command, folder) {
  if (install('packages', 'npm', [command, '--prefix', folder, ...NPM_FLAGS], folder)) return;
  fail('npm could not install the packages. Mend what it reports above, and run this again.');
}

/** Runs this command again on a Node that is new enough. */
export function runOnNode(major) {
  const prefix = join(process.env.WATCHFUL_CACHE, `node-${major}`);
  const done = join(prefix, 'installed');
  if (!existsSync(done)) {
    rmSync(prefix, { recursive: true, force: true });
    mkdirSync(dirname(prefix), { recursive: true });
    const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', `nodejs=${major}`];
    if (!install(`Node ${major}`, 'micromamba', args)) {
      fail(
        `Watchful needs Node ${major}, this is ${process.version}, and micromamba could not install it. ` +
          `Install Node ${major} from https://nodejs.org, or micromamba, and run this again.`,
      );
    }
    writeFileSync(done, '');
  }
  const env = { ...process.env, PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}` };
  // The old Node cannot replace itself, so it stays as a thin parent that passes signals on.
  const child = spawn(join(prefix, 'bin', 'node'), process.argv.slice(1), { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}

export function installPackages(checkout, stamp) {
  npm('ci', checkout);
  copyFileSync(join(checkout, 'package-lock.json'), stamp);
}

/**
 * An installed package may belong to root, and lies where Node runs no TypeScript, so each user gets a copy with
 * the packages that the product needs. It appears whole or not at all, and replaces the copy of an earlier release.
 */
export function installCopy(installed, copy) {
  const { testTools, ...manifest } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const isNeeded = ([name]) => !name.startsWith('@types/') && !testTools.includes(name);
  manifest.devDependencies = Object.fromEntries(Object.entries(manifest.devDependencies).filter(isNeeded));
  mkdirSync(dirname(copy), { recursive: true });
  const draft = mkdtempSync(join(process.env.WATCHFUL_CACHE, 'download-'));
  process.once('exit', () => rmSync(draft, { recursive: true, force: true }));
  cpSync(installed, draft, { recursive: true });
  writeFileSync(join(draft, 'package.json'), JSON.stringify(manifest));
  npm('install', draft);
  // Another command may have finished first.
  if (existsSync(copy)) return;
  for (const earlier of readdirSync(dirname(copy))) rmSync(join(dirname(copy), earlier), { recursive: true });
  renameSync(draft, copy);
}
