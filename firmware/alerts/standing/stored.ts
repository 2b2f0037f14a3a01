// Standing requests without a hub: they are stored, and judged once one runs.
import type { Instructions } from '../../answers/instructions.ts';
import type { StandingStore } from './store.ts';

/** Without a folder they are kept in memory. Nothing is loaded or opened for a command that only asks questions. */
export function storedStanding(dataFolder?: string): Instructions & { close(): void } {
  let store: StandingStore | undefined;
  async function open(): Promise<Instructions> {
    store ??= new (await import('./store.ts')).StandingStore(dataFolder);
    store.refresh();
    return new (await import('./instructions.ts')).StandingInstructions({ store });
  }
  return {
    start: async (text, caller) => (await open()).start(text, caller),
    stop: async (words, caller) => (await open()).stop(words, caller),
    list: async (caller) => (await open()).list(caller),
    close: () => store?.close(),
  };
}
