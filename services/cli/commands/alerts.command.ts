import type { Command } from 'commander';
import { formatTime } from '../../../firmware/protocol/fields.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('List the latest alerts, newest first.')
    .action(async (options: CommonOptions) => {
      const { alerts } = await withRunningHub(options.data, (call) => call('recentAlerts', { withWaitingFalls: true }));
      for (const alert of alerts) {
        const waiting = alert.kind === 'fall' && !alert.acknowledgedMs ? `  Not acknowledged: ${alert.id}` : '';
        print(options, alert, `${formatTime(alert.atMs)}  ${alert.headline}${waiting}`);
      }
      if (alerts.length === 0 && !options.json) console.log('There are no alerts.');
    });
  command
    .command('acknowledge <id>')
    .description('Say that someone is dealing with a fall, so that its alert is no longer repeated.')
    .action(async (id: string, options: CommonOptions) => {
      await withRunningHub(options.data, (call) => call('acknowledgeAlert', { id }));
      print(options, { id, acknowledged: true }, 'Acknowledged.');
    });
}
