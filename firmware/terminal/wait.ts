import type { EventEmitter } from 'node:events';

/** Resolves at the emitter's next `change`, or when the time is up. */
export function nextChange(emitter: EventEmitter<{ change: [] }>, withinMs: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(done, withinMs).unref();
    emitter.once('change', done);
    function done(): void {
      clearTimeout(timer);
      emitter.off('change', done);
      resolve();
    }
  });
}
