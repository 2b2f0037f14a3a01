/** Waking the process costs more than reading a packet, so every camera is read on one beat. Vision looks as often. */
export const TICK_MS = 200;

let next: Promise<void> | undefined;

export function tick(): Promise<void> {
  next ??= new Promise((resolve) => {
    setTimeout(() => {
      next = undefined;
      resolve();
    }, TICK_MS);
  });
  return next;
}
