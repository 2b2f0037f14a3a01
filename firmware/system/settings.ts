import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LowSync } from 'lowdb';
import writeFileAtomic from 'write-file-atomic';
import type { z } from 'zod';
import { parseInput, WatchfulError } from '../protocol/errors.ts';

const FORMAT = 1;
type Sections = Record<string, unknown>;

export interface SettingsSection<Value> {
  get(): Value;
  set(value: Value): void;
}

/** `settings.json`. Each part of the hub owns one section of it, and gives that section's schema. */
export class Settings {
  readonly #file: LowSync<Sections>;

  constructor(dataFolder: string) {
    const path = join(dataFolder, 'settings.json');
    this.#file = new LowSync<Sections>(
      {
        read: () => (existsSync(path) ? readSections(path) : null),
        // lowdb's own adapter renames without syncing, so a power cut could leave an empty file.
        write: (data) => writeFileAtomic.sync(path, `${JSON.stringify(data, null, 2)}\n`, { mode: 0o600 }),
      },
      { format: FORMAT },
    );
    this.#file.read();
  }

  /** A section that was never written is read as `{}`, so the schema's defaults apply. */
  section<Schema extends z.ZodType>(name: string, schema: Schema): SettingsSection<z.output<Schema>> {
    let current = parseInput(schema, this.#file.data[name] ?? {}, `The "${name}" section of settings.json is wrong`);
    return {
      get: () => current,
      set: (value) => {
        const data = { ...this.#file.data, [name]: value };
        this.#file.adapter.write(data);
        this.#file.data = data;
        current = value;
      },
    };
  }
}

function readSections(path: string): Sections {
  let sections: Sections;
  try {
    sections = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch {
    // The parser's own message quotes the file, which holds passwords.
    throw new WatchfulError('invalid', `${path} is not valid JSON. Mend it, or move it away to start afresh.`);
  }
  if (Number(sections.format) > FORMAT) {
    throw new WatchfulError('invalid', `${path} was written by a newer Watchful. Update Watchful to open it.`);
  }
  return sections;
}
