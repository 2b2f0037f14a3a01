import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { newCode } from '../../../firmware/protocol/grant-codes.ts';
import { type Card, type CardValues, enter, SETTING_NAMES } from '../../../flash/card-settings.ts';
import { paddedCard } from '../../../flash/card-text.ts';
import { describeDrive, findTarget, listDrives, removableDrives } from '../../../flash/drives.ts';
import { hostNameOf } from '../../../flash/host-name.ts';
import { inspectImage } from '../../../flash/image-file.ts';
import { verifyImage, writeImage } from '../../../flash/write.ts';
import { confirm } from '../confirm.ts';
import { print } from '../options.ts';
import { startProgress } from '../progress.ts';

type Options = CardValues & { yes?: boolean; json?: boolean };

export const usesData = false;

export function define(command: Command): void {
  command
    .argument('[image]', 'the .img.gz that "watchful image" made')
    .argument('[target]', 'a drive such as /dev/sdb, or a file; without it, the removable drives are listed')
    .option('--name <name>', 'the station’s name, or the camera’s')
    .option('--hostname <name>', 'its name on the network (default: made from --name)')
    .option('--timezone <zone>', 'its time zone', Intl.DateTimeFormat().resolvedOptions().timeZone)
    .option('--wifi <network>', 'the Wi-Fi network')
    .option('--wifi-password <password>', 'its password, or "none"; WATCHFUL_WIFI_PASSWORD keeps it out of the history')
    .option('--wifi-country <code>', 'the country, such as US')
    .option('--cloud <address>', 'the cloud to pair with; without it, the hub works at home only')
    .option('--updates <address>', 'an update channel to follow')
    .option('--yes', 'do not ask before writing over the target')
    .action((image: string | undefined, target: string | undefined, options: Options) =>
      image && target ? flash(resolve(image), resolve(target), options) : showDrives(options),
    );
}

async function showDrives(options: Options): Promise<void> {
  const drives = removableDrives(await listDrives());
  for (const drive of drives)
    print(options, { path: drive.path, model: drive.model, bytes: drive.size }, describeDrive(drive));
  console.error(
    drives.length > 0 ? 'Write one with: watchful flash IMAGE DRIVE' : 'There is no removable drive. Insert a card.',
  );
}

function settingsFrom(options: Options): CardValues {
  const card: Card = { values: {}, faults: [] };
  const given = { wifiPassword: options.wifi && process.env.WATCHFUL_WIFI_PASSWORD, ...options, code: newCode() };
  for (const name of SETTING_NAMES) enter(card, name, given[name] ?? '');
  const { values, faults } = card;
  if (faults[0]) throw new WatchfulError('invalid', `Nothing was written: ${faults[0].text}`);
  if (!values.wifi === !values.wifiPassword) return values;
  throw new WatchfulError('invalid', 'Give --wifi and --wifi-password together. An open network’s password is "none".');
}

async function flash(imagePath: string, targetPath: string, options: Options): Promise<void> {
  const settings = settingsFrom(options);
  const target = await findTarget(targetPath);
  const [from, to] = [statSync(imagePath), statSync(targetPath, { throwIfNoEntry: false })];
  if (from.dev === to?.dev && from.ino === to.ino)
    throw new WatchfulError('invalid', 'That is the image itself. Name another target.');
  const progress = startProgress();
  const showing = (what: string) => (fraction: number) => progress.show(`${what} ${Math.floor(fraction * 100)}%`);
  const image = await inspectImage(imagePath, showing('Checking the image')).finally(progress.end);
  const isHub = image.program === 'hub';
  if (!isHub && settings.cloud) throw new WatchfulError('invalid', 'A camera node joins a hub. Leave out --cloud.');
  if (target.exists)
    await confirm(`Erase everything on ${target.drive ? describeDrive(target.drive) : target.path}?`, options);

  const written = await writeImage(image, paddedCard(image.program, settings), target, showing('Writing')).finally(
    progress.end,
  );
  await verifyImage(image.bytes, written, target, showing('Verifying')).finally(progress.end);
  const app = isHub ? `https://${hostNameOf(image.program, settings)}.local` : undefined;
  const next = isHub ? `open ${app}, and claim it with this code` : 'approve it in the hub’s app with this code';
  const result = { target: target.path, bytes: image.bytes, verified: true, app, code: settings.code };
  print(options, result, `${target.path} is written and verified.\nStart the box, ${next}: ${settings.code}`);
}
