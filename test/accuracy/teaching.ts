// Found and false rates of teaching, on frames that were not used to teach.
// node test/accuracy/teaching.ts FOOTAGE [SEED] [PART], where FOOTAGE holds the clips of docs/accuracy.md.
import * as composed from './teaching-composed.ts';
import { counts, inference } from './teaching-pupil.ts';
import * as real from './teaching-real.ts';

for (const [name, measure] of Object.entries({ ...real, ...composed }))
  if (name.includes(process.argv[4] ?? '')) await measure();
await inference.close();
for (const [what, [times, of]] of [...counts].sort())
  console.log(`${what} ${times} of ${of} (${Math.round((100 * times) / of)}%)`);
