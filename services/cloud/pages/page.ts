// What the cloud tells each of its pages.
import type { Account, AccountStation } from '../../../firmware/protocol/grant-account.ts';
import type { OfferedCamera } from '../../../firmware/protocol/grant-messages.ts';
import type { AgentLevel } from '../../../firmware/protocol/levels.ts';
import type { Ask } from '../../../firmware/protocol/terminal.ts';
import type { Destination } from '../oauth/policy.ts';

export interface ConsentView {
  page: 'consent';
  /** What the client calls itself. Anyone can claim any name. */
  name: string;
  /** Where the owner is sent back to. A device has a `userCode` instead. */
  destination?: Destination;
  userCode?: string;
  /** Empty if the client asks for terminal sessions. */
  levels: AgentLevel[];
  stations: (AccountStation & { cameras: OfferedCamera[] })[];
  proof: Account['proof'];
}

export interface SignView extends Ask {
  page: 'sign';
  station: AccountStation;
  proof: Account['proof'];
}

export type Page =
  { page: 'sign-in' | 'pair' | 'account' } | { page: 'device' | 'problem'; message: string } | ConsentView | SignView;

/** How the owner can prove themselves on this cloud. */
export interface Site {
  origin: string;
  passkeys: boolean;
  password: boolean;
}
