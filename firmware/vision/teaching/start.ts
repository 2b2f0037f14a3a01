// The hub's side of teaching: keeps the lessons, tells vision of them, and keeps the history's record of them true.
import { readFile } from 'node:fs/promises';
import type { Handlers } from '../../access/caller.ts';
import type { Recorder } from '../../history/recorder.ts';
import type { History } from '../../history/store.ts';
import type { HistoryView } from '../../history/view.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { type Box, sameName } from '../../protocol/fields.ts';
import type { Teaching, teachingRequests } from '../../protocol/requests-teaching.ts';
import type { Clock } from '../../system/clock.ts';
import { checkExample, checkRoomFor, regionOf } from './admission.ts';
import { summarise } from './assessment.ts';
import { eraseName } from './erasure.ts';
import { camerasOf, type Lesson, storedLessons } from './lesson.ts';
import type { Studied, Study } from './study.ts';

export interface TeachingParts {
  history: History;
  recorder: Recorder;
  dataFolder: string;
  trouble?(text: string): void;
  /** Moments have been deleted. */
  onDeletion?(): void;
  clock: Clock;
  /** Without a `picture`, of what the camera shows now. */
  study(wanted: Study & { picture?: Uint8Array }): Promise<Studied>;
  /** Called at the start, and after every change. */
  announce(lessons: Lesson[]): void;
}

export function startTeaching(parts: TeachingParts): { handlers: Handlers<typeof teachingRequests> } {
  const { history, recorder, clock } = parts;
  const stored = storedLessons(parts.dataFolder, parts.trouble);
  const all = (): Lesson[] => stored.get().lessons;
  const named = (name: string): Lesson | undefined => all().find((lesson) => sameName(lesson.name, name));

  /** A camera that no longer recognises a name keeps nothing of it, or its silence would read as "not seen". */
  function save(name: string, lesson: Lesson | undefined): void {
    const before = named(name);
    const cameras = lesson ? camerasOf(lesson) : [];
    recorder.flush();
    for (const camera of (before ? camerasOf(before) : []).filter((id) => !cameras.includes(id))) {
      eraseName(history, name, camera);
      parts.onDeletion?.();
    }
    stored.set({ version: 1, lessons: [...all().filter((other) => other !== before), ...(lesson ? [lesson] : [])] });
    announce();
  }

  /** A history that was restored or repaired may not know of a lesson, and has to say from when it is looked for. */
  function announce(): void {
    for (const lesson of all())
      history.saveTaught({ name: lesson.name, label: lesson.label, cameras: camerasOf(lesson), sinceMs: clock() });
    parts.announce(all());
  }

  // A report that was already on its way must not bring a forgotten name back.
  recorder.on('observation', (observation) => {
    if (observation.type !== 'moment' || !observation.moment.name) return;
    const { name, camera } = observation.moment;
    const lesson = named(name);
    if (!lesson || !camerasOf(lesson).includes(camera)) eraseName(history, name, camera);
  });
  announce();

  return {
    handlers: {
      async teach(teaching, caller) {
        const { kind, shows } = teaching;
        checkRoomFor(teaching, named(teaching.name), all());
        const source = await sourceOf(teaching, history, caller.history);
        const box = regionOf(named(teaching.name), source.camera, teaching.box) ?? teaching.box ?? source.box;
        const { label, example } = await parts.study({ ...source, kind, shows, box });
        // Looked up again, since another picture may have been added meanwhile.
        const lesson = named(teaching.name) ?? { name: teaching.name, kind, label, examples: [] };
        checkRoomFor(teaching, named(teaching.name), all());
        checkExample(example, lesson, all());
        const grown = { ...lesson, examples: [...lesson.examples, example] };
        save(lesson.name, grown);
        return summarise(grown, all());
      },
      listLessons: () => ({ lessons: all().map((lesson) => summarise(lesson, all())) }),
      forgetLesson({ name, lastPicture }) {
        const lesson = named(name);
        if (!lesson) throw new WatchfulError('not_found', `Nothing called "${name}" has been taught.`);
        const left =
          lastPicture && lesson.examples.length > 1 ? { ...lesson, examples: lesson.examples.slice(0, -1) } : undefined;
        save(lesson.name, left);
        return { name: lesson.name, left: left && summarise(left, all()) };
      },
    },
  };
}

async function sourceOf(
  { camera = '', moment: id, picture, kind }: Teaching,
  history: History,
  view: HistoryView,
): Promise<{ camera: string; picture?: Uint8Array; box?: Box }> {
  if (id === undefined) return { camera: view.camera(camera).id, picture };
  const moment = view.moment(id);
  if (!moment) throw new WatchfulError('not_found', `There is no moment "${id}".`);
  const path = history.files.path(id, 'picture');
  if (!path) throw new WatchfulError('not_found', 'That moment has no picture: none was kept, or it was deleted.');
  // A person's box is never taken for a lesson, whether or not the detector finds them again in the stored picture.
  const box = kind === 'scene' || moment.label === 'person' ? undefined : moment.box;
  return { camera: moment.camera, picture: await readFile(path), box };
}
