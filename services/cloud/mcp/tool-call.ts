import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { sameName } from '../../../firmware/protocol/fields.ts';
import type { RequestInput, RequestName, RequestOutput } from '../../../firmware/protocol/requests.ts';
import type { Webhooks } from '../alerts/webhooks.ts';
import type { Metrics } from '../http/metrics.ts';
import type { CloudAccess, CloudParts, Connection } from '../parts.ts';
import type { ClipLink } from './clips.ts';

export interface ToolParts extends CloudParts {
  access: CloudAccess;
  metrics: Metrics;
  webhooks: Webhooks;
  clipLink: ClipLink;
}

/** The connection as it was when its request arrived. */
export interface Assistant extends Connection {
  current(): Promise<Connection | undefined>;
}

export interface ToolCall {
  parts: ToolParts;
  connection: Connection;
  /** The stations to ask: the one that was named, or all that were granted. */
  targets: Connection['stations'];
  input: Record<string, unknown>;
}

/** What it takes to reach a connection's stations. */
export type Relaying = Pick<ToolCall, 'targets'> & { parts: Pick<CloudParts, 'stations'> };

export interface Replies<Output> {
  answered: { station: string; output: Output }[];
  failed: { station: string; error: WatchfulError }[];
}

/** Asks the stations at once. One that fails hides no other's answer. If all fail, so does this. */
export async function askEach<Name extends RequestName>(
  { parts, targets, input }: Relaying & Pick<ToolCall, 'input'>,
  name: Name,
): Promise<Replies<RequestOutput<Name>>> {
  const outcomes = await Promise.allSettled(
    targets.map(({ id, key }) => parts.stations.call(id, key, name, input as RequestInput<Name>)),
  );
  const replies: Replies<RequestOutput<Name>> = { answered: [], failed: [] };
  for (const [index, outcome] of outcomes.entries()) {
    const station = targets[index]?.id ?? '';
    if (outcome.status === 'fulfilled') replies.answered.push({ station, output: outcome.value });
    else if (outcome.reason instanceof WatchfulError) replies.failed.push({ station, error: outcome.reason });
    else throw outcome.reason;
  }
  if (replies.answered.length > 0) return replies;
  const [first] = replies.failed;
  if (!first) throw new WatchfulError('not_found', 'This connection has no station any more. Connect again.');
  throw new WatchfulError(first.error.code, [...new Set(replies.failed.map(({ error }) => error.message))].join('\n'));
}

/** Names no station but the connection's own. */
export async function chooseAStation({ parts, targets }: Relaying, why: string): Promise<never> {
  const stations = await parts.stations.describe(targets.map(({ id }) => id));
  const choices = stations.map(({ id, name }) => `"${name}" (${id})`).join(', ');
  throw new WatchfulError('invalid', `${why} Pass "station" as one of: ${choices}.`);
}

export async function targetsOf(
  parts: Relaying['parts'],
  { stations: targets }: Connection,
  wanted?: string,
): Promise<Connection['stations']> {
  if (!wanted) return targets;
  const byId = targets.filter(({ id }) => id === wanted.toLowerCase());
  if (byId.length > 0) return byId;
  const stations = await parts.stations.describe(targets.map(({ id }) => id));
  const [found, twin] = stations.filter(({ name }) => sameName(name, wanted.replace(/\s+/g, ' ')));
  if (found && !twin) return targets.filter(({ id }) => id === found.id);
  return chooseAStation({ parts, targets }, found ? 'Two stations have that name.' : 'There is no such station.');
}
