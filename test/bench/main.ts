// Runs every `*.bench.ts` in this folder, or those named: `npm run bench -- video answers`.
// Each exports `run(report)`, and measures its baseline in the same run.
import { globSync } from 'node:fs';
import { cpus } from 'node:os';

const all = globSync('*.bench.ts', { cwd: import.meta.dirname }).map((file) => file.replace('.bench.ts', ''));
const names = process.argv.length > 2 ? process.argv.slice(2) : all.sort();
const unknown = names.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(1);
}

const round = (value: number) => Number(value.toPrecision(3)).toLocaleString('en');

const report = {
  /** A measurement with no target. */
  figure(what: string, value: number, unit = '') {
    console.log(`  ${what}: ${round(value)} ${unit}`);
  },
  /** A measurement, usually a ratio to the baseline, and the bound that it should keep. */
  target(what: string, value: number, { atMost = Infinity, atLeast = -Infinity, unit = '×' }) {
    const met = value <= atMost && value >= atLeast;
    const bound = atMost < Infinity ? `at most ${round(atMost)}` : `at least ${round(atLeast)}`;
    console.log(`  ${what}: ${round(value)} ${unit} (${bound}: ${met ? 'met' : 'MISSED'})`);
    if (!met) process.exitCode = 1;
  },
};

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names) {
  console.log(`\n${name}`);
  await (await import(`./${name}.bench.ts`)).run(report);
}
