/** 1 for vectors of the same direction. */
export function cosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let [both, first, second] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const [x, y] = [a[at] ?? 0, b[at] ?? 0];
    both += x * y;
    first += x * x;
    second += y * y;
  }
  return both && both / Math.sqrt(first * second);
}

/** As `cosine`, but of how the values vary, so that it holds when the light changes. */
export function correlation(a: Uint8Array, b: Uint8Array): number {
  const centred = (values: Uint8Array): Float32Array => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return Float32Array.from(values, (value) => value - mean);
  };
  return cosine(centred(a), centred(b));
}
