// Whether a new picture can join a lesson. Each refusal says why, and what to do instead.
import { WatchfulError } from '../../protocol/errors.ts';
import { type Box, sameName } from '../../protocol/fields.ts';
import { DETECTED_LABELS } from '../../protocol/history.ts';
import { LIMITS } from '../../protocol/limits.ts';
import type { Teaching } from '../../protocol/requests-teaching.ts';
import { overlap } from '../geometry.ts';
import { boxesOn, type Example, galleryOf, type Lesson, unpack } from './lesson.ts';
import { bestLikeness, nearestScene, SCENE_NOISE } from './recognition.ts';

/** Pictures that are this alike cannot stand for different things. */
const INDISTINGUISHABLE = 0.985;
/** Questions with these words already mean something. */
const RESERVED = [...DETECTED_LABELS, 'people', 'someone', 'somebody', 'anyone', 'anybody', 'fall'];

export function checkRoomFor(
  { name, kind, shows }: Teaching,
  lesson: Lesson | undefined,
  lessons: readonly Lesson[],
): void {
  if (RESERVED.some((word) => sameName(word, name))) {
    throw new WatchfulError('invalid', `"${name}" already has a meaning in questions. Choose another name.`);
  }
  if (lesson && lesson.kind !== kind) {
    throw new WatchfulError(
      'invalid',
      `"${lesson.name}" is taught as a ${lesson.kind}. Forget it first, or choose another name.`,
    );
  }
  if (!lesson && !shows && kind !== 'scene') {
    throw new WatchfulError('invalid', `Begin with a picture that shows "${name}".`);
  }
  if (!lesson && lessons.length >= LIMITS.lessons) {
    throw new WatchfulError('limit', `A station can be taught ${LIMITS.lessons} names. Forget one first.`);
  }
  if (lesson && lesson.examples.length >= LIMITS.lessonPictures) {
    throw new WatchfulError(
      'limit',
      `A name can have ${LIMITS.lessonPictures} pictures. Take the last one back, or forget it and begin again.`,
    );
  }
}

/** All of a scene's pictures on one camera are of the very same region. */
export function regionOf(lesson: Lesson | undefined, camera: string, drawn: Box | undefined): Box | undefined {
  const [region] = lesson?.kind === 'scene' ? boxesOn(lesson, camera) : [];
  if (!region || !drawn || overlap(region, drawn) > 0.5) return region;
  throw new WatchfulError(
    'invalid',
    `"${lesson?.name}" has another region on this camera. Leave the box out, or forget it and begin again.`,
  );
}

/** Throws if the example contradicts what has been taught. `lesson` does not hold it yet. */
export function checkExample(example: Example, lesson: Lesson, lessons: readonly Lesson[]): void {
  const { camera, light, shows } = example;
  const sight = unpack(example.signature);
  const opposite = lesson.examples
    .filter(
      (other) => other.shows !== shows && other.light === light && (lesson.kind !== 'scene' || other.camera === camera),
    )
    .map(({ signature }) => unpack(signature));
  if (
    lesson.kind === 'scene'
      ? nearestScene(sight, opposite) < SCENE_NOISE
      : bestLikeness(sight, opposite) > INDISTINGUISHABLE
  ) {
    const remedy =
      lesson.kind === 'scene'
        ? 'Forget it, and draw a region in which the difference is plain to see.'
        : 'Use a clearer picture.';
    throw new WatchfulError(
      'invalid',
      `This looks the same as a picture that ${shows ? 'does not show' : 'shows'} "${lesson.name}", so the two cannot be told apart. ${remedy}`,
    );
  }
  if (lesson.kind === 'scene' || !shows) return;
  const twin = lessons.find(
    (other) =>
      other.name !== lesson.name &&
      other.kind === lesson.kind &&
      bestLikeness(sight, galleryOf(other, camera, light).showing) > INDISTINGUISHABLE,
  );
  if (!twin) return;
  throw new WatchfulError(
    'invalid',
    `This looks the same as "${twin.name}", so the two cannot be told apart. Use a picture that shows how they differ.`,
  );
}
