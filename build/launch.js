#!/usr/bin/env node
// The one launcher, for a checkout and for the installed command. It must run on an old Node, so it is plain JavaScript.
import { existsSync, readFileSync, statSync } from 'node:fs';
import module from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const NODE_MAJOR = 24;
const here = join(dirname(fileURLToPath(import.meta.url)), '..');
process.env.WATCHFUL_CACHE ??= join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'watchful');

// The arguments can hold a camera's password, and a title replaces them in the process list.
process.title = 'watchful';

/** Loaded only when there is something to install, so that other starts are quick. */
const installer = () => import('./launch-install.js');

/** The folder to run from: a checkout itself, or this user's working copy of the installed package. */
async function prepare() {
  if (existsSync(join(here, 'package-lock.json'))) {
    const stamp = join(here, 'node_modules', '.watchful-lock');
    const isCurrent = existsSync(stamp) && readFileSync(stamp).equals(readFileSync(join(here, 'package-lock.json')));
    if (!isCurrent) (await installer()).installPackages(here, stamp);
    return here;
  }
  const { ino, birthtimeMs } = statSync(join(here, 'package.json'));
  const copy = join(process.env.WATCHFUL_CACHE, 'installed', `${ino}-${Math.round(birthtimeMs)}`);
  if (!existsSync(copy)) (await installer()).installCopy(here, copy);
  return copy;
}

if (Number.parseInt(process.versions.node, 10) < NODE_MAJOR) {
  (await installer()).runOnNode(NODE_MAJOR);
} else {
  module.enableCompileCache(join(process.env.WATCHFUL_CACHE, 'compiled'));
  const root = await prepare();
  const load = (path) => import(pathToFileURL(join(root, path)));
  if (process.argv[2] === '--task') {
    await (await load('build/tasks.ts')).runTask(process.argv[3], process.argv.slice(4));
  } else {
    await (await load('build/bundle.ts')).ensureBundles();
    await load('dist/cli.js');
  }
}
