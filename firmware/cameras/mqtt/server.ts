import type { Socket } from 'node:net';
import { createSecureContext, type SecureContext, TLSSocket } from 'node:tls';
import type { Logger } from 'pino';
import { z } from 'zod';
import { localAddresses } from '../../protocol/node-mdns.ts';
import { LOOPBACK, MQTT_PLAIN_PORT, MQTT_TLS_PORT } from '../../protocol/node-topics.ts';
import type { BrokerLogin } from '../../protocol/requests-nodes.ts';
import { type StationCertificate, stationCertificate } from '../../system/certificate.ts';
import type { Settings, SettingsSection } from '../../system/settings.ts';
import { advertise } from './advertise.ts';
import type { Broker } from './broker.ts';
import { type Listener, listen } from './listener.ts';
import type { Admit, Login, Session } from './session.ts';

const KeptPorts = z.object({ tls: z.number().optional(), plain: z.number().optional() });

export interface ServerOptions {
  dataFolder: string;
  settings: Settings;
  stationId: string;
  host: string;
  /** The TLS port, 8883 unless given. With 0, both it and the plain port are picked freely. */
  port?: number;
  log: Logger;
}

/** A kind of client: cameras, nodes that ask to join, or Home Assistant. */
export interface Clients {
  admit: Admit;
  /** Whether any of them has a credential for plain MQTT. */
  needPlain(): boolean;
}

/** The broker's ports. aedes and the certificate are loaded only when somebody connects. */
export class MqttServer {
  readonly #options: ServerOptions;
  readonly #kept: SettingsSection<z.output<typeof KeptPorts>>;
  readonly #clients: Clients[] = [];
  #tls: Listener | undefined;
  #plain: Promise<Listener> | undefined;
  #broker: Promise<Broker> | undefined;
  #certificate: Promise<StationCertificate> | undefined;
  #context: SecureContext | undefined;
  #stopAdvertising: (() => Promise<void>) | undefined;

  constructor(options: ServerOptions) {
    this.#options = options;
    this.#kept = options.settings.section('brokerPorts', KeptPorts);
  }

  serve(clients: Clients): void {
    this.#clients.push(clients);
  }

  async start(): Promise<void> {
    const { host, port, stationId, log } = this.#options;
    const preferred = port ? [port] : [this.#kept.get().tls, port ?? MQTT_TLS_PORT];
    this.#tls = await this.#listen(preferred, (socket) => this.#encrypt(socket));
    await this.openNeededPort();
    if (this.reachable) this.#stopAdvertising = advertise({ stationId, host, port: this.#tls.port, log });
  }

  /** Whether other machines can connect. */
  get reachable(): boolean {
    return !LOOPBACK.test(this.#options.host);
  }

  get address(): { host: string; port: number } {
    const { host } = this.#options;
    return { host: localAddresses(host)[0] ?? host, port: this.#tls?.port ?? 0 };
  }

  certificate(): Promise<StationCertificate> {
    this.#certificate ??= stationCertificate(this.#options.dataFolder, this.#options.stationId).catch((error) => {
      this.#certificate = undefined;
      throw error;
    });
    return this.#certificate;
  }

  broker(): Promise<Broker> {
    this.#broker ??= import('./broker.ts').then(async ({ Broker }) => {
      const broker = new Broker((login) => this.#admit(login), this.#options.log);
      await broker.start();
      return broker;
    });
    return this.#broker;
  }

  /** The plain port is open only while a credential needs it. */
  async openNeededPort(): Promise<void> {
    if (!this.#needsPlain()) return;
    const preferred = [this.#kept.get().plain, this.#options.port === 0 ? 0 : MQTT_PLAIN_PORT];
    this.#plain ??= this.#listen(preferred, async (socket) => socket);
    await this.#plain;
  }

  closeUnneededPort(): void {
    if (!this.#needsPlain()) this.#closePlainPort();
  }

  /** Where a credential that has just been stored is to be used. */
  async directions(plain: boolean): Promise<Omit<BrokerLogin, 'username' | 'password'>> {
    await this.openNeededPort();
    await this.keepPorts();
    if (plain) return { ...this.address, port: (await this.#plain)?.port ?? 0 };
    return { ...this.address, certificate: (await this.certificate()).cert };
  }

  /** A port that a client may have been told is used again after a restart, even if it was only a fallback. */
  async keepPorts(): Promise<void> {
    this.#kept.set({ tls: this.#tls?.port, plain: (await this.#plain)?.port });
  }

  async close(): Promise<void> {
    this.#tls?.close();
    this.#closePlainPort();
    await this.#stopAdvertising?.();
    await (await this.#broker)?.close();
  }

  #needsPlain(): boolean {
    return this.#clients.some((clients) => clients.needPlain());
  }

  #closePlainPort(): void {
    this.#plain?.then((listener) => listener.close()).catch(() => {});
    this.#plain = undefined;
  }

  async #encrypt(socket: Socket): Promise<Socket> {
    this.#context ??= createSecureContext(await this.certificate());
    return socket.destroyed ? socket : new TLSSocket(socket, { isServer: true, secureContext: this.#context });
  }

  async #listen(preferred: (number | undefined)[], wrap: (socket: Socket) => Promise<Socket>): Promise<Listener> {
    const { host, log } = this.#options;
    const ports = preferred.filter((port) => port !== undefined);
    const listener = await listen(host, [...ports, 0], async (socket, onLogin) => {
      try {
        const broker = await this.broker();
        const wrapped = await wrap(socket);
        if (!wrapped.destroyed) broker.handle(wrapped, onLogin);
      } catch (error) {
        log.error({ err: error }, 'The MQTT broker could not take a connection');
        socket.destroy();
      }
    });
    if (ports[0] && ports[0] !== listener.port) {
      log.warn(`Port ${ports[0]} is in use, so the MQTT broker listens on ${listener.port}.`);
    }
    return listener;
  }

  #admit(login: Login): Session | undefined {
    for (const clients of this.#clients) {
      const session = clients.admit(login);
      if (session) return session;
    }
    return undefined;
  }
}
