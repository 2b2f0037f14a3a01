import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import { connectLocally } from '../../../firmware/system/local-socket.ts';
import { checkHub, checkMachine } from '../checks.ts';
import { type CommonOptions, print } from '../options.ts';

export function define(command: Command): void {
  command.action(async (options: CommonOptions) => {
    const findings = await checkMachine(options.data);
    // A folder that cannot be opened is among the findings already.
    const hub = await connectLocally(options.data, 'hub').catch(() => undefined);
    if (hub) findings.push(...(await checkHub(hub.call as CallStation).finally(hub.close)));
    else findings.push({ check: 'Hub', found: 'not running, so its cameras and cloud were not checked' });

    for (const { check, found, remedy } of findings) {
      const words = remedy ? `✗ ${check}: ${found}\n    ${remedy}` : `✓ ${check}: ${found}`;
      print(options, { check, ok: !remedy, found, remedy }, words);
    }
    const faults = findings.filter(({ remedy }) => remedy).map(({ check }) => check);
    if (faults.length > 0) throw new WatchfulError('unavailable', `To mend, as said above: ${faults.join(', ')}.`);
  });
}
