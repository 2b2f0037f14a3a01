import { expect, test } from 'vitest';
import { ensureDemoFootage } from '../build/demo-footage.ts';
import { scratchFolder } from './support/scratch.ts';
import { watchfulJson } from './support/watchful.ts';

// The counts are what test/accuracy/crossings.ts computes from A. Milan's boxes.
test.each([
  ['0.75,1 0.75,0', 34],
  ['0,0.5 1,0.5', 32],
  ['0,0 1,1', 27],
])(
  'on PETS 2009 the crossings of %s are within a tenth of %i, and nobody falls',
  { timeout: 300_000 },
  async (line, published) => {
    const options = ['--camera', 'Square', '--door-line', line, '--data', scratchFolder()];
    const records = await watchfulJson(['replay', await ensureDemoFootage(), ...options]);
    const crossings = records.filter(({ label, direction }) => label === 'person' && direction);
    expect(Math.abs(crossings.length - published)).toBeLessThanOrEqual(0.1 * published);
    expect(records.filter(({ kind }) => kind === 'fall')).toEqual([]);
  },
);
