import { connect, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import { OpenCalls, type Outcome, outcomeOf } from '../../../firmware/protocol/link-calls.ts';
import { pack, unpack } from '../../../firmware/protocol/link-packing.ts';
import { type Replicas, type StationMessage, soleReplica } from './replicas.ts';

/** NATS takes messages of up to 1 MiB. */
const PIECE_BYTES = 256 * 1024;
const PIECE_TIMEOUT_MS = 5000;

type Letter = { id: number } & ({ from: string; message: StationMessage } | { outcome: Outcome });
type Piece = { letter: string; last: boolean; bytes: Uint8Array };

/** Takes `nats://[user:password@ | token@]host:port`, or `tls://…`. Several are separated by commas. */
async function connectTo(natsUrl: string): Promise<NatsConnection> {
  try {
    const urls = natsUrl.split(',').map((url) => new URL(url.trim()));
    const [user, pass] = [urls[0]?.username, urls[0]?.password].map((part) => decodeURIComponent(part ?? ''));
    return await connect({
      servers: urls.map(({ host }) => host),
      ...(pass ? { user, pass } : { token: user || undefined }),
      ...(urls[0]?.protocol === 'tls:' && { tls: {} }),
      noEcho: true,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 500,
      pingInterval: 10_000,
      ignoreAuthErrorAbort: true,
    });
  } catch (error) {
    throw new WatchfulError('unavailable', `NATS cannot be used (${(error as Error).message}). Check NATS_URL.`);
  }
}

export async function replicasOverNats(natsUrl: string, self: string, log: Logger): Promise<Replicas> {
  const nats = await connectTo(natsUrl);
  const local = soleReplica();
  const calls = new OpenCalls();
  const unfinished = new LRUCache<string, Uint8Array[]>({ ttl: 60_000, ttlAutopurge: true });
  const report = (err: unknown): void => log.error({ err }, 'A message between replicas failed.');
  let sendOverLink: ((message: StationMessage) => Promise<unknown>) | undefined;
  let lettersSent = 0;
  let connected = true;

  /** Each piece is confirmed before the next, so a replica that is gone is noticed at once. */
  async function post(replica: string, letter: Letter): Promise<void> {
    const whole = pack(letter);
    const name = `${self}:${++lettersSent}`;
    for (let start = 0; start < whole.length; start += PIECE_BYTES) {
      const end = start + PIECE_BYTES;
      const piece: Piece = { letter: name, last: end >= whole.length, bytes: whole.subarray(start, end) };
      await nats.request(`watchful.replica.${replica}`, pack(piece), { timeout: PIECE_TIMEOUT_MS });
    }
  }

  async function receive(delivery: Msg): Promise<void> {
    const piece = unpack(Buffer.from(delivery.data)) as Piece;
    const pieces = [...(unfinished.get(piece.letter) ?? []), piece.bytes];
    delivery.respond();
    if (!piece.last) return void unfinished.set(piece.letter, pieces);
    unfinished.delete(piece.letter);
    const letter = unpack(Buffer.concat(pieces)) as Letter;
    if ('outcome' in letter) return calls.settle(letter.id, letter.outcome);
    await post(letter.from, { id: letter.id, outcome: await outcomeOf(() => sendOverLink?.(letter.message), report) });
  }

  function listen(subject: string, handle: (delivery: Msg) => Promise<void>): void {
    nats.subscribe(subject, {
      callback: (error, delivery) => void (error ? report(error) : handle(delivery).catch(report)),
    });
  }

  async function followStatus(): Promise<void> {
    for await (const { type } of nats.status()) {
      if (type === 'disconnect') log.warn('NATS was lost. Stations on other replicas are out of reach.');
      if (type === 'disconnect' || type === 'reconnect') connected = type === 'reconnect';
    }
  }

  listen(`watchful.replica.${self}`, receive);
  listen('watchful.bus.>', (delivery) =>
    local.publish(delivery.subject.slice('watchful.bus.'.length), delivery.string()),
  );
  followStatus().catch(report);
  await nats.flush();
  return {
    subscribe: local.subscribe,
    async publish(topic, message) {
      await local.publish(topic, message);
      if (!connected) return;
      nats.publish(`watchful.bus.${topic}`, message);
      await nats.flush().catch(report);
    },
    forward(replica, message, ifGone) {
      const { id, reply } = calls.open(message.deadlineMs);
      const posted = connected ? post(replica, { id, from: self, message }) : Promise.reject();
      posted.catch(async () => calls.settle(id, await outcomeOf(ifGone, report)));
      return reply;
    },
    onForwarded(send) {
      sendOverLink = send;
    },
    isConnected: () => connected,
    async close() {
      calls.failAll(new WatchfulError('unavailable', 'The cloud is restarting. Try again.'));
      connected = false;
      await nats.close();
    },
  };
}
