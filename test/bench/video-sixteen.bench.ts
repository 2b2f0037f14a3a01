// Sixteen cameras, and what each camera beyond four adds to the memory.

import { median } from '../support/median.ts';
import { household, runScenario } from './video/scenario.ts';

export async function run(report) {
  const { station: four } = await runScenario(4, household, ['station']);
  const { station } = await runScenario(16, household, ['station']);
  report.target('CPU', station.percent, { atMost: 100, unit: '% of a core' });
  report.target('time covered', 100 * station.covered, { atLeast: 99.9, unit: '%' });
  report.target('visits found', station.visitsFound, { atLeast: station.visits, unit: `of ${station.visits}` });
  const furtherMb = (median(station.memoriesMb) - median(four.memoriesMb)) / 12;
  report.target('memory for each further camera', furtherMb, { atMost: 30, unit: 'MB' });
}
