import { z } from 'zod';
import { Firmware } from '../../protocol/requests-nodes.ts';
import type { Settings, SettingsSection } from '../../system/settings.ts';
import { Announced } from './announcement.ts';
import { Credential } from './credential.ts';

/** A camera's right to use the broker. Its user name is its id, and the camera's source is `mqtt:<id>`. */
const Account = Credential.extend({
  camera: z.string(),
  firmware: Firmware,
  announced: Announced.default({}),
  /** The hub's proof to a node that joined by its code, kept in case the node did not get it. */
  welcome: z.string().optional(),
});
export type Account = z.output<typeof Account>;

export class Accounts {
  readonly #section: SettingsSection<{ accounts: Account[] }>;

  constructor(settings: Settings) {
    this.#section = settings.section('mqttCameras', z.object({ accounts: z.array(Account).default([]) }));
  }

  all(): Account[] {
    return this.#section.get().accounts;
  }

  find(id: string): Account | undefined {
    return this.all().find(({ username }) => username === id);
  }

  save(account: Account): void {
    this.#section.set({ accounts: [...this.#without(account.username), account] });
  }

  remove(id: string): void {
    this.#section.set({ accounts: this.#without(id) });
  }

  #without(id: string): Account[] {
    return this.all().filter(({ username }) => username !== id);
  }
}
