import { readFile, stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { Box } from '../../../firmware/protocol/fields.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { LessonKind, type LessonSummary } from '../../../firmware/protocol/requests-teaching.ts';
import { confirm } from '../confirm.ts';
import { type CommonOptions, print } from '../options.ts';
import { parseBox } from '../shape-options.ts';
import { withTeacher } from '../teacher.ts';

interface TeachOptions extends CommonOptions {
  camera?: string;
  moment?: string;
  box?: Box;
  not?: boolean;
}

const KINDS: Record<LessonKind, { what: string; example: string }> = {
  thing: { what: 'a thing, such as keys or a parcel', example: 'keys --camera Hall --box "0.41,0.62 0.47,0.70"' },
  pet: { what: 'a dog’s or a cat’s name', example: 'Rex rex-1.jpg rex-2.jpg --camera Garden' },
  scene: {
    what: 'a state of one region, with pictures that show it and pictures that do not',
    example: '"garage door open" --camera Drive --box "0.2,0.1 0.7,0.8"',
  },
};

async function readPicture(path: string): Promise<Uint8Array> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new WatchfulError('not_found', `There is no file ${path}. Name a JPEG or PNG picture.`);
  if (file.size <= LIMITS.lessonPictureBytes) return await readFile(path);
  throw new WatchfulError(
    'limit',
    `${path} is larger than ${LIMITS.lessonPictureBytes / 2 ** 20} MiB. Save it as a smaller JPEG.`,
  );
}

function describe({ name, kind, examples, counterexamples, advice }: LessonSummary): string {
  const against = counterexamples > 0 ? ` and ${counterexamples} without it` : '';
  return `${name} (${kind}): ${examples} ${examples === 1 ? 'picture' : 'pictures'}${against}. ${advice}`;
}

async function teach(kind: LessonKind, name: string, paths: string[], options: TeachOptions): Promise<void> {
  const { camera, moment, box, not } = options;
  if (!camera === !moment)
    throw new WatchfulError('invalid', 'Say where the picture is from, with either --camera or --moment.');
  const pictures = await Promise.all(paths.map(readPicture));
  await withTeacher(options.data, async (call) => {
    for (const [index, picture] of (pictures.length > 0 ? pictures : [undefined]).entries()) {
      const lesson = await call('teach', { name, kind, camera, moment, box, picture, shows: !not }).catch(
        (error: unknown) => {
          if (!(error instanceof WatchfulError) || pictures.length < 2) throw error;
          throw new WatchfulError(error.code, `${paths[index]}: ${error.message}`);
        },
      );
      print(options, lesson, describe(lesson));
    }
  });
}

export function define(command: Command): void {
  const add = (usage: string, description: string, isDefault = false): Command =>
    command.command(usage, { isDefault }).description(description);

  for (const kind of LessonKind.options) {
    add(
      `${kind} <name> [picture...]`,
      `Teach ${KINDS[kind].what}. With no picture, the camera’s own of this instant is used.`,
    )
      .option('--camera <name>', 'the camera that the pictures are from')
      .option('--moment <id>', 'use this moment’s picture instead')
      .option('--box <corners>', 'two opposite corners, as x,y in fractions of the picture from its top left', parseBox)
      .option('--not', 'these pictures show what it is not')
      .addHelpText('after', `\nFor example: watchful teach ${kind} ${KINDS[kind].example}`)
      .action((name: string, paths: string[], options: TeachOptions) => teach(kind, name, paths, options));
  }

  add('list', 'List what has been taught, and how well each works.', true).action(async (options: CommonOptions) => {
    const { lessons } = await withTeacher(options.data, (call) => call('listLessons', {}));
    for (const lesson of lessons) print(options, lesson, describe(lesson));
    if (lessons.length === 0 && !options.json) console.log('Nothing has been taught. See "watchful teach --help".');
  });

  add('undo <name>', 'Take back the last picture of a name.').action(async (name: string, options: CommonOptions) => {
    const result = await withTeacher(options.data, (call) => call('forgetLesson', { name, lastPicture: true }));
    print(
      options,
      result,
      result.left ? describe(result.left) : `That was its only picture, so ${result.name} is forgotten.`,
    );
  });

  add('forget <name>', 'Forget a name, and delete its moments. A pet’s moments stay, without the name.')
    .option('--yes', 'do not ask first')
    .action(async (name: string, options: CommonOptions & { yes?: boolean }) => {
      await confirm(`Forget ${name}, and take it out of the history?`, options);
      const result = await withTeacher(options.data, (call) => call('forgetLesson', { name }));
      print(options, result, `${result.name} is forgotten.`);
    });
}
