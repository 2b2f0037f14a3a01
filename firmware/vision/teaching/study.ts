// Turns one picture and the owner's box into an example, or says why it cannot be one.
import { BufferedFootage } from '../../media/footage.ts';
import type { Frame } from '../../media/frame.ts';
import { stillPacket } from '../../media/still.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Box } from '../../protocol/fields.ts';
import type { LessonKind } from '../../protocol/requests-teaching.ts';
import { clipped, nesting, overlap, shareInside, size, WHOLE_PICTURE } from '../geometry.ts';
import type { Detection, Inference } from '../models/inference.ts';
import { regionAround, sweepRegions, withoutRepeats } from '../regions.ts';
import { type Example, pack } from './lesson.ts';
import { lightOf } from './light.ts';
import { likeness, SAME_THING } from './recognition.ts';
import { type Signature, signatureOf } from './signature.ts';
import { LEAST_PIXELS, windowsLike } from './windows.ts';

const SURE_SCORE = 0.45;
const LOOKALIKES = { tried: 12, kept: 2 };

export interface Study {
  kind: LessonKind;
  camera: string;
  box?: Box;
  shows: boolean;
}

export interface Studied {
  label: string;
  example: Example;
}

type Models = Pick<Inference, 'detect' | 'features'>;

const refusal = (message: string): WatchfulError => new WatchfulError('invalid', message);

export async function decodePicture(picture: Uint8Array): Promise<Frame> {
  const packet = stillPacket(picture, 0);
  const footage = new BufferedFootage([]);
  const frame = await footage.keyframe(packet).finally(() => footage.close());
  if (!frame) throw refusal('The picture could not be decoded. Save it again as an ordinary JPEG or PNG.');
  return frame;
}

export async function study(
  models: Models,
  frame: Frame,
  { kind, camera, box: drawn, shows }: Study,
): Promise<Studied> {
  if (!drawn && kind !== 'pet') throw refusal(`Draw a box around the ${kind === 'scene' ? 'region' : kind}.`);
  if (drawn) checkSize(clipped(drawn), frame);
  const found = await detectAround(models, frame, drawn);
  const { label, box } = drawn && kind !== 'pet' ? { label: kind, box: clipped(drawn) } : choosePet(found, drawn);
  checkSize(box, frame);
  if (kind !== 'pet') refusePeople(found, box, kind);

  const light = lightOf(frame);
  const signature = await signatureOf(models, frame, box);
  const lookalikes = kind === 'thing' && shows ? await lookalikesOf(models, frame, box, signature) : [];
  if (lookalikes.length > 0 && lookalikes.every((other) => likeness(signature, other) >= SAME_THING[light])) {
    throw refusal(
      'What is in the box looks like several other parts of the picture. Draw it tightly around the thing, or put the thing where it stands out.',
    );
  }
  return {
    label,
    example: { camera, box, light, shows, signature: pack(signature), lookalikes: lookalikes.map(pack) },
  };
}

function checkSize(box: Box, frame: Frame): void {
  const [width, height] = [Math.round(box.width * frame.width), Math.round(box.height * frame.height)];
  if (Math.max(width, height) >= LEAST_PIXELS && Math.min(width, height) >= LEAST_PIXELS / 2) return;
  throw refusal(
    `The box is ${width} × ${height} pixels, and nothing under ${LEAST_PIXELS} × ${LEAST_PIXELS / 2} can be recognised. It has to be nearer the camera.`,
  );
}

async function detectAround(models: Models, frame: Frame, box: Box | undefined): Promise<Detection[]> {
  const aspect = frame.width / frame.height;
  const regions = box
    ? [WHOLE_PICTURE, ...[1.7, 4].map((room) => regionAround(box, room * size(box, aspect), aspect))]
    : sweepRegions(aspect);
  const found: Detection[] = [];
  for (const region of regions) found.push(...(await models.detect(frame, region)));
  return withoutRepeats(found);
}

/** The detector's own box is used, since that is what a pet will be compared by. */
function choosePet(found: Detection[], drawn: Box | undefined): Detection {
  const pets = found.filter(
    ({ label, score }) => (label === 'dog' || label === 'cat') && (drawn || score >= SURE_SCORE),
  );
  const [pet, second] = drawn
    ? pets.filter(({ box }) => overlap(box, drawn) > 0.25).sort((a, b) => overlap(b.box, drawn) - overlap(a.box, drawn))
    : pets;
  if (pet && second && !drawn)
    throw refusal('There is more than one animal in the picture. Draw a box around the one that you mean.');
  if (pet) return pet;
  if (drawn) refusePeople(found, drawn, 'pet');
  throw refusal(
    `No dog or cat was found ${drawn ? 'in the box' : 'in the picture'}. Use a picture in which it is large and whole.`,
  );
}

function refusePeople(found: Detection[], box: Box, kind: LessonKind): void {
  const isOfPerson = (person: Box): boolean =>
    kind === 'scene' ? nesting(box, person) > 0.5 : shareInside(box, person) > 0.6 || overlap(box, person) > 0.3;
  if (!found.some((it) => it.label === 'person' && it.score >= SURE_SCORE && isOfPerson(it.box))) return;
  throw refusal('There is a person in the box, and Watchful never learns people. Use a picture with nobody there.');
}

async function lookalikesOf(models: Models, frame: Frame, box: Box, signature: Signature): Promise<Signature[]> {
  const others: Signature[] = [];
  const elsewhere = windowsLike(frame, box, [signature], LOOKALIKES.tried).filter(
    (window) => nesting(window, box) === 0,
  );
  for (const window of elsewhere) others.push(await signatureOf(models, frame, window));
  return others.sort((a, b) => likeness(signature, b) - likeness(signature, a)).slice(0, LOOKALIKES.kept);
}
