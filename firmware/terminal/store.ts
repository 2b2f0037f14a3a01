import { z } from 'zod';
import { Endpoint, type TerminalKey } from '../protocol/terminal.ts';
import type { Settings, SettingsSection } from '../system/settings.ts';
import { fingerprintOf, newKeyPair } from './ssh.ts';

const Stored = z.object({
  on: z.boolean().default(false),
  key: z.object({ privateKey: z.string(), publicKey: z.string(), createdMs: z.number() }).optional(),
  endpoints: z.array(Endpoint).default([]),
});
type Stored = z.output<typeof Stored>;

/** The `terminal` section of the settings: the switch, the station's SSH key, and the endpoints with their pins. */
export class TerminalStore {
  readonly #section: SettingsSection<Stored>;

  constructor(settings: Settings) {
    this.#section = settings.section('terminal', Stored);
  }

  get(): Stored {
    return this.#section.get();
  }

  change(changes: Partial<Stored>): void {
    this.#section.set({ ...this.get(), ...changes });
  }

  publicKeys(): TerminalKey[] {
    const { key } = this.get();
    if (!key) return [];
    const { publicKey, createdMs } = key;
    return [{ publicKey, createdMs, fingerprint: fingerprintOf(Buffer.from(publicKey.split(' ')[1] ?? '', 'base64')) }];
  }

  async makeKey(station: string, createdMs: number): Promise<void> {
    this.change({ key: { ...(await newKeyPair(`watchful-${station}`)), createdMs } });
  }
}
