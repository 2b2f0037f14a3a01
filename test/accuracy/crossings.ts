// Scores door crossings on PETS 2009 S2L1 against its published boxes: `node test/accuracy/crossings.ts BOXES [LINE...]`.
// BOXES is in the MOT format (frame, id, left, top, width, height), and a LINE is as for `--door-line`.
import { readFileSync } from 'node:fs';
import { ensureDemoFootage } from '../../build/demo-footage.ts';
import { scratchFolder } from '../support/scratch.ts';
import { watchfulJson } from '../support/watchful.ts';

const [WIDTH, HEIGHT] = [768, 576];
const LINES = ['0.25,1 0.25,0', '0.5,1 0.5,0', '0.75,1 0.75,0', '0,0.5 1,0.5', '0,0 1,1', '0,1 1,0'];
const TOLERANCE = 0.1;

const [path, ...named] = process.argv.slice(2);
if (!path) {
  console.error('Name the file of boxes. docs/accuracy.md says where it is published.');
  process.exit(1);
}
const boxes = readFileSync(path, 'utf8')
  .trim()
  .split('\n')
  .map((row) => row.split(',').map(Number))
  .sort(([a], [b]) => a - b);

/** A crossing is each time that the middle of a box's lower edge changes sides. */
function published(line: string) {
  const [fromX, fromY, toX, toY] = line.split(/[ ,]/).map(Number);
  const sides = new Map<number, string>();
  return boxes.flatMap(([, id, left, top, width, height]) => {
    const [x, y] = [(left + width / 2) / WIDTH - fromX, (top + height) / HEIGHT - fromY];
    const [before, side] = [sides.get(id), (toX - fromX) * y > (toY - fromY) * x ? 'in' : 'out'];
    sides.set(id, side);
    return before && before !== side ? side : [];
  });
}

async function reported(line: string) {
  const options = ['--camera', 'Square', '--door-line', line, '--data', scratchFolder()];
  const records = await watchfulJson(['replay', await ensureDemoFootage(), ...options]);
  return records.flatMap(({ label, direction }) => (label === 'person' && direction) || []);
}

const inWords = (crossings: string[]) =>
  ['in', 'out'].map((way) => `${crossings.filter((crossing) => crossing === way).length} ${way}`).join(', ');

for (const line of named.length > 0 ? named : LINES) {
  const [truth, found] = [published(line), await reported(line)];
  const error = found.length / truth.length - 1;
  console.log(`${line}: published ${inWords(truth)}; reported ${inWords(found)}; ${Math.round(100 * error)}%`);
  if (Math.abs(error) > TOLERANCE) process.exitCode = 1;
}
