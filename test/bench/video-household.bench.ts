import { household, reportCosts, runScenario } from './video/scenario.ts';

const CAMERAS = 4;

export async function run(report) {
  const results = await runScenario(CAMERAS, household, ['station', 'baseline', 'motion']);
  const { station, baseline } = results;
  reportCosts(report, results, CAMERAS);
  report.target('less CPU than the baseline', baseline.percent / station.percent, { atLeast: 4 });
  report.target('visits found', station.visitsFound, { atLeast: baseline.visitsFound, unit: `of ${station.visits}` });
}
