// A built `watchful up` and a real sshd, each in a network namespace. The measuring runs beside the hub.
import { homeNetwork } from '../support/home-network.ts';
import { startSshd } from '../support/sshd.ts';
import { jsonLines } from '../support/watchful.ts';

export async function run(report) {
  const network = await homeNetwork();
  const sshd = await startSshd({ host: '10.9.0.2', enter: (await network.machine('10.9.0.2')).enter });
  try {
    const script = `${import.meta.dirname}/terminal/measure.ts`;
    const { stdout, stderr, failed } = await (await network.machine('10.9.0.1')).node(script, JSON.stringify(sshd));
    if (failed) throw new Error(stderr);
    for (const [kind, ...line] of jsonLines(stdout)) report[kind](...line);
  } finally {
    await sshd.close().then(network.close);
  }
}
