import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import { BOARDS, type BoardName } from '../../../board/boards.ts';
import { buildImage } from '../../../build/image/build.ts';
import { defaultKeysFolder } from '../../../build/image/signing.ts';
import { parseInput } from '../../../firmware/protocol/errors.ts';
import { Version } from '../../../firmware/system/box-channel.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { collect, print } from '../options.ts';

interface Options {
  out: string;
  release: string;
  keys: string;
  vendor?: string[];
  overlay?: string[];
  runtime?: string;
  json?: boolean;
}

export const usesData = false;

export function define(command: Command): void {
  const boards = Object.entries(BOARDS).map(([name, { title }]) => `  ${name.padEnd(16)}${title}`);
  command
    .addArgument(new Argument('<board>', 'the board').choices(Object.keys(BOARDS)))
    .option('--out <dir>', 'where the results go; it can be served as an update channel', 'out')
    .option('--release <version>', 'the version that the image carries', manifest.version)
    .option('--keys <dir>', 'the signing key and its certificate, made if there are none', defaultKeysFolder())
    .option('--vendor <line>', 'the board maker’s package source, as a line of sources.list', collect)
    .option('--overlay <dir>', 'files of your own to put on top of the root', collect)
    .option('--runtime <dir>', 'an unpacked official release of Node 24 to bundle')
    .addHelpText('after', `\nBoards:\n${boards.join('\n')}`)
    .action(async (board: BoardName, options: Options) => {
      // An image is for every user of the box, and holds no secret.
      process.umask(0o022);
      const order = {
        board,
        version: parseInput(Version, options.release.trim().replace(/^v/i, ''), '--release'),
        out: resolve(options.out),
        keys: resolve(options.keys),
        vendor: options.vendor ?? [],
        overlays: (options.overlay ?? []).map((folder) => resolve(folder)),
        runtime: options.runtime && resolve(options.runtime),
      };
      const built = await buildImage(order, (text) =>
        console.error(`[${process.uptime().toFixed(0).padStart(4)} s] ${text}…`),
      );
      const lines = [
        `Image:     ${built.image} (${prettyBytes(statSync(built.image).size)})`,
        `Update:    ${built.bundle}`,
        `Materials: ${built.materials}`,
        `Checksums: ${built.checksums}`,
        ...(built.manifest ? [`Imager:    ${built.manifest}`] : []),
        ...built.notes,
        'Next, write the image to a card with "watchful flash".',
      ];
      print(options, built, lines.join('\n'));
    });
}
