// How a tool's call gets to the right station, and waits there for the owner.
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { sameName } from '../../../firmware/protocol/fields.ts';
import type { RequestInput, RequestName, RequestOutput } from '../../../firmware/protocol/requests.ts';
import type { AskResult } from '../../../firmware/protocol/requests-terminal.ts';
import { type Ask, noSuchSession, signPath } from '../../../firmware/protocol/terminal.ts';
import { headlineOf } from '../../../firmware/protocol/terminal-words.ts';
import { askEach, chooseAStation } from '../mcp/tool-call.ts';
import type { ShellCall, Target } from './parts.ts';

/** A station that works has an outcome long before. */
const MOST_WAITS = 10;

type OfSession = 'sendKeys' | 'interruptTerminal' | 'readTerminal' | 'closeTerminal';

export async function callSession<Name extends OfSession>(
  { parts, connection, client }: ShellCall,
  name: Name,
  input: Omit<RequestInput<Name>, 'client'> & { sessionId: string },
): Promise<RequestOutput<Name>> {
  const target = connection.stations.find(({ id }) => input.sessionId.toLowerCase().startsWith(`${id}-`));
  if (!target) throw noSuchSession();
  return parts.stations.call(target.id, target.key, name, { ...input, client } as RequestInput<Name>);
}

/** Joins the lists of the stations. Where there are several, each entry names its own, and so does each failure. */
export async function listOf<Name extends RequestName, Entry>(
  call: ShellCall,
  name: Name,
  pick: (output: RequestOutput<Name>) => Entry[],
): Promise<{ entries: (Entry & { station?: string })[]; unreached?: { station: string; error: string }[] }> {
  const { answered, failed } = await askEach({ ...call, input: { client: call.client } }, name);
  const several = call.connection.stations.length > 1;
  return {
    entries: answered.flatMap(({ station, output }) =>
      pick(output).map((entry) => ({ ...entry, station: several ? station : undefined })),
    ),
    unreached: failed.length > 0 ? failed.map(({ station, error }) => ({ station, error: error.message })) : undefined,
  };
}

/** The one station that was named or granted, or else the one that has this endpoint. */
export async function stationOf(call: ShellCall, endpoint?: string): Promise<Target> {
  let { targets } = call;
  if (targets.length > 1 && endpoint !== undefined) {
    const { entries } = await listOf(call, 'listEndpoints', ({ endpoints }) => endpoints);
    const named = entries.filter(({ id, label }) => sameName(id, endpoint) || sameName(label, endpoint));
    targets = targets.filter(({ id }) => named.some(({ station }) => station === id));
  }
  const [only, other] = targets;
  if (only && !other) return only;
  return chooseAStation(call, only ? 'More than one station could be meant.' : 'No station lists that endpoint.');
}

export async function withdraw({ parts, targets, client, call }: Omit<ShellCall, 'onHangUp'>): Promise<void> {
  await Promise.allSettled(targets.map(({ id, key }) => parts.stations.call(id, key, 'withdrawAsk', { client, call })));
}

/** Rings the owner, and resolves when they have approved and the station has done it. */
export async function awaitOwner(call: ShellCall, target: Target, { action }: Ask): Promise<AskResult> {
  const { parts, connection, client } = call;
  const callOff = (): void => void withdraw({ ...call, targets: [target] });
  call.onHangUp(callOff);
  const path = signPath(target.id, connection.id, action.ask);
  const body = action.reason ?? 'Approve or refuse it within a minute.';
  parts
    .notifyOwner(connection.account, { title: headlineOf(action), body, path, brief: true })
    .catch((err) => parts.log.error({ err }, 'The owner could not be told of a request for a terminal.'));
  try {
    for (let waits = 0; waits < MOST_WAITS; waits++) {
      const { result } = await parts.stations.call(target.id, target.key, 'awaitAsk', { client, ask: action.ask });
      if (result) return result;
    }
    throw new WatchfulError('unavailable', 'The station gave no answer. Ask again.');
  } catch (error) {
    callOff();
    throw error;
  }
}
