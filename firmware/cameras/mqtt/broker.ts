import type { Socket } from 'node:net';
import { Aedes, type AedesOptions, type Client, type PublishPacket, type Subscription } from 'aedes';
import type { Logger } from 'pino';
import { LIMITS } from '../../protocol/limits.ts';
import { PacketLengths } from './packet-lengths.ts';
import type { Admit, Peer, Session } from './session.ts';

/** Some firmwares open a connection for each message, so one credential may have a few. */
const CONNECTIONS_PER_USER = 8;

/** aedes cannot drop a message and keep the connection, so messages are sent here, where nobody can read them. */
const NOWHERE = { topic: '$consumed', payload: '', retain: false };

interface Connection {
  socket: Socket;
  onLogin(): void;
  username?: string;
  session?: Session;
  /** Each with the quality of service that was granted for it. */
  filters: Map<string, number>;
  /** The packet ids of its messages with QoS 2. aedes drops a repeat of one only after the session has seen it. */
  receivedOnce: Set<number | undefined>;
}

const ignore = (): void => {};

function outgoing(topic: string, payload: string, retain: boolean, granted: number): PublishPacket {
  return { cmd: 'publish', topic, payload, retain, qos: granted > 0 ? 1 : 0, dup: false };
}

/** The highest quality of service among the filters that match, if any does. aedes overlooks those with wildcards. */
function grantedFor(filters: [string, number][], topic: string): number | undefined {
  const levels = topic.split('/');
  const matching = filters.filter(([filter]) => {
    const wanted = filter.split('/');
    const fits = wanted.at(-1) === '#' ? wanted.length - 1 <= levels.length : wanted.length === levels.length;
    return fits && wanted.every((level, index) => level === '#' || level === '+' || level === levels[index]);
  });
  return matching.length > 0 ? Math.max(...matching.map(([, qos]) => qos)) : undefined;
}

/**
 * Clients talk to the hub and never to each other: what one publishes goes to its own session and no further.
 * So a message belongs to the credential that sent it, whatever its topic says.
 */
export class Broker {
  readonly #aedes: Aedes;
  readonly #admit: Admit;
  readonly #log: Logger;
  readonly #connections = new Map<Client, Connection>();
  readonly #retained = new Map<string, string>();

