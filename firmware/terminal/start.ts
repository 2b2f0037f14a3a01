import { type Caller, type Handlers, OWNER } from '../access/caller.ts';
import type { Access } from '../access/main.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { terminalRequests } from '../protocol/requests-terminal.ts';
import type { Ask, Endpoint, TerminalKey } from '../protocol/terminal.ts';
import { TERMINAL } from '../protocol/terminal-limits.ts';
import type { Clock } from '../system/clock.ts';
import type { Settings } from '../system/settings.ts';
import { type Network, systemNetwork } from './address.ts';
import { Clients } from './clients.ts';
import { Endpoints, type Plan } from './endpoints.ts';
import { bytesOfKeys } from './keystrokes.ts';
import type { Asker, TerminalParts, TerminalTimes } from './parts.ts';
import { plainText } from './plain-text.ts';
import { isSameClient } from './sessions.ts';
import { TerminalStore } from './store.ts';

const TIMES: TerminalTimes = { approvalMs: TERMINAL.approvalMs, idleMs: TERMINAL.idleMs, graceMs: 5000 };
const VIEW_WAIT_MS = 5000;
const VIEW_LAG_BYTES = 4 * TERMINAL.readBytes;

export interface TerminalOptions {
  access: Access;
  settings: Settings;
  clock: Clock;
  cloudUrl(): string;
  network?: Network;
  times?: Partial<TerminalTimes>;
}

const askerOf = ({ id, name }: Caller, client: string): Asker => ({ connection: id, name, client });
/** The owner may see and refuse what any connection has asked. */
const scopeOf = ({ id }: Caller): string | undefined => (id === OWNER ? undefined : id);

