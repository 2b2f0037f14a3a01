import { z } from 'zod';
import type { Handlers } from '../access/caller.ts';
import { Credential, credentialFor, newPassword, opens } from '../cameras/mqtt/credential.ts';
import type { MqttServer } from '../cameras/mqtt/server.ts';
import type { Login, Peer, Session } from '../cameras/mqtt/session.ts';
import type { Recorder } from '../history/recorder.ts';
import { LIMITS } from '../protocol/limits.ts';
import { TOPIC_ROOT } from '../protocol/node-topics.ts';
import type { HomeAssistantState, homeAssistantRequests } from '../protocol/requests-nodes.ts';
import type { Settings } from '../system/settings.ts';
import { checkOwnBroker, OwnBroker, ownChannel, stationChannel, tidyBrokerAddress } from './home-assistant-channels.ts';
import { DISCOVERY_PREFIX, stationTopic } from './home-assistant-entities.ts';
import { Occupancy } from './home-assistant-occupancy.ts';
import { Publisher, type PublisherParts } from './home-assistant-publisher.ts';

const USERNAME = 'home-assistant';

/** Home Assistant uses one broker, so at most one of these is set. */
const Setup = z.object({ own: OwnBroker.optional(), credential: Credential.optional() });
type Setup = z.output<typeof Setup>;

interface Parts extends Omit<PublisherParts, 'occupancy'> {
  settings: Settings;
  server: MqttServer;
  recorder: Recorder;
}

export interface HomeAssistant {
  handlers: Handlers<typeof homeAssistantRequests>;
  close(): Promise<void>;
}

/** Alerts and occupancy over MQTT, with Home Assistant's discovery. */
export async function startHomeAssistant({
  settings,
  server,
  outbox,
  recorder,
  ...parts
}: Parts): Promise<HomeAssistant> {
  const { history, cameras, clock, log } = parts;
  const setup = settings.section('homeAssistant', Setup);
  const peers = new Set<Peer>();
  let publisher: Publisher | undefined;
  let changing: Promise<unknown> = Promise.resolve();

  /** A failure here must not reach whoever raised the alert or stored the observation. */
  function tell(work: (publisher: Publisher) => void): void {
    try {
      if (publisher) work(publisher);
    } catch (error) {
      log.error(`Telling Home Assistant failed: ${(error as Error).message}`);
    }
  }
  const update = (): void => tell((to) => to.update());
  const occupancy = new Occupancy(clock, update);

  async function open(): Promise<void> {
    const { own, credential } = setup.get();
    if (!own && !credential) return;
    const channel = own
      ? await ownChannel(own, history.station.id, {
          onConnect: () => tell((to) => to.reconnected()),
          onMessage: (message) => tell((to) => to.receive(message)),
          onError: ({ message }) => log.debug(`Home Assistant's broker: ${message}`),
        })
      : await stationChannel(server);
    publisher = new Publisher({ ...parts, outbox, occupancy }, channel);
  }

  async function shut(): Promise<void> {
    const closing = publisher;
    publisher = undefined;
    await closing?.close();
  }

  /** Changes wait for each other, so that two at once cannot leave a second publisher running. */
  function change(next: Setup): Promise<unknown> {
    changing = Promise.allSettled([changing]).then(async () => {
      setup.set(next);
      if (!next.own && !next.credential) tell((to) => to.withdraw());
      await shut();
      for (const peer of peers) peer.close();
      server.closeUnneededPort();
      await open();
    });
    return changing;
  }

  function admit(login: Login): Session | undefined {
    const { credential } = setup.get();
    if (!credential || !opens(credential, login)) return undefined;
    const isStations = (topic: string): boolean => topic.startsWith(stationTopic(history.station.id));
    const isNoNodes = (topic: string): boolean => isStations(topic) || !topic.startsWith(TOPIC_ROOT);
    peers.add(login.peer);
    return {
      packetBytes: LIMITS.mqttLoginPacketBytes,
      subscriptions: 1000,
      mayPublish: isNoNodes,
      maySubscribe: (filter) => !filter.startsWith('$'),
      mayRead: (topic) => isStations(topic) || topic.startsWith(DISCOVERY_PREFIX),
      receive: (message) => tell((to) => to.receive(message)),
      closed: () => peers.delete(login.peer),
    };
  }

  function describe(): HomeAssistantState {
    const { own, credential } = setup.get();
    if (own) return { broker: 'own', address: own.address, connected: publisher?.ready ?? false };
    return { broker: credential ? 'station' : 'none', connected: credential !== undefined && peers.size > 0 };
  }

  server.serve({ admit, needPlain: () => setup.get().credential?.plain ?? false });
  await server.openNeededPort();
  await open();
  recorder.on('observation', (observation) => occupancy.observe(observation));
  outbox.on('alert', (alert) => tell((to) => to.alert(alert)));
  cameras.on('change', update);

  return {
    handlers: {
      describeHomeAssistant: describe,
      async connectHomeAssistant(typed) {
        const own = { ...typed, address: tidyBrokerAddress(typed.address) };
        await checkOwnBroker(own);
        await change({ own });
        return { ...describe(), connected: true };
      },
      async admitHomeAssistant({ plain }) {
        const password = newPassword();
        await change({ credential: credentialFor(USERNAME, password, plain) });
        return { ...(await server.directions(plain)), username: USERNAME, password };
      },
      disconnectHomeAssistant: () => change({}).then(describe),
    },
    close() {
      occupancy.close();
      return shut();
    },
  };
}
