// Turns SSDLite's twelve output maps into boxes, as fractions of the crop.
import type { Box } from '../../protocol/fields.ts';
import { DETECTED_LABELS } from '../../protocol/history.ts';
import type { FeatureMap } from './engine.ts';
import type { Detection } from './inference.ts';

const SAME_OBJECT_OVERLAP = 0.55;
const MOST_DETECTIONS = 50;
/** The network was trained to give shifts and log-sizes multiplied by these. */
const SHIFT_GAIN = 10;
const SIZE_GAIN = 5;

const anchor = (scale: number, aspect: number) => ({
  width: scale * Math.sqrt(aspect),
  height: scale / Math.sqrt(aspect),
});

/** The anchors that the model was trained with, for each of its six layers. */
const LAYERS = Array.from({ length: 6 }, (_, layer) => {
  const scale = 0.2 + 0.15 * layer;
  const between = Math.sqrt(scale * Math.min(scale + 0.15, 1));
  return layer === 0
    ? [anchor(0.1, 1), anchor(scale, 2), anchor(scale, 1 / 2)]
    : [...[1, 2, 1 / 2, 3, 1 / 3].map((aspect) => anchor(scale, aspect)), anchor(between, 1)];
});

export function readDetections(maps: FeatureMap[], minScore: number): Detection[] {
  const minLogit = Math.log(minScore / (1 - minScore));
  const candidates: Detection[] = [];
  for (const [layer, anchors] of LAYERS.entries()) {
    const { side, values: shapes } = maps[2 * layer] as FeatureMap;
    const { values: logits } = maps[2 * layer + 1] as FeatureMap;
    const cells = side * side;
    for (let at = 0; at < logits.length; at++) {
      const logit = logits[at] as number;
      if (logit < minLogit) continue;
      const [channel, cell] = [Math.floor(at / cells), at % cells];
      const anchorIndex = Math.floor(channel / DETECTED_LABELS.length);
      const [prior, label] = [anchors[anchorIndex], DETECTED_LABELS[channel % DETECTED_LABELS.length]];
      if (!prior || !label) continue;
      const shape = (part: number) => shapes[(4 * anchorIndex + part) * cells + cell] as number;
      const middleY = (Math.floor(cell / side) + 0.5) / side + (shape(0) / SHIFT_GAIN) * prior.height;
      const middleX = ((cell % side) + 0.5) / side + (shape(1) / SHIFT_GAIN) * prior.width;
      const height = Math.exp(shape(2) / SIZE_GAIN) * prior.height;
      const width = Math.exp(shape(3) / SIZE_GAIN) * prior.width;
      const box = clipBox({ x: middleX - width / 2, y: middleY - height / 2, width, height });
      candidates.push({ label, score: 1 / (1 + Math.exp(-logit)), box });
    }
  }
  return suppressRepeats(candidates);
}

/** The part of a box that lies inside its picture. */
export function clipBox(box: Box): Box {
  const inside = (value: number): number => Math.min(Math.max(value, 0), 1);
  const [x, y] = [inside(box.x), inside(box.y)];
  return { x, y, width: inside(box.x + box.width) - x, height: inside(box.y + box.height) - y };
}

function intersectionOverUnion(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const shared = Math.max(width, 0) * Math.max(height, 0);
  return shared / (a.width * a.height + b.width * b.height - shared);
}

function suppressRepeats(candidates: Detection[]): Detection[] {
  const kept: Detection[] = [];
  for (const candidate of candidates.sort((a, b) => b.score - a.score)) {
    const isSame = ({ label, box }: Detection) =>
      label === candidate.label && intersectionOverUnion(box, candidate.box) > SAME_OBJECT_OVERLAP;
    if (!kept.some(isSame)) kept.push(candidate);
    if (kept.length === MOST_DETECTIONS) break;
  }
  return kept;
}
