import { randomBytes } from 'node:crypto';
import type { Handlers } from '../../access/caller.ts';
import type { HistoryView } from '../../history/view.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { sameName } from '../../protocol/fields.ts';
import { LIMITS } from '../../protocol/limits.ts';
import type { NewCamera } from '../../protocol/requests-cameras.ts';
import type { MqttCamera, mqttRequests } from '../../protocol/requests-nodes.ts';
import type { Cameras } from '../registry.ts';
import { withoutPassword } from '../source-address.ts';
import type { Account, Accounts } from './accounts.ts';
import type { CameraClients } from './camera-clients.ts';
import { credentialFor, newPassword } from './credential.ts';
import { FIRMWARE_ROWS } from './firmwares.ts';
import type { MqttServer } from './server.ts';
import type { WaitingRoom } from './waiting-room.ts';

interface Parts {
  cameras: Cameras;
  accounts: Accounts;
  clients: CameraClients;
  waitingRoom: WaitingRoom;
  server: MqttServer;
}

/** Two nodes fresh from one image give the same name. */
function unusedName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.some((other) => sameName(other, name)); number++) {
    name = `${wanted.slice(0, LIMITS.nameCharacters - 4)} ${number}`;
  }
  return name;
}

export function mqttHandlers({
  cameras,
  accounts,
  clients,
  waitingRoom,
  server,
}: Parts): Handlers<typeof mqttRequests> {
  function describe({ username: id, camera, firmware, plain }: Account): MqttCamera {
    const { advertised, ...state } = clients.state(id);
    const offered = advertised && advertised !== cameras.setup(camera)?.source ? advertised : undefined;
    const name = cameras.watched().find((watched) => watched.id === camera)?.name ?? id;
    return { id, camera, name, firmware, plain, ...state, advertised: offered && withoutPassword(offered) };
  }

  function accountOf(reference: string, view: HistoryView): Account {
    const camera = accounts.find(reference)?.camera ?? view.camera(reference).id;
    const account = accounts.all().find((known) => known.camera === camera);
    if (account) return account;
    throw new WatchfulError('not_found', `${reference} is not a node or an MQTT camera. List the nodes to find it.`);
  }

  function enrol(placement: Omit<NewCamera, 'source'>, wanted: Omit<Account, 'camera' | 'announced'>): Account {
    const camera = cameras.add({ ...placement, source: `mqtt:${wanted.username}` });
    const account = { ...wanted, camera: camera.id, announced: {} };
    accounts.save(account);
    return account;
  }

  return {
    listNodes: () => ({
      waiting: waitingRoom.list(),
      cameras: accounts.all().map(describe),
      broker: { ...server.address, reachable: server.reachable },
    }),

    async approveNode({ code, ...placement }) {
      const node = waitingRoom.find(code, (await server.certificate()).fingerprint);
      if (!node) {
        const remedy = server.reachable
          ? 'Check the code, and that the node is on this network.'
          : 'Check the code. For a node on another machine, start the hub with --host 0.0.0.0.';
        throw new WatchfulError('not_found', `No node with that code is waiting. ${remedy}`);
      }
      const taken = cameras.watched().map(({ name }) => name);
      const account = enrol(
        { ...placement, name: placement.name ?? unusedName(node.name, taken) },
        { ...credentialFor(node.id, node.password, false), firmware: 'watchful', welcome: node.welcome },
      );
      waitingRoom.welcome(node.id);
      await server.keepPorts();
      return describe(account);
    },

    removeNode: ({ camera }, { history }) => ({ id: cameras.remove(accountOf(camera, history).camera).id }),

    async addMqttCamera({ firmware, plain, ...placement }) {
      const [username, password] = [randomBytes(6).toString('hex'), newPassword()];
      const account = enrol(
        { ...placement, sleeps: placement.sleeps ?? FIRMWARE_ROWS[firmware].sleeps },
        { ...credentialFor(username, password, plain), firmware },
      );
      return { ...describe(account), login: { ...(await server.directions(plain)), username, password } };
    },

    approveAddress({ camera, address }, { history }) {
      const account = accountOf(camera, history);
      const { advertised } = clients.state(account.username);
      if (!advertised || withoutPassword(advertised) !== address) {
        throw new WatchfulError(
          'invalid',
          `${camera} does not offer that address now. List the nodes to see its offer.`,
        );
      }
      cameras.change(account.camera, { source: advertised });
      return describe(account);
    },
  };
}
