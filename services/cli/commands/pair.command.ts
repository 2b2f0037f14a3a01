import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import { confirm } from '../confirm.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

type Options = CommonOptions & { remove?: boolean; yes?: boolean };

const POLL_MS = 500;

/** A code is of no use until the cloud has heard of it. */
async function awaitLink(call: CallStation): Promise<void> {
  for (;;) {
    const { online, problem } = (await call('describeHealth', {})).link;
    if (online) return;
    if (problem)
      throw new WatchfulError('unavailable', problem.replace('Watchful keeps trying.', 'Check its address.'));
    await sleep(POLL_MS / 5);
  }
}

async function pair(call: CallStation, cloud: string | undefined, options: Options): Promise<void> {
  const offer = await call('newCode', { cloud });
  await awaitLink(call).catch(async (error) => {
    if (offer.purpose === 'pair') await call('unpair', {});
    throw error;
  });
  const aim = offer.purpose === 'pair' ? 'To pair this station' : 'To get a new way to sign in';
  const typed = `Or type ${offer.code} at ${offer.link.split('#')[0]}. It works once, for ten minutes.`;
  print(options, offer, `${aim}, open ${offer.link}\n${typed}`);
  if (offer.purpose !== 'pair') return;
  while (Date.now() < offer.expiresMs) {
    const { cloud } = await call('describeAccess', {});
    if (cloud?.paired && !cloud.own) return print(options, { paired: cloud.url }, `Paired with ${cloud.url}.`);
    if (cloud?.paired !== false) break;
    await sleep(POLL_MS);
  }
  throw new WatchfulError('invalid', 'The code was not used. Run "watchful pair" again for a new one.');
}

async function unpair(call: CallStation, options: Options): Promise<void> {
  await confirm('Unpairing turns off every assistant and agent key of this station. Go on?', options);
  await call('unpair', {});
  print(options, { paired: false }, 'The station is unpaired.');
}

export function define(command: Command): void {
  command
    .description('Pair this station with a cloud. If it is paired already, get a code that replaces a lost passkey.')
    .argument('[cloud]', 'the cloud’s address, such as https://cloud.example.org')
    .option('--remove', 'unpair instead')
    .option('--yes', 'do not ask before unpairing')
    .action((cloud: string | undefined, options: Options) =>
      withRunningHub(options.data, (call) => (options.remove ? unpair(call, options) : pair(call, cloud, options))),
    );
}
