import { formatCode } from '../../firmware/protocol/grant-codes.ts';
import { runCamera } from './camera.ts';
import { Held } from './held.ts';
import { type HubAddress, type Identity, loadIdentity, newIdentity, saveIdentity } from './identity.ts';
import { Lookout } from './lookout.ts';
import { Membership, type NodeState } from './membership.ts';
import { Sender } from './sender.ts';
import { Shelf } from './shelf.ts';

const REPEAT_PROBLEM_AFTER_MS = 3600_000;

export interface NodeStatus {
  state: NodeState;
  id: string;
  /** While it waits to be approved. */
  code?: string;
  /** While it is connected. */
  hub?: string;
}

export interface NodeOptions {
  dataFolder: string;
  name: string;
  source?: string;
  hub?: HubAddress;
  code?: string;
  forget?: boolean;
  signal: AbortSignal;
  onStatus(status: NodeStatus): void;
  onProblem(problem: string): void;
}

function openIdentity({ dataFolder, code, forget }: NodeOptions): Identity {
  const stored = forget ? undefined : loadIdentity(dataFolder);
  if (!stored) return saveIdentity(dataFolder, newIdentity(code));
  return { ...stored, code: code ?? stored.code };
}

/** A node retries every few seconds, which must not fill its log. */
function withoutRepeats(report: (problem: string) => void): (problem: string) => void {
  const reported = new Set<string>();
  setInterval(() => reported.clear(), REPEAT_PROBLEM_AFTER_MS).unref();
  return (problem) => {
    if (!reported.has(problem)) report(problem);
    reported.add(problem);
  };
}

/** Runs a camera node until the signal is given. */
export async function runNode(options: NodeOptions): Promise<void> {
  const { dataFolder, source, signal, onStatus } = options;
  const onProblem = withoutRepeats(options.onProblem);
  const held = new Held();
  let state: NodeState | undefined;
  let sender: Sender | undefined;
  let seeing = false;
  const tellPresence = (): void => sender?.presence(seeing ? 'online' : 'offline');

  const shelf = new Shelf({ dataFolder, held, onProblem, onFound: (stills) => sender?.sendHeld(stills) });

  const lookout = new Lookout({
    thorough: () => sender === undefined,
    onMotion(still) {
      if (state === 'waiting') return;
      held.add(still);
      sender?.motion(still);
    },
    onCalm: () => sender?.calm(),
  });

  const membership = new Membership({
    ...options,
    identity: openIdentity(options),
    onProblem,
    onState(next, { id, code, hub }, connection) {
      if (next === state) return;
      state = next;
      // What a node sees while it belongs to no home is nobody's to keep.
      if (state === 'waiting') for (const store of [held, shelf]) store.clear();
      sender = connection && new Sender(id, connection, held, (terms) => shelf.open(terms));
      if (seeing) tellPresence();
      const shown = { code: state === 'waiting' ? formatCode(code) : undefined };
      onStatus({ state, id, ...shown, hub: connection && `${hub?.host}:${hub?.port}` });
    },
  });

  const camera = runCamera({
    source,
    signal,
    onProblem,
    onSeeing(now) {
      if (now === seeing) return;
      seeing = now;
      tellPresence();
    },
    onPacket(packet) {
      sender?.picture(packet);
      if (state !== 'waiting') lookout.look(packet);
    },
  });
  await Promise.all([membership.run(), camera, shelf.run(signal)]);
  await lookout.close();
}
