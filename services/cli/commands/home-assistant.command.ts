import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { HomeAssistantState } from '../../../firmware/protocol/requests-nodes.ts';
import { describeLogin } from '../broker-login.ts';
import { type CommonOptions, print } from '../options.ts';
import { passwordOption, readPassword } from '../password-option.ts';
import { withRunningHub } from '../running-hub.ts';

interface ConnectOptions extends CommonOptions {
  user?: string;
  password?: string;
  certificate?: string;
}

function show(options: CommonOptions, state: HomeAssistantState): void {
  const is = state.connected ? 'is' : 'is not';
  const words = {
    none: 'Nothing is sent to Home Assistant. To begin: watchful home-assistant connect BROKER',
    own: `The station ${is} connected to Home Assistant’s broker at ${state.address}.`,
    station: `Home Assistant ${is} connected to the station’s broker.`,
  };
  print(options, state, words[state.broker]);
}

export function define(command: Command): void {
  command
    .command('status', { isDefault: true })
    .description('Show whether Home Assistant is connected.')
    .action(async (options: CommonOptions) => {
      show(options, await withRunningHub(options.data, (call) => call('describeHomeAssistant', {})));
    });

  command
    .command('connect <broker>')
    .description('Publish to the broker that Home Assistant uses: mqtt://host or mqtts://host.')
    .option('--user <name>', 'a user of that broker')
    .addOption(passwordOption())
    .option('--certificate <file>', 'the PEM certificate to trust')
    .action(async (address: string, options: ConnectOptions) => {
      const password = await readPassword(options.password);
      const certificate = options.certificate && (await readFile(options.certificate, 'utf8'));
      const broker = { address, username: options.user, password, certificate };
      show(options, await withRunningHub(options.data, (call) => call('connectHomeAssistant', broker)));
    });

  command
    .command('admit')
    .description('Make a login for the station’s own broker, in place of any earlier one.')
    .option('--plain', 'open the plain port for it')
    .action(async (options: CommonOptions & { plain?: boolean }) => {
      const login = await withRunningHub(options.data, (call) => call('admitHomeAssistant', { plain: options.plain }));
      print(options, login, `Enter this in Home Assistant’s MQTT integration:\n${describeLogin(login)}`);
    });

  command
    .command('disconnect')
    .description('Stop publishing, and take the station’s entities away.')
    .action(async (options: CommonOptions) => {
      show(options, await withRunningHub(options.data, (call) => call('disconnectHomeAssistant', {})));
    });
}
