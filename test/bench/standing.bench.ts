// What standing requests add to storing an observation, what they cost at rest, and how long one takes to make.
import { MINUTE, standingHome } from '../support/standing-home.ts';

const ROUNDS = 5;

function cpuMsEach(count, work) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (let i = 0; i < count; i++) work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / count;
  });
  return Math.min(...rounds);
}

const WORDINGS = [
  (n) => `when the dog goes out, for the next ${n + 100} days`,
  (n) => `if someone is in the hall for more than ${n + 100} minutes`,
  (n) => `if nobody is in the kitchen for ${n + 100} hours`,
  (n) => `if more than ${n + 5} people are in the hall`,
  (n) => `if nobody is in the kitchen by 11 pm, for the next ${n + 100} days`,
];

function measure(requests, report) {
  const home = standingHome();
  let made = 0;
  const make = () => home.watch(WORDINGS[made % WORDINGS.length](made++));
  if (requests > 0) report.figure(`CPU to make one of ${requests}`, cpuMsEach(requests / ROUNDS, make), 'ms');
  home.pass(MINUTE);
  const idleMs = cpuMsEach(600, () => home.pass(1000));
  const visitMs = cpuMsEach(20, () => home.visit(home.hall));
  report.figure(`CPU in an idle second, with ${requests}`, idleMs, 'ms');
  report.figure(`CPU for one visit, with ${requests}`, visitMs, 'ms');
  home.close();
  return { idleMs, visitMs };
}

export async function run(report) {
  const first = standingHome();
  const before = process.cpuUsage();
  first.watch('if nobody is in the kitchen by 10 on weekdays');
  const { user, system } = process.cpuUsage(before);
  report.figure('CPU for the first request after a start', (user + system) / 1000, 'ms');
  first.close();

  const [none, few, , full] = [0, 10, 50, 500].map((requests) => measure(requests, report));
  report.target('an idle second with 500 against one with none', full.idleMs / none.idleMs, { atMost: 2 });
  report.target('a visit with 500 against one with 10', full.visitMs / few.visitMs, { atMost: 50 });
}
