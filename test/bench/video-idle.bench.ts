import { idle, reportCosts, runScenario } from './video/scenario.ts';

const CAMERAS = 4;

export async function run(report) {
  const results = await runScenario(CAMERAS, idle, ['station', 'baseline', 'motion']);
  const { station, baseline, motion } = results;
  reportCosts(report, results, CAMERAS);
  report.target('less CPU than the baseline', baseline.percent / station.percent, { atLeast: 6 });
  report.target("less CPU than the baseline's ffmpeg alone", baseline.childrenPercent / station.percent, {
    atLeast: 4,
  });
  report.target('less CPU than motion', motion.percent / station.percent, { atLeast: 1 });
}
