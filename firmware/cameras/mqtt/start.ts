import { createHmac } from 'node:crypto';
import type { Handlers } from '../../access/caller.ts';
import type { History } from '../../history/store.ts';
import type { HoldingTerms } from '../../protocol/node-holding.ts';
import { nodeTopic } from '../../protocol/node-topics.ts';
import type { Pushed } from '../../protocol/observations.ts';
import type { mqttRequests } from '../../protocol/requests-nodes.ts';
import type { Clock } from '../../system/clock.ts';
import type { Cameras } from '../registry.ts';
import { Accounts } from './accounts.ts';
import { CameraClients } from './camera-clients.ts';
import { mqttHandlers } from './handlers.ts';
import { MqttServer, type ServerOptions } from './server.ts';
import type { Peer } from './session.ts';
import { WaitingRoom } from './waiting-room.ts';

interface Parts extends Omit<ServerOptions, 'stationId'> {
  history: History;
  cameras: Cameras;
  clock: Clock;
  isClockSure(): boolean;
  push(camera: string, pushed: Pushed): void;
}

export interface Mqtt {
  handlers: Handlers<typeof mqttRequests>;
  server: MqttServer;
  close(): Promise<void>;
}

/** The broker, and the cameras that push to it. */
export async function startMqtt({ history, cameras, clock, isClockSure, push, ...options }: Parts): Promise<Mqtt> {
  const accounts = new Accounts(options.settings);
  const server = new MqttServer({ ...options, stationId: history.station.id });
  const waitingRoom = new WaitingRoom(accounts, clock);
  const clients = new CameraClients(accounts, clock, pass, giveTerms);

  function pass(camera: string, pushed: Pushed): void {
    // A camera that is watched at an address of its own still wakes the detector over MQTT.
    if (pushed.type === 'motion' || cameras.setup(camera)?.source.startsWith('mqtt:')) push(camera, pushed);
  }

  /** A node dates its stills by these, and a still with a wrong date is worse than none. */
  async function giveTerms(id: string, peer: Peer): Promise<void> {
    if (!peer.secure || !isClockSure()) return;
    const key = createHmac('sha256', (await server.certificate()).key)
      .update(`held stills ${id}`)
      .digest('hex');
    peer.send(nodeTopic(id, 'terms'), JSON.stringify({ key, nowMs: Math.round(clock()) } satisfies HoldingTerms));
  }

  function endRemovedCameras(): void {
    for (const { username, camera } of accounts.all()) {
      if (cameras.setup(camera)) continue;
      clients.disconnect(username);
      accounts.remove(username);
      server.closeUnneededPort();
    }
  }

  server.serve(clients);
  server.serve(waitingRoom);
  endRemovedCameras();
  await server.start();
  cameras.on('change', endRemovedCameras);
  return {
    handlers: mqttHandlers({ cameras, accounts, clients, waitingRoom, server }),
    server,
    close() {
      cameras.off('change', endRemovedCameras);
      clients.close();
      return server.close();
    },
  };
}