  constructor(admit: Admit, log: Logger) {
    this.#admit = admit;
    this.#log = log;
    // With a limit on concurrency, one client that stopped reading would hold up all the others.
    this.#aedes = new Aedes({ concurrency: 0, drainTimeout: 10_000, maxClientsIdLength: 512, ...this.#hooks() });
    this.#aedes.on('subscribe', (subscriptions, client) => {
      const filters = [...(this.#connections.get(client)?.filters ?? [])];
      const added = filters.filter(([filter]) => subscriptions.some(({ topic }) => topic === filter));
      for (const [topic, payload] of this.#retained) {
        const qos = grantedFor(added, topic);
        if (qos !== undefined) client.publish(outgoing(topic, payload, true, qos), ignore);
      }
    });
    this.#aedes.on('unsubscribe', (filters, client) => {
      for (const filter of filters) this.#connections.get(client)?.filters.delete(filter);
    });
  }

  start(): Promise<void> {
    return this.#aedes.listen();
  }

  handle(socket: Socket, onLogin: () => void): void {
    const client = this.#aedes.handle(socket);
    const connection: Connection = { socket, onLogin, filters: new Map(), receivedOnce: new Set() };
    const lengths = new PacketLengths();
    this.#connections.set(client, connection);
    // aedes reads on 'readable', so this sees each chunk just before aedes does, and does not make the socket flow.
    socket.on('data', (chunk: Buffer) => {
      const limitBytes = connection.session?.packetBytes ?? LIMITS.mqttLoginPacketBytes;
      if (client.closed || lengths.accepts(chunk, limitBytes)) return;
      const { username } = connection;
      this.#log.warn(`Refused an MQTT packet of over ${limitBytes} bytes from ${username ?? socket.remoteAddress}.`);
      client.close();
    });
    // By then aedes has published the client's last will, which its session has to hear.
    socket.once('close', () =>
      setImmediate(() => {
        this.#connections.delete(client);
        connection.session?.closed();
      }),
    );
  }

  /**
   * Reaches every subscriber whose session may read the topic, in order. In aedes's own routing a retained message can be
   * overtaken by the next one, and is then dropped as a duplicate.
   */
  publish(topic: string, payload: string, retain: boolean): void {
    if (retain && payload) this.#retained.set(topic, payload);
    else if (retain) this.#retained.delete(topic);
    for (const client of this.#connections.keys()) this.#send(client, topic, payload);
  }

  #send(client: Client, topic: string, payload: string): void {
    const qos = grantedFor([...(this.#connections.get(client)?.filters ?? [])], topic);
    if (qos !== undefined) client.publish(outgoing(topic, payload, false, qos), ignore);
  }

  close(): Promise<void> {
    return new Promise((resolve) => this.#aedes.close(resolve));
  }

  #hooks(): AedesOptions {
    return {
      preConnect: (_client, packet, done) => {
        // A client id takes over any connection that has it, and a kept session is memory that nobody bounds.
        if (packet.clientId) packet.clientId = `${packet.username}/${packet.clientId}`;
        packet.clean = true;
        done(null, true);
      },
      authenticate: (client, username = '', password, done) => {
        done(null, this.#logIn(client, username, password?.toString() ?? ''));
      },
      authorizePublish: (client, packet, done) => {
        const { session, receivedOnce } = (client && this.#connections.get(client)) ?? {};
        if (!session?.mayPublish(packet.topic)) return done(new Error('The topic is not this client’s own'));
        const isRepeat = packet.qos === 2 && packet.dup && receivedOnce?.has(packet.messageId);
        if (packet.qos === 2) receivedOnce?.add(packet.messageId);
        if (!isRepeat) this.#deliver(session, packet, Boolean(client?.closed));
        Object.assign(packet, NOWHERE);
        done();
      },
      authorizeSubscribe: (client, subscription, done) => {
        done(null, this.#subscribe(client, subscription) ? subscription : null);
      },
      authorizeForward: (client, packet) =>
        this.#connections.get(client)?.session?.mayRead(packet.topic) ? packet : null,
    };
  }

  #logIn(client: Client, username: string, password: string): boolean {
    const connection = this.#connections.get(client);
    if (!connection) return false;
    const session = this.#admit({ username, password, peer: this.#peer(client, connection) });
    if (!session) {
      this.#log.debug(`Refused an MQTT login from ${connection.socket.remoteAddress}.`);
      return false;
    }
    const earlier = [...this.#connections].filter(([other, { username: name }]) => name === username && !other.closed);
    if (earlier.length >= CONNECTIONS_PER_USER) earlier[0]?.[0].close();
    Object.assign(connection, { username, session }).onLogin();
    return true;
  }

  #peer(client: Client, { socket }: Connection): Peer {
    return {
      address: socket.remoteAddress ?? '',
      secure: 'encrypted' in socket,
      send: (topic, payload) => this.#send(client, topic, payload),
      close: () => client.close(),
    };
  }

  #subscribe(client: Client, { topic: filter, qos }: Subscription): boolean {
    const { session, filters } = this.#connections.get(client) ?? {};
    if (!session?.maySubscribe(filter) || !filters) return false;
    if (filters.size >= session.subscriptions && !filters.has(filter)) return false;
    filters.set(filter, qos);
    return true;
  }

  #deliver(session: Session, { topic, payload, retain }: PublishPacket, will: boolean): void {
    try {
      session.receive({ topic, retain, will, payload: typeof payload === 'string' ? Buffer.from(payload) : payload });
    } catch (error) {
      this.#log.error({ err: error }, 'An MQTT message could not be handled');
    }
  }
}
