import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { confirm } from '../confirm.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';
import { parseTimeOption } from '../time-option.ts';

interface Options extends CommonOptions {
  moment?: string;
  camera?: string;
  from?: string;
  to?: string;
  filesOnly?: boolean;
  yes?: boolean;
}

export function define(command: Command): void {
  command
    .option('--moment <id>', 'one moment')
    .option('--camera <name>', 'only this camera; with no period, its whole past')
    .option('--from <time>', 'the start of the period')
    .option('--to <time>', 'the end of the period')
    .option('--files-only', 'delete pictures and clips, and keep the words')
    .option('--yes', 'do not ask first')
    .addHelpText('after', '\nDeleted time becomes a gap, so no answer claims that nothing happened in it.')
    .action((options: Options) =>
      withRunningHub(options.data, async (call) => {
        const { moment, camera, from, to, filesOnly } = options;
        if ((moment === undefined) === ((camera ?? from ?? to) === undefined)) {
          throw new WatchfulError(
            'invalid',
            'Say what to delete: either --moment, or any of --camera, --from and --to.',
          );
        }
        const { timezone } = (await call('listCameras', {})).station;
        const fromMs = from === undefined ? undefined : parseTimeOption('--from', from, timezone);
        const toMs = to === undefined ? undefined : parseTimeOption('--to', to, timezone);
        const scope = moment ?? `${camera ?? 'every camera'} from ${from ?? 'the beginning'} to ${to ?? 'now'}`;
        const what = filesOnly ? 'pictures and clips' : 'history';
        await confirm(`Delete the ${what} of ${scope} for good?`, options);
        const deleted = await call('deleteHistory', { moment, camera, fromMs, toMs, filesOnly });
        print(options, deleted, `Deleted the ${what} of ${deleted.moments} moments.`);
      }),
    );
}
