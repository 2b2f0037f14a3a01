// What the owner has taught, as it is stored. It holds signatures, and no pictures.
import { z } from 'zod';
import { Box, Id, Name } from '../../protocol/fields.ts';
import { LessonKind } from '../../protocol/requests-teaching.ts';
import { Settings, type SettingsSection } from '../../system/settings.ts';
import { LIGHTS, type Light } from './light.ts';
import type { Signature } from './signature.ts';

const Packed = z.object({ shape: z.base64(), colours: z.base64(), layout: z.base64() });
type Packed = z.output<typeof Packed>;

const Example = z.object({
  camera: Id,
  box: Box,
  light: z.enum(LIGHTS),
  shows: z.boolean(),
  signature: Packed,
  /** The other parts of the same picture that looked most like it. */
  lookalikes: z.array(Packed),
});
export type Example = z.output<typeof Example>;

const Lesson = z.object({ name: Name, kind: LessonKind, label: z.string(), examples: z.array(Example).min(1) });
export type Lesson = z.output<typeof Lesson>;

/** `version` is that of the signatures, which mean nothing to another model. */
const Lessons = z.object({ version: z.literal(1).default(1), lessons: z.array(Lesson).default([]) });

export function storedLessons(
  dataFolder: string,
  trouble?: (text: string) => void,
): SettingsSection<z.output<typeof Lessons>> {
  return new Settings(dataFolder, trouble, 'taught/lessons.json').section('teaching', Lessons);
}

export function pack({ shape, colours, layout }: Signature): Packed {
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
  return { shape: text(shape), colours: text(colours), layout: text(layout) };
}

export function unpack({ shape, colours, layout }: Packed): Signature {
  const bytes = (text: string): Uint8Array => Buffer.from(text, 'base64');
  return { shape: bytes(shape), colours: bytes(colours), layout: bytes(layout) };
}

/** What a sight is compared with: pictures that show the lesson's subject, and pictures that do not. */
export interface Gallery {
  showing: Signature[];
  others: Signature[];
}

/** A scene belongs to one camera's view. A thing or a pet learns from all its pictures. */
export function galleryOf({ kind, examples }: Lesson, camera: string, light: Light): Gallery {
  const usable = examples.filter(
    (example) => example.light === light && (kind !== 'scene' || example.camera === camera),
  );
  return {
    showing: usable.filter(({ shows }) => shows).map(({ signature }) => unpack(signature)),
    others: usable.flatMap(({ shows, signature, lookalikes }) => (shows ? lookalikes : [signature])).map(unpack),
  };
}

export function worksIn(lesson: Lesson, camera: string, light: Light): boolean {
  const usable = lesson.examples.filter((example) => example.camera === camera && example.light === light);
  return usable.some(({ shows }) => shows) && (lesson.kind !== 'scene' || usable.some(({ shows }) => !shows));
}

/** The cameras that recognise it, in some light. */
export function camerasOf(lesson: Lesson): string[] {
  const cameras = [...new Set(lesson.examples.map(({ camera }) => camera))];
  return cameras.filter((camera) => LIGHTS.some((light) => worksIn(lesson, camera, light)));
}

/** A scene's region, or where a thing or a pet was. */
export function boxesOn({ kind, examples }: Lesson, camera: string): Box[] {
  return examples
    .filter((example) => example.camera === camera && (example.shows || kind === 'scene'))
    .map(({ box }) => box);
}
