import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LowSync } from 'lowdb';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { damagedPath, lastGoodPath } from './folders.ts';

const SETTINGS_FILE = 'settings.json';
const FORMAT = 1;
const Sections = z.looseObject({ format: z.number().default(FORMAT) });
type Sections = z.output<typeof Sections>;

export interface SettingsSection<Value> {
  get(): Value;
  set(value: Value): void;
}

/**
 * `settings.json`. Each part of the hub owns one section of it, and gives that section's schema.
 * A file or a section that cannot be read is kept aside, and its last good copy takes its place.
 */
export class Settings {
  readonly #dataFolder: string;
  readonly #name: string;
  readonly #file: LowSync<Sections>;
  readonly #good: LowSync<Sections>;
  readonly #trouble: (text: string) => void;

  /** `name` is for a part whose settings are too bulky to share the file. */
  constructor(dataFolder: string, trouble: (text: string) => void = () => {}, name = SETTINGS_FILE) {
    const path = join(dataFolder, name);
    this.#name = name;
    this.#dataFolder = dataFolder;
    this.#trouble = trouble;
    this.#file = openSections(path);
    this.#good = openSections(lastGoodPath(dataFolder, name));
    if (existsSync(path) && !readSections(path))
      this.#replace(`${name} is not valid JSON, or its "format" is not a number.`, this.#good.data);
    if (this.#file.data.format <= FORMAT) return;
    throw new WatchfulError('invalid', `${path} was written by a newer Watchful. Update Watchful to open it.`);
  }

  /** A section that was never written is read as `{}`, so the schema's defaults apply. */
  section<Schema extends z.ZodType>(name: string, schema: Schema): SettingsSection<z.output<Schema>> {
    let current: z.output<Schema>;
    try {
      current = parseInput(schema, this.#file.data[name] ?? {}, `The "${name}" section of ${this.#name} is wrong`);
    } catch (error) {
      current = schema.safeParse(this.#good.data[name]).data ?? schema.parse({});
      this.#replace((error as Error).message, { ...this.#file.data, [name]: current });
    }
    return {
      get: () => current,
      set: (value) => {
        write(this.#file, { ...this.#file.data, [name]: value });
        current = value;
        write(this.#good, this.#file.data);
      },
    };
  }

  takeSections(from: Settings, names: readonly string[]): void {
    write(this.#file, {
      ...this.#file.data,
      ...Object.fromEntries(names.map((name) => [name, from.#file.data[name]])),
    });
  }

  #replace(fault: string, data: Sections): void {
    const kept = damagedPath(this.#dataFolder, this.#name);
    copyFileSync(join(this.#dataFolder, this.#name), kept);
    write(this.#file, data);
    this.#trouble(`${fault} The last good settings are in use, and the file is kept as ${kept}.`);
  }
}

function write(file: LowSync<Sections>, data: Sections): void {
  file.adapter.write(data);
  file.data = data;
}

function openSections(path: string): LowSync<Sections> {
  const file = new LowSync<Sections>(
    {
      read: () => (existsSync(path) ? readSections(path) : null),
      // lowdb's own adapter renames without syncing, so a power cut could leave an empty file.
      write(data) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileAtomic.sync(path, `${JSON.stringify(data, null, 2)}\n`, { mode: 0o600 });
      },
    },
    { format: FORMAT },
  );
  file.read();
  return file;
}

function readSections(path: string): Sections | null {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return Sections.parse(JSON.parse(text));
  } catch {
    // The parser's own message quotes the file, which holds passwords.
    return null;
  }
}
