import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Trouble } from '../protocol/requests-system.ts';
import type { Settings, SettingsSection } from './settings.ts';

const MOST_TROUBLES = 20;

/** What has gone wrong on the station. Each is logged, and shown to the owner until they dismiss it. */
export class Troubles {
  readonly #log: Logger;
  #stored: SettingsSection<{ list: Trouble[] }> | undefined;
  #list: Trouble[] = [];

  constructor(log: Logger) {
    this.#log = log;
  }

  /** The settings can themselves be the trouble, so they come later. */
  keepIn(settings: Settings): void {
    this.#stored = settings.section('troubles', z.object({ list: z.array(Trouble).default([]) }));
    const early = this.#list;
    this.#list = this.#stored.get().list;
    if (early.length > 0) this.#save([...this.#list, ...early]);
  }

  get list(): Trouble[] {
    return this.#list;
  }

  readonly note = (text: string): void => {
    if (this.#list.some((trouble) => trouble.text === text)) return;
    this.#log.warn(text);
    this.#save([...this.#list, { id: randomUUID(), atMs: Date.now(), text }]);
  };

  dismiss(id: string): void {
    this.#save(this.#list.filter((trouble) => trouble.id !== id));
  }

  #save(list: Trouble[]): void {
    this.#list = list.slice(-MOST_TROUBLES);
    try {
      this.#stored?.set({ list: this.#list });
    } catch {
      // The trouble may be the disk. It is still shown for as long as the hub runs.
    }
  }
}
