import type { z } from 'zod';
import type { HistoryView } from '../history/view.ts';
import type { Level } from '../protocol/levels.ts';
import type { RequestFamily } from '../protocol/request.ts';

/** The owner's id as a caller, whichever session or command they use. */
export const OWNER = 'owner';

/** What the owner granted to one device. */
export interface Grant {
  /** A connection's device id, or `OWNER`. */
  id: string;
  /** The connection's name, without "Agent · ". */
  name: string;
  level: Level;
  /** Camera ids. Only the owner has `all`. */
  cameras: readonly string[] | 'all';
}

/** Whoever makes a request, once it has passed the station's check. */
export interface Caller extends Grant {
  /** Holds only the granted cameras. */
  history: HistoryView;
  /** The device whose key was shown. A command on the station's own machine has none. */
  device?: string;
}

export type Handlers<Family extends RequestFamily> = {
  [Name in keyof Family]: (
    input: z.output<Family[Name]['input']>,
    caller: Caller,
  ) => z.output<Family[Name]['output']> | Promise<z.output<Family[Name]['output']>>;
};

/** The assistants' connections, as the rest of the hub sees them. */
export interface Connections {
  /** Those that have not ended. A paused one is listed, and nothing may be sent to it. */
  list(): (Grant & { paused: boolean })[];
  /** Called after one begins, changes or ends, and after a passkey, the password or the pairing changes. */
  onChange(listener: () => void): void;
}
