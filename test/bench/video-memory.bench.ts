import { median } from '../support/median.ts';
import { household, runScenario } from './video/scenario.ts';

export async function run(report) {
  const { memoriesMb } = (await runScenario(4, household, ['station'])).station;
  const third = Math.ceil(memoriesMb.length / 3);
  report.target('memory with four cameras', median(memoriesMb), { atMost: 350, unit: 'MB' });
  report.figure('at its highest', Math.max(...memoriesMb), 'MB');
  const growth = median(memoriesMb.slice(-third)) / median(memoriesMb.slice(0, third));
  report.target('the last third of the time against the first', growth, { atMost: 1.1 });
}
