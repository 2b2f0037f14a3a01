import { z } from 'zod';
import { Box, Bytes, Id, Name, Nothing } from './fields.ts';
import { LIMITS } from './limits.ts';
import { request } from './request.ts';
import { CameraReference } from './requests-cameras.ts';

/**
 * The label of a moment in which a taught name could be neither confirmed nor ruled out. It is no sighting: for that
 * name, on that camera, it is a gap.
 */
export const UNSURE_LABEL = 'unsure';

/** A `scene` is a state of one region of one camera, such as rain on the balcony. */
export const LessonKind = z.enum(['thing', 'pet', 'scene']);
export type LessonKind = z.output<typeof LessonKind>;

/** One more picture of something. A name that is new begins a lesson. */
export const Teaching = z
  .object({
    name: Name,
    kind: LessonKind,
    /** Alone, this means the camera's picture of this instant. */
    camera: CameraReference.optional(),
    /** A JPEG or PNG from that camera, such as the frozen live picture on which the box was drawn. */
    picture: Bytes.refine(
      ({ length }) => length <= LIMITS.lessonPictureBytes,
      `is larger than ${LIMITS.lessonPictureBytes / 2 ** 20} MiB`,
    ).optional(),
    /** Uses this moment's picture and camera, and its subject's box unless another is given. */
    moment: Id.optional(),
    /** Needed for a thing and for a scene's first picture. A pet is found without one if it is the only one there. */
    box: Box.optional(),
    /** False for a picture of what it is not: the balcony when dry, the neighbour's cat. A scene needs both sorts. */
    shows: z.boolean().default(true),
  })
  .refine(({ camera, moment }) => (camera === undefined) !== (moment === undefined), 'Give a camera or a moment')
  .refine(({ picture, moment }) => !(picture && moment), 'Give a picture or a moment, but not both');
export type Teaching = z.output<typeof Teaching>;

export const LessonSummary = z.object({
  name: z.string(),
  kind: LessonKind,
  /** Of its moments: `thing`, `scene`, `dog` or `cat`. */
  label: z.string(),
  /** Each camera that it was taught on, with the box of its latest picture there. */
  places: z.array(z.object({ camera: Id, box: Box })),
  /** How many pictures show it, and how many show what it is not. */
  examples: z.number(),
  counterexamples: z.number(),
  /** The kinds of light in which it is recognised. With none, it needs more pictures before it works at all. */
  worksIn: z.array(z.enum(['colour', 'infrared'])),
  /** How well the pictures that show it stand apart from everything else. */
  separation: z.enum(['good', 'fair', 'untested']),
  /** The same in a sentence or two for the owner, with what to show it next. */
  advice: z.string(),
});
export type LessonSummary = z.output<typeof LessonSummary>;

export const teachingRequests = {
  /** A picture that cannot work is refused as `invalid`, with the reason, and changes nothing. */
  teach: request({ level: 'owner', input: Teaching, output: LessonSummary }),
  listLessons: request({ level: 'owner', input: Nothing, output: z.object({ lessons: z.array(LessonSummary) }) }),
  /** Forgets the name and deletes its moments; a pet's stay, without the name. `lastPicture` takes back only that. */
  forgetLesson: request({
    level: 'owner',
    input: z.object({ name: Name, lastPicture: z.boolean().default(false) }),
    output: z.object({ name: z.string(), left: LessonSummary.optional() }),
  }),
};
