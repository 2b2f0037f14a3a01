/** Most door cameras hang at the door and look out, so the way in is through the bottom of the picture. */
export const DEFAULT_DOOR_LINE = { from: { x: 0, y: 0.7 }, to: { x: 1, y: 0.7 } };
