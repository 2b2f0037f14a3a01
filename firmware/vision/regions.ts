// Which squares of a frame the detector is shown. It sees 300 pixels a side, so small subjects need close crops.
import type { Box } from '../protocol/fields.ts';
import { centre, clamp, intersection, nesting, overlap, shareInside, size, union, WHOLE_PICTURE } from './geometry.ts';
import type { Detection } from './models/inference.ts';
import { isAlive, KIND_OF } from './tracking/kinds.ts';

/** A region's side, as multiples of a subject's length: room around one, and the most at which it is still found. */
const ROOM = 1.7;
const MAX_ZOOM_OUT = 4;
/** In picture heights. Anything closer shows the detector only blur. */
const MIN_SIDE = 0.3;

/** The square about a box, moved and if need be cut to lie in the picture. */
export function regionAround(box: Box, side: number, aspect: number): Box {
  const [width, height] = [Math.min(1, Math.max(side, MIN_SIDE) / aspect), Math.min(1, Math.max(side, MIN_SIDE))];
  const { x, y } = centre(box);
  return { x: clamp(x - width / 2, 0, 1 - width), y: clamp(y - height / 2, 0, 1 - height), width, height };
}

/** Whether a subject in this box lies in the region, and is large enough there to be found. */
export function showsWell(region: Box, box: Box, aspect: number): boolean {
  const visible = intersection(box, WHOLE_PICTURE);
  const widest = Math.max(MIN_SIDE, MAX_ZOOM_OUT * size(box, aspect));
  return shareInside(visible, region) > 0.9 && size(region, aspect) <= 1.25 * widest;
}

/**
 * At most `limit` regions for the places, which come most urgent first. Neighbours share a region.
 * `room` widens the crops: a second opinion is worth more from a different crop.
 */
export function planRegions(places: readonly Box[], aspect: number, limit: number, room = 1): Box[] {
  const groups: { box: Box; smallest: number; largest: number }[] = [];
  const sideOf = (box: Box, smallest: number, largest: number): number =>
    Math.max(room * ROOM * largest, size(box, aspect) + 0.6 * smallest);
  for (const place of places) {
    const length = size(place, aspect);
    const joined = groups.some((group) => {
      const [box, smallest, largest] = [
        union(group.box, place),
        Math.min(group.smallest, length),
        Math.max(group.largest, length),
      ];
      if (sideOf(box, smallest, largest) > Math.max(MIN_SIDE, MAX_ZOOM_OUT * smallest)) return false;
      return Object.assign(group, { box, smallest, largest });
    });
    if (!joined && groups.length < limit) groups.push({ box: place, smallest: length, largest: length });
  }
  return groups.map(({ box, smallest, largest }) => regionAround(box, sideOf(box, smallest, largest), aspect));
}

/** Covers the whole picture, at a distance and then closer, to find whoever is there without moving. */
export function sweepRegions(aspect: number): Box[] {
  const side = 0.6 * Math.min(1, aspect);
  const spread = (length: number): number[] => {
    const count = Math.ceil((length - side) / (0.75 * side)) + 1;
    return Array.from({ length: count }, (_, index) => index / (count - 1));
  };
  const tile = (x: number, y: number): Box => {
    const width = side / aspect;
    return { x: x * (1 - width), y: y * (1 - side), width, height: side };
  };
  return [WHOLE_PICTURE, ...spread(1).flatMap((y) => spread(aspect).map((x) => tile(x, y)))];
}

/** Whether the region's border, where it is not also the picture's, cuts through the box. */
export function isCutOff(box: Box, region: Box): boolean {
  const cuts = (start: number, length: number, regionStart: number, regionLength: number): boolean => {
    const margin = 0.015 * regionLength;
    const regionEnd = regionStart + regionLength;
    return (
      (regionStart > 0.01 && start < regionStart + margin) || (regionEnd < 0.99 && start + length > regionEnd - margin)
    );
  };
  return cuts(box.x, box.width, region.x, region.width) || cuts(box.y, box.height, region.y, region.height);
}

/** A crouching person is often a pet to the detector as well, so in one box a person wins unless far weaker. */
const PERSON_FAVOUR = 1.6;

/** Keeps the best of the detections that overlapping regions, or rival labels, gave for one subject. */
export function withoutRepeats(detections: readonly Detection[]): Detection[] {
  const rank = ({ label, score }: Detection): number => score * (label === 'person' ? PERSON_FAVOUR : 1);
  const kept: Detection[] = [];
  for (const detection of detections.toSorted((a, b) => rank(b) - rank(a))) {
    const repeats = ({ label, box }: Detection): boolean =>
      KIND_OF[label] === KIND_OF[detection.label]
        ? overlap(box, detection.box) > 0.5 || nesting(box, detection.box) > 0.9
        : isAlive(label) && isAlive(detection.label) && overlap(box, detection.box) > 0.6;
    if (!kept.some(repeats)) kept.push(detection);
  }
  return kept;
}
