// How well a lesson's pictures separate.
import type { LessonSummary } from '../../protocol/requests-teaching.ts';
import { overlap } from '../geometry.ts';
import { boxesOn, camerasOf, type Example, galleryOf, type Lesson, unpack, worksIn } from './lesson.ts';
import { LIGHTS } from './light.ts';
import { identify, SCENE_NOISE, sceneDistance, stateOf } from './recognition.ts';

/** The share of pictures that have to be recognised from the others alone. */
const GOOD_SHARE = 0.8;

/** Tries each picture on the lesson without it. Undefined where the rest are too few to try it on. */
function isRecognised(example: Example, lesson: Lesson, lessons: readonly Lesson[]): boolean | undefined {
  const { camera, light, shows } = example;
  const sight = unpack(example.signature);
  // Being recognised from a copy of itself would prove nothing.
  const isCopy = (other: Example): boolean =>
    other.shows === shows &&
    overlap(other.box, example.box) > 0.5 &&
    sceneDistance(sight, unpack(other.signature)) < SCENE_NOISE;
  const rest = galleryOf(
    { ...lesson, examples: lesson.examples.filter((other) => other !== example && !isCopy(other)) },
    camera,
    light,
  );
  if (rest.showing.length === 0) return undefined;
  if (lesson.kind === 'scene')
    return rest.others.length === 0 ? undefined : stateOf(sight, rest) === (shows ? 'shown' : 'not_shown');
  const rivals = lessons.filter((other) => other.name !== lesson.name && other.kind === lesson.kind);
  return (identify(sight, [rest, ...rivals.map((rival) => galleryOf(rival, camera, light))], light) === rest) === shows;
}

export function summarise(lesson: Lesson, lessons: readonly Lesson[]): LessonSummary {
  const { name, kind, label, examples } = lesson;
  const tried = examples
    .map((example) => isRecognised(example, lesson, lessons))
    .filter((right) => right !== undefined);
  const right = tried.filter(Boolean).length;
  const separation =
    tried.length < (kind === 'scene' ? 4 : 2) ? 'untested' : right >= GOOD_SHARE * tried.length ? 'good' : 'fair';
  const lights = LIGHTS.filter((light) => camerasOf(lesson).some((camera) => worksIn(lesson, camera, light)));
  const more = kind === 'scene' ? 'with and without it, at other times of day' : 'in other places and from other sides';
  const advice = {
    good: `Tried on each other, ${right} of its ${tried.length} pictures were recognised.`,
    fair: `Tried on each other, only ${right} of its ${tried.length} pictures were recognised, so it will often be missed. Add more ${more}.`,
    untested: `There are too few different pictures to tell how well it works. Add more ${more}.`,
  }[separation];
  const missing = LIGHTS.find((light) => !lights.includes(light));
  const cameras = [...new Set(examples.map(({ camera }) => camera))];
  return {
    name,
    kind,
    label,
    places: cameras.flatMap((camera) =>
      boxesOn(lesson, camera)
        .slice(-1)
        .map((box) => ({ camera, box })),
    ),
    examples: examples.filter(({ shows }) => shows).length,
    counterexamples: examples.filter(({ shows }) => !shows).length,
    worksIn: lights,
    separation,
    advice:
      lights.length === 0
        ? whatIsLacking(lesson)
        : missing
          ? `${advice} It needs pictures ${missing === 'colour' ? 'by day' : 'in infrared'} to work then too.`
          : advice,
  };
}

function whatIsLacking({ examples }: Lesson): string {
  const wanted = examples.at(-1)?.shows ? 'does not show it' : 'shows it';
  return `It does not work yet. Add a picture that ${wanted}, from the same camera and in the same kind of light.`;
}
