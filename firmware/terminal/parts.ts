import type { Act } from '../access/activity.ts';
import type { Access } from '../access/main.ts';
import type { Clock } from '../system/clock.ts';
import type { Network } from './address.ts';
import type { TerminalStore } from './store.ts';

/** One client of one connection. */
export interface Asker {
  connection: string;
  name: string;
  client: string;
}

export interface TerminalTimes {
  approvalMs: number;
  idleMs: number;
  /** How long a client whose stream broke has to open another. */
  graceMs: number;
}

/** What the files of this folder work with. start.ts builds them. */
export interface TerminalParts {
  access: Access;
  store: TerminalStore;
  network: Network;
  times: TerminalTimes;
  clock: Clock;
  cloudUrl(): string;
  /** Adds to the activity log, under the connection's name. */
  note(asker: Asker, act: Pick<Act, 'request' | 'subject' | 'reason'> & Partial<Pick<Act, 'outcome'>>): void;
}
