// A person as key poses over time, for tests of falls. Places are in statures: to the side, and above the floor.

/** Shoulders, hips, knees and ankles. */
export const POSES = {
  standing: [
    [0, 0.8],
    [0, 0.5],
    [0, 0.27],
    [0, 0.03],
  ],
  seated: [
    [-0.18, 0.56],
    [-0.22, 0.27],
    [0, 0.28],
    [0, 0.03],
  ],
  slouched: [
    [-0.52, 0.45],
    [-0.32, 0.24],
    [-0.1, 0.22],
    [0.08, 0.05],
  ],
  bent: [
    [0.2, 0.38],
    [-0.08, 0.49],
    [0, 0.27],
    [0, 0.03],
  ],
  tyingShoes: [
    [0.14, 0.32],
    [-0.1, 0.15],
    [0.13, 0.22],
    [0, 0.03],
  ],
  kneeling: [
    [0.26, 0.56],
    [0.22, 0.27],
    [0.24, 0.03],
    [0, 0.03],
  ],
  allFours: [
    [0.54, 0.3],
    [0.24, 0.27],
    [0.24, 0.03],
    [0, 0.03],
  ],
  onTheFloor: [
    [0.77, 0.06],
    [0.47, 0.06],
    [0.24, 0.04],
    [0, 0.03],
  ],
  satOnTheFloor: [
    [0.48, 0.35],
    [0.45, 0.05],
    [0.23, 0.1],
    [0, 0.03],
  ],
  inBed: [
    [-0.52, 0.33],
    [-0.22, 0.31],
    [0.01, 0.31],
    [0.25, 0.3],
  ],
  besideBed: [
    [-0.52, 0.02],
    [-0.22, 0.01],
    [0.01, 0.02],
    [0.25, 0.02],
  ],
};

/** `story` alternates poses with the seconds between them, such as `['standing', 0.8, 'onTheFloor']`. */
export function pointsAt(story, seconds) {
  const [from, takes, to] = story;
  if (to === undefined) return POSES[from];
  if (seconds >= takes) return pointsAt(story.slice(2), seconds - takes);
  const share = (1 - Math.cos((Math.PI * seconds) / takes)) / 2;
  return POSES[from].map((point, joint) =>
    point.map((value, axis) => value + share * (POSES[to][joint][axis] - value)),
  );
}

/** As the pose model's reader gives it, for someone `stature` picture heights tall with their feet at `x`. */
export function bodyAt(story, atMs, { stature = 0.5, x = 0.6, facing = 1, jitter = () => 0 } = {}) {
  const [shoulders, hips, knees, ankles] = pointsAt(story, atMs / 1000).map(([side, up]) => ({
    x: x + (facing * side + jitter()) * stature,
    y: 0.85 - (up + jitter()) * stature,
    score: 0.6,
  }));
  return { atMs, score: 0.6, shoulders, hips, knees, ankles };
}