export function startTerminals(options: TerminalOptions): {
  handlers: Handlers<typeof terminalRequests>;
  close(): void;
} {
  const { access, settings, clock, cloudUrl, network = systemNetwork } = options;
  const store = new TerminalStore(settings);
  const times = { ...TIMES, ...options.times };
  const note: TerminalParts['note'] = ({ connection, name }, act) =>
    access.activity.note({ device: connection, label: `Agent · ${name}`, outcome: 'done', apart: true, ...act });
  const clients = new Clients({ access, store, network, times, clock, cloudUrl, note });
  const { asks, sessions } = clients;
  const endpoints = new Endpoints(store, network);

  access.connections.onChange(() => {
    const paused = new Map(access.connections.list().map(({ id, paused }) => [id, paused]));
    clients.dismiss(({ connection }) => !paused.has(connection), 'The connection has ended.');
    clients.dismiss(({ connection }) => paused.get(connection) === true, 'The owner paused all connections.');
  });

  function requireOn(): void {
    if (store.get().on) return;
    const remedy = 'The owner turns them on at the station: under Terminal in the app, or with "watchful terminal on".';
    throw new WatchfulError('forbidden', `Terminal sessions are off. ${remedy}`);
  }

  function announce(asker: Asker, ask: Ask): Ask {
    clients.notify(asker, { method: 'approval_needed', params: { url: ask.url, endpointId: ask.action.endpoint.id } });
    return ask;
  }

  async function carryOut(plan: Plan, stillWanted: () => void): Promise<Endpoint> {
    const endpoint = await endpoints.carryOut(plan, stillWanted);
    const same = (['host', 'port', 'username', 'hostKey'] as const).every((it) => plan.before?.[it] === endpoint[it]);
    if (plan.type === 'deleteEndpoint' || !same) {
      sessions.end((_, { facts }) => facts.endpointId === endpoint.id, 'Its endpoint was changed or removed.');
    }
    return endpoint;
  }

  function type(asker: Asker, sessionId: string, keys: string[]): { endOffset: number } {
    const session = sessions.find(sessionId, asker);
    session.type(bytesOfKeys(keys));
    return { endOffset: session.output.endOffset };
  }

  function end(sessionId: string, why: string, asker?: Asker) {
    const session = sessions.find(sessionId, asker);
    session.end(why);
    return session.describe();
  }

  const handlers: Handlers<typeof terminalRequests> = {
    listEndpoints() {
      requireOn();
      return { endpoints: endpoints.list() };
    },
    listTerminalKeys() {
      requireOn();
      return { keys: store.publicKeys() };
    },
    listTerminals: ({ client }, caller) => ({
      sessions: sessions
        .list(askerOf(caller, client))
        .flatMap((session) => (session.isOpen ? [session.describe()] : [])),
    }),
    askForTerminal({ client, call, endpointId, reason }, caller) {
      requireOn();
      const [asker, endpoint] = [askerOf(caller, client), endpoints.find(endpointId)];
      sessions.requireRoom();
      clients.admit(asker);
      const ask = asks.add(asker, call, { type: 'openTerminal', endpoint, reason }, async (stillWanted) => {
        const check = (): void => {
          stillWanted();
          endpoints.check({ endpoint, before: endpoint });
        };
        check();
        return { session: (await sessions.open(asker, endpoint, reason, check)).describe() };
      });
      return announce(asker, ask);
    },
    async askForEndpoint({ client, call, change }, caller) {
      requireOn();
      const [asker, plan] = [askerOf(caller, client), await endpoints.plan(change)];
      requireOn();
      clients.admit(asker);
      return announce(
        asker,
        asks.add(asker, call, plan, async (stillWanted) => ({ endpoint: await carryOut(plan, stillWanted) })),
      );
    },
    awaitAsk: async ({ client, ask }, caller) => ({ result: await asks.outcomeOf(ask, askerOf(caller, client)) }),
    withdrawAsk({ client, call }, caller) {
      const asker = askerOf(caller, client);
      asks.callOff((other, its) => isSameClient(asker, other) && its === call, 'The assistant stopped waiting.');
      return {};
    },
    describeAsk: ({ ask }, caller) => asks.describe(ask, scopeOf(caller)),
    answerAsk: ({ ask, approval }, caller) => asks.answer(ask, approval, scopeOf(caller)),
    sendKeys: ({ client, sessionId, keys }, caller) => type(askerOf(caller, client), sessionId, keys),
    interruptTerminal: ({ client, sessionId }, caller) => type(askerOf(caller, client), sessionId, ['ctrl:c']),
    async readTerminal({ client, sessionId, afterOffset, limit, waitMs, plain }, caller) {
      const session = sessions.find(sessionId, askerOf(caller, client));
      const { endOffset } = session.output;
      if (afterOffset > endOffset) {
        throw new WatchfulError('invalid', `"afterOffset" is past the output, which ends at ${endOffset}.`);
      }
      await session.waitForOutput(afterOffset, waitMs);
      const { bytes, ...stretch } = session.output.read(afterOffset, Math.min(limit, TERMINAL.readBytes));
      const { status, detail } = session.describe();
      const output = plain ? plainText(bytes.toString()) : bytes.toString();
      return { output, ...stretch, status, detail };
    },
    closeTerminal: ({ client, sessionId }, caller) =>
      end(sessionId, 'The assistant closed it.', askerOf(caller, client)),
    async awaitNotices({ client, streamMs, got }, caller) {
      const asker = askerOf(caller, client);
      const collected = await clients.admit(asker).collect(streamMs, got);
      return { ...collected, open: sessions.list(asker).flatMap(({ isOpen, facts }) => (isOpen ? [facts] : [])) };
    },
    leaveTerminals({ client, streamMs, restarting }, caller) {
      const asker = askerOf(caller, client);
      if (streamMs === undefined) clients.disconnect(asker);
      else clients.mailboxOf(asker)?.streamBroke(streamMs, restarting ? TERMINAL.silenceMs : times.graceMs);
      return {};
    },

    describeTerminals: () => ({
      on: store.get().on,
      url: cloudUrl() && `${cloudUrl()}/shell/mcp`,
      keys: store.publicKeys(),
      endpoints: endpoints.list(),
      sessions: sessions.list().map((session) => session.describe()),
      asks: asks.list(),
    }),
    async switchTerminals({ on }, caller) {
      if (on) access.refuseThroughCloud(caller);
      if (on && !store.get().key) await store.makeKey(access.identity.station, Math.round(clock()));
      // Sessions end first, so that a full disk cannot keep them open.
      if (!on) clients.stop(() => true, 'The owner turned terminal sessions off.');
      store.change({ on });
      return {};
    },
    async replaceTerminalKey() {
      await store.makeKey(access.identity.station, Math.round(clock()));
      clients.stop(() => true, 'The owner replaced the station’s key.');
      return store.publicKeys()[0] as TerminalKey;
    },
    async changeEndpoint({ change }) {
      if (change.action !== 'delete') requireOn();
      return carryOut(await endpoints.plan(change), () => {});
    },
    async getTerminalOutput({ sessionId, afterOffset }) {
      const session = sessions.find(sessionId);
      await session.waitForOutput(afterOffset, VIEW_WAIT_MS);
      const lagBytes = session.isOpen ? VIEW_LAG_BYTES : Infinity;
      return { ...session.output.readLatest(afterOffset, TERMINAL.readBytes, lagBytes), session: session.describe() };
    },
    endTerminal: ({ sessionId }) => end(sessionId, 'The owner ended it.'),
  };
  return { handlers, close: () => clients.dismiss(() => true, 'The station is stopping.') };
}
