import type { Command } from 'commander';
import type { CameraDetails } from '../../../firmware/protocol/requests-cameras.ts';
import { defineFinding } from '../camera-finding.ts';
import { addCameraOptions, type CameraOptions, changesFrom } from '../camera-options.ts';
import { type CommonOptions, print } from '../options.ts';
import { withRunningHub } from '../running-hub.ts';

function describe({ name, door, setup, health }: CameraDetails): string {
  if (!setup || !health) return `${name}: not watched; its past is kept`;
  return `${name}${door ? ' (door)' : ''}: ${health.state}, ${setup.source}${health.reason ? `\n  ${health.reason}` : ''}`;
}

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('List the cameras, and how each is doing.')
    .action(async (options: CommonOptions) => {
      const { cameras } = await withRunningHub(options.data, (call) => call('describeCameras', {}));
      for (const camera of cameras) print(options, camera, describe(camera));
      if (cameras.length === 0 && !options.json) console.log('There are no cameras. Try "watchful camera find".');
    });

  defineFinding(command);

  addCameraOptions(command.command('add <name> <source>').description('Start watching a camera.')).action(
    async (name: string, typed: string, options: CameraOptions) => {
      const { source = typed, ...changes } = await changesFrom({ ...options, source: typed });
      const camera = await withRunningHub(options.data, (call) => call('addCamera', { ...changes, name, source }));
      print(
        options,
        camera,
        `Added ${camera.name}. Assistants that are already connected cannot ask about it until you grant it.`,
      );
    },
  );

  addCameraOptions(
    command
      .command('change <camera>')
      .description('Change a camera. What is left out stays as it is.')
      .option('--name <name>', 'rename it')
      .option('--source <source>', 'where its video comes from'),
  ).action(async (reference: string, options: CameraOptions) => {
    const changes = await changesFrom(options);
    const camera = await withRunningHub(options.data, (call) =>
      call('changeCamera', { ...changes, camera: reference }),
    );
    const purge = `watchful delete --camera ${camera.id} --files-only`;
    const offer = ` ${camera.unmaskedFiles} stored pictures and clips show the masked area. To delete them: ${purge}`;
    print(options, camera, `Changed ${camera.name}.${camera.unmaskedFiles > 0 ? offer : ''}`);
  });

  command
    .command('remove <camera>')
    .description('Stop watching a camera, and keep its past.')
    .action(async (camera: string, options: CommonOptions) => {
      const removed = await withRunningHub(options.data, (call) => call('removeCamera', { camera }));
      print(options, removed, `Removed ${camera}. To delete its past too: watchful delete --camera ${removed.id}`);
    });
}
