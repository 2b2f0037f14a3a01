import type { Access } from '../access/main.ts';
import type { Metrics } from '../http/metrics.ts';
import type { RateLimit } from '../http/rate-limit.ts';
import type { CloudParts, Connection } from '../parts.ts';

export interface ShellParts extends CloudParts {
  access: Access;
  metrics: Metrics;
  rateLimit: RateLimit;
}

export type Target = Connection['stations'][number];

/** One call of a tool, by one client. */
export interface ShellCall {
  parts: ShellParts;
  connection: Connection;
  /** The stations to ask: the one that was named, or all that were granted. */
  targets: Target[];
  client: string;
  /** Stands for the JSON-RPC id. */
  call: string;
  /** Calls back if the client hangs up before it has its answer. */
  onHangUp(listener: () => void): void;
}
