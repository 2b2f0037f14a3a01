import { join } from 'node:path';
import { execa } from 'execa';
import { ensureBundles } from './bundle.ts';
import { ensureDemoFootage } from './demo-footage.ts';
import { ensureModels } from './models.ts';
import { ensureSystemPackages, SYSTEM_PACKAGES } from './system-packages.ts';

const cwd = join(import.meta.dirname, '..');

async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const { exitCode } = await execa(program, args, { cwd, env, preferLocal: true, stdio: 'inherit', reject: false });
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

async function setUp(packages: readonly string[]): Promise<void> {
  ensureSystemPackages([...SYSTEM_PACKAGES.video, ...packages]);
  await ensureDemoFootage();
  await ensureModels();
  await ensureBundles();
}

function suite(name: string): (args: string[]) => Promise<void> {
  return async (args) => {
    await setUp(SYSTEM_PACKAGES.tests);
    await run('vitest', ['run', ...args], { WATCHFUL_SUITE: name });
  };
}

/** What each npm script does. Each installs what it needs first. */
const tasks: Record<string, (args: string[]) => Promise<void>> = {
  bundle: ensureBundles,
  async lint(args) {
    await run('biome', ['check', '--error-on-warnings', ...args]);
    await run('depcruise', ['.']);
  },
  typecheck: () => run('tsc', []),
  test: suite(''),
  'test:slow': suite('slow'),
  async 'test:faults'(args) {
    await setUp([...SYSTEM_PACKAGES.tests, 'libfaketime']);
    // Its small disks are mounted in a namespace of its own.
    await run('unshare', ['--map-root-user', '--mount', 'vitest', 'run', ...args], { WATCHFUL_SUITE: 'faults' });
  },
  'test:soak': suite('soak'),
  'test:install': suite('install'),
  async 'test:image'(args) {
    await setUp(SYSTEM_PACKAGES.tests);
    await run(process.execPath, ['test/image/main.ts', ...args]);
  },
  async bench(args) {
    await setUp(SYSTEM_PACKAGES.bench);
    await run(process.execPath, ['test/bench/main.ts', ...args]);
  },
};

export async function runTask(name: string, args: string[]): Promise<void> {
  const task = tasks[name];
  if (!task) throw new Error(`There is no task "${name}". Choose from: ${Object.keys(tasks).join(', ')}.`);
  await task(args);
}
