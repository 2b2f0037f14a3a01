import type { Box } from '../../protocol/fields.ts';
import type { LessonKind } from '../../protocol/requests-teaching.ts';
import { boxesOn, camerasOf, type Gallery, galleryOf, type Lesson, worksIn } from './lesson.ts';
import type { Light } from './light.ts';

/** A lesson, made ready for one camera in one kind of light. */
export interface Known extends Gallery {
  name: string;
  kind: LessonKind;
  /** It has been taught on this camera in this light. */
  works: boolean;
  /** Where it was in this camera's pictures. */
  boxes: Box[];
}

export function knownTo(lessons: readonly Lesson[], camera: string, light: Light): Known[] {
  return lessons
    .filter((lesson) => camerasOf(lesson).includes(camera))
    .map((lesson) => ({
      ...galleryOf(lesson, camera, light),
      name: lesson.name,
      kind: lesson.kind,
      works: worksIn(lesson, camera, light),
      boxes: boxesOn(lesson, camera),
    }));
}
