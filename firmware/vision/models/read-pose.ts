// Turns MoveNet's four output maps into keypoints, as fractions of the crop, by the method of its own graph.
import type { FeatureMap } from './engine.ts';
import { JOINTS, type Keypoint, type Pose } from './inference.ts';

/** Keeps a peak's nearness to the place where it is expected from outweighing its strength. */
const NEARNESS_CELLS = 1.8;

const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

const valueAt = ({ side, values }: FeatureMap, channel: number, cell: number): number =>
  values[channel * side * side + cell] as number;

/** The cell of one channel that is strongest, for its distance from the expected column and row. */
function peakNear(map: FeatureMap, channel: number, column: number, row: number): number {
  let [peak, peakWeight, hopelessLogit] = [0, 0, -Infinity];
  for (let cell = 0; cell < map.side * map.side; cell++) {
    if (valueAt(map, channel, cell) < hopelessLogit) continue;
    const distance = Math.sqrt(((cell % map.side) - column) ** 2 + (Math.floor(cell / map.side) - row) ** 2);
    const weight = sigmoid(valueAt(map, channel, cell)) / (distance + NEARNESS_CELLS);
    if (weight <= peakWeight) continue;
    peak = cell;
    peakWeight = weight;
    // A sigmoid is below its exponential, so a weaker cell could not win even in the expected place.
    hopelessLogit = Math.log(weight * NEARNESS_CELLS);
  }
  return peak;
}

export function readPose(maps: FeatureMap[]): Pose {
  const [centres, heat, reaches, offsets] = maps as [FeatureMap, FeatureMap, FeatureMap, FeatureMap];
  const { side } = centres;
  const centre = peakNear(centres, 0, side / 2, side / 2);

  function keypoint(joint: number): Keypoint {
    const row = Math.floor(centre / side) + valueAt(reaches, 2 * joint, centre);
    const column = (centre % side) + valueAt(reaches, 2 * joint + 1, centre);
    const cell = peakNear(heat, joint, column, row);
    return {
      x: ((cell % side) + valueAt(offsets, 2 * joint + 1, cell)) / side,
      y: (Math.floor(cell / side) + valueAt(offsets, 2 * joint, cell)) / side,
      score: sigmoid(valueAt(heat, joint, cell)),
    };
  }
  return Object.fromEntries(JOINTS.map((name, joint) => [name, keypoint(joint)])) as Pose;
}
