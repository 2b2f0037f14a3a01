const FIRST_MS = 1000;
const LONGEST_MS = 30_000;

/** How long to wait before dialling again. The spread keeps a restarted cloud from meeting every hub at once. */
export function backOffMs(failures: number, random: number): number {
  const ceilingMs = Math.min(LONGEST_MS, FIRST_MS * 2 ** failures);
  return ceilingMs * (0.25 + 0.75 * random);
}
