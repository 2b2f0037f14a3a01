// Decides what a signature shows. A doubtful match has no name, and a doubtful scene no state.
import { cosine } from '../correlation.ts';
import type { Gallery } from './lesson.ts';
import type { Light } from './light.ts';
import type { Signature } from './signature.ts';

/** The least likeness of two sights of one thing. Without colour, everything is more alike. */
export const SAME_THING: Record<Light, number> = { colour: 0.957, infrared: 0.98 };
/** How much more like its own pictures than like anything else it has to be. */
const CLEAR_LEAD = 0.005;
/** Two frames of an unchanged scene differ by about this much, from noise and compression alone. */
export const SCENE_NOISE = 0.006;
/** A sight has to be this much nearer to one state than to the other. */
const NEARER = 0.55;

export function likeness(a: Signature, b: Signature): number {
  return 0.7 * cosine(a.shape, b.shape) + 0.3 * cosine(a.colours, b.colours);
}

export function bestLikeness(sight: Signature, pictures: readonly Signature[]): number {
  return Math.max(0, ...pictures.map((picture) => likeness(sight, picture)));
}

/** The one among the candidates that the sight clearly shows. */
export function identify<Candidate extends Gallery>(
  sight: Signature,
  candidates: readonly Candidate[],
  light: Light,
): Candidate | undefined {
  const [best, second] = candidates
    .map((candidate) => ({ candidate, score: bestLikeness(sight, candidate.showing) }))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < SAME_THING[light]) return undefined;
  const rival = Math.max(second?.score ?? 0, bestLikeness(sight, best.candidate.others));
  return best.score - rival >= CLEAR_LEAD ? best.candidate : undefined;
}

/** Between two sights of the same region, in which the place of things counts too. */
export function sceneDistance(a: Signature, b: Signature): number {
  return (
    1 - cosine(a.shape, b.shape) + 0.25 * (1 - cosine(a.layout, b.layout)) + 0.05 * (1 - cosine(a.colours, b.colours))
  );
}

export function nearestScene(sight: Signature, pictures: readonly Signature[]): number {
  return Math.min(...pictures.map((picture) => sceneDistance(sight, picture)));
}

export type SceneState = 'shown' | 'not_shown' | 'unsure';

export function stateOf(sight: Signature, { showing, others }: Gallery): SceneState {
  if (showing.length === 0 || others.length === 0) return 'unsure';
  const [toShowing, toOthers] = [nearestScene(sight, showing), nearestScene(sight, others)];
  const [near, far] = [Math.min(toShowing, toOthers), Math.max(toShowing, toOthers)];
  // A sight that is further from both states than they are from each other is something new.
  const apart = Math.min(...showing.map((picture) => nearestScene(picture, others)));
  if (near > NEARER * far || near > apart) return 'unsure';
  return toShowing < toOthers ? 'shown' : 'not_shown';
}
