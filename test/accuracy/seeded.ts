/** Draws numbers from a range, the same ones for the same seed, by Park and Miller's generator. */
export function seeded(seed) {
  return (least, most) => {
    seed = (seed * 48271) % 2147483647;
    return least + (most - least) * ((seed % 10007) / 10007);
  };
}
