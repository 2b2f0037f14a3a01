import type { z } from 'zod';
import type { HistoryView } from '../history/view.ts';
import type { Level } from '../protocol/levels.ts';
import type { RequestFamily } from '../protocol/request.ts';

/** What the owner granted to one device. */
export interface Grant {
  /** The device's id. */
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
  /** Called after one begins, changes or ends. */
  onChange(listener: () => void): void;
}
