// The numbers by which a measured descent is or is not a fall. test/accuracy/falls-refit.ts fits them afresh.
// Lengths are in statures. Standing, the shoulders are at 0.8 and the hips at 0.5; on a chair, at 0.5 and 0.25.
export const THRESHOLDS = {
  // Speeds are in statures a second. The less like lying someone ends up, the harder they must have come down.
  /** About 0.5 m/s. A fall away from a camera that looks down shows only half of its drop, and so of its speed. */
  lyingSpeed: 0.3,
  /** From this speed, someone who ends up sprawled may have taken `sprawledDropMs`. */
  sprawledSpeed: 0.4,
  reclinedSpeed: 0.55,
  /** People sit, crouch and kneel at up to this speed, about 1.2 m/s. */
  controlledSpeed: 0.7,
  /** Only gravity reaches this. Below it the shape tells: a fall is one drop, and getting down has stages. */
  freeSpeed: 0.95,
  /** Landing on the seat and then toppling has stages too, but nobody lowers their hips this fast. */
  freeHipSpeed: 0.8,

  /** The longest that one drop takes. Stretching out on the floor on purpose takes far longer than kneeling does. */
  foldedDropMs: 750,
  sprawledDropMs: 1450,
  leastDrop: 0.25,
  /** Of the part of the drop in which the pose was sure. */
  leastSeenDrop: 0.2,
  /** Of the shoulders afterwards, for getting up. */
  leastRise: 0.12,
  /** With the torso further over than this, they began on all fours or a bed. */
  startDegrees: 60,
  /** Further over still, they hung head down, as when reaching under something. */
  rollDegrees: 120,

  // Heights above the floor.
  lyingShoulders: 0.26,
  standingShoulders: 0.65,
  lowHips: 0.2,
  onLegsHips: 0.33,
  /** Of the knees and the seat, above the feet. */
  squat: 0.11,
  /** Sitting or crouching lowers the hips by more than this, and bending over by less. */
  seatedHipDrop: 0.15,
  /** A trunk that is further than this to the side of the feet is not being carried by them. */
  balanced: 0.2,

  /** Nobody holds a straight body at this angle without lying on something. */
  slantedDegrees: 35,
  toppledDegrees: 50,
  flatDegrees: 70,
  /** Shoulders to ankles, as a share of the way round by the hips and knees. */
  straightShare: 0.93,
  /** Shoulders to knees, sideways, in torsos. Bending over keeps the knees under the hips, and so within one. */
  stretchedTorsos: 1.2,
  /** Legs that look shorter than this share of their length point away from the camera. */
  foreshortenedShare: 0.75,
};

export type Thresholds = typeof THRESHOLDS;
