import { z } from 'zod';

/** The hub's answer to a node's `hello`: what the node needs to hold stills across a restart. */
export const HoldingTerms = z.object({
  /** Seals them, and is the same each time. */
  key: z.hex().length(64),
  /** The hub's time, since a node may not know the date. */
  nowMs: z.number(),
});
export type HoldingTerms = z.output<typeof HoldingTerms>;
