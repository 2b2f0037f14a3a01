import type { Logger } from 'pino';
import type { History } from '../history/store.ts';
import type { Clock } from '../system/clock.ts';
import type { Activity } from './activity.ts';
import type { Approvals } from './approvals.ts';
import type { Devices } from './devices.ts';
import type { Identity } from './identity.ts';
import type { Nonces } from './nonces.ts';
import type { Pairing } from './pairing.ts';
import type { Passkeys } from './passkeys.ts';
import type { StationPassword } from './password.ts';
import type { Tombstones } from './tombstones.ts';

/** What the door and the handlers of this folder work with. main.ts builds them. */
export interface AccessParts {
  identity: Identity;
  devices: Devices;
  tombstones: Tombstones;
  passkeys: Passkeys;
  password: StationPassword;
  pairing: Pairing;
  nonces: Nonces;
  approvals: Approvals;
  activity: Activity;
  history: History;
  clock: Clock;
  log: Logger;
  /** Tells the cloud that something has changed. Resolves when it has merged, or cannot be reached. */
  announce(): Promise<void>;
  /** Called when the station has just been claimed. */
  onClaimed(): void;
}
