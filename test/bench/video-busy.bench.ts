import { busy, reportCosts, runScenario } from './video/scenario.ts';

/** More would leave the baseline short of time on two cores, and so make it look cheaper. */
const CAMERAS = 2;

export async function run(report) {
  const results = await runScenario(CAMERAS, busy, ['station', 'baseline']);
  const { station, baseline } = results;
  reportCosts(report, results, CAMERAS);
  report.target('less CPU than the baseline', baseline.percent / station.percent, { atLeast: 2 });
  report.target('people found in view', station.peopleInView, { atLeast: baseline.peopleInView, unit: 'on average' });
}
