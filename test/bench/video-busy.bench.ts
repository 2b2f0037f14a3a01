import { busy, reportCosts, runScenario } from './video/scenario.ts';

/** With two, the baseline's one detector analyses only two thirds of the frames, and so looks cheaper than it is. */
const CAMERAS = 1;

export async function run(report) {
  const results = await runScenario(CAMERAS, busy, ['station', 'baseline']);
  const { station, baseline } = results;
  reportCosts(report, results, CAMERAS);
  report.target('less CPU than the baseline', baseline.percent / station.percent, { atLeast: 2 });
  report.target('people found in view', station.peopleInView, { atLeast: baseline.peopleInView, unit: 'on average' });
}
