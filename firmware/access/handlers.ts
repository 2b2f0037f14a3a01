import { WatchfulError } from '../protocol/errors.ts';
import { CONNECTION_MS, WARNING_MS } from '../protocol/grant.ts';
import { AGENT_KEY_PREFIX, hashOf, newId, newSecret } from '../protocol/grant-secrets.ts';
import type { accessRequests, Device } from '../protocol/requests-access.ts';
import type { Caller, Handlers } from './caller.ts';
import { type DeviceRow, isConnection, labelOf } from './devices.ts';
import { AT_HOME } from './door.ts';
import { removePasskey, replacePassword, revokeCloud } from './endings.ts';
import type { AccessParts } from './parts.ts';

function cameraIds({ history }: Caller, references: string[] | undefined): string[] {
  const present = history.cameras.filter(({ removedMs }) => removedMs === undefined);
  return [...new Set((references?.map((reference) => history.camera(reference)) ?? present).map(({ id }) => id))];
}

/** For what only the station's own machine or address may do. A password or a code would be a way in for a cloud. */
export function refuseThroughCloud({ devices, pairing }: AccessParts, { device = '' }: Caller): void {
  if (devices.get(device)?.kind === 'browser' && !pairing.cloud()?.own) throw new WatchfulError('forbidden', AT_HOME);
}

/** The owner's controls. Each returns once the cloud has the change too, if it can be reached. */
export function accessHandlers(parts: AccessParts, suggestedCloud?: string): Handlers<typeof accessRequests> {
  const { devices, passkeys, pairing, activity, clock, announce } = parts;

  function describe(device: DeviceRow, caller: Caller): Device {
    const { id, kind, name, level, cameras, createdMs, expiresMs } = device;
    const endsSoon = isConnection(device) && expiresMs - clock() <= WARNING_MS;
    const use = { lastUsedMs: activity.lastUsedMs(id), current: id === caller.device };
    return { id, kind, name, label: labelOf(device), level, cameras, createdMs, expiresMs, endsSoon, ...use };
  }

  async function changeConnection(reference: string, changes: Partial<DeviceRow>, caller: Caller): Promise<Device> {
    const device = { ...devices.find(reference), ...changes };
    if (!isConnection(device)) throw new WatchfulError('invalid', `${device.name} is a session, not a connection.`);
    devices.change(device);
    await announce();
    return describe(device, caller);
  }

  return {
    describeAccess: (_, caller) => ({
      paused: devices.paused,
      hasPassword: parts.password.isSet,
      cloud: pairing.cloud(),
      suggestedCloud,
      devices: devices.live().map((device) => describe(device, caller)),
      passkeys: passkeys.list().map(({ id, name, createdMs }) => ({ id, name, createdMs })),
    }),
    async createAgentKey({ name, cameras }, caller) {
      const key = AGENT_KEY_PREFIX + newSecret();
      const fields = { id: newId(), kind: 'agentKey', name, level: 'ask', credential: hashOf(key) } as const;
      const device = devices.add({ ...fields, cameras: cameraIds(caller, cameras) });
      await announce();
      return { ...describe(device, caller), key };
    },
    async turnOff({ device: reference }, caller) {
      const device = devices.find(reference);
      devices.turnOff(({ id }) => id === device.id);
      await announce();
      return describe(device, caller);
    },
    renew: ({ device }, caller) => changeConnection(device, { expiresMs: Math.round(clock()) + CONNECTION_MS }, caller),
    chooseCameras: ({ device, cameras }, caller) =>
      changeConnection(device, { cameras: cameraIds(caller, cameras) }, caller),
    async pauseAll({ paused }) {
      if (paused) devices.pauseAsOf(Math.max(clock(), devices.pause.resumedMs + 1));
      else devices.resume();
      await announce();
      return {};
    },
    listActivity: (page) => activity.list(page),
    async newCode({ cloud }, caller) {
      refuseThroughCloud(parts, caller);
      if (!parts.password.claimed) throw new WatchfulError('forbidden', 'Claim this station before pairing it.');
      const code = pairing.openCode(cloud ?? (pairing.current ? undefined : suggestedCloud));
      await announce();
      return code;
    },
    async unpair() {
      if (pairing.stored?.url) {
        revokeCloud(parts);
        await announce();
        pairing.end();
      } else if (pairing.cloud()?.paired === false) pairing.closeCode();
      else throw new WatchfulError('invalid', 'This station is not paired with a cloud elsewhere.');
      return {};
    },
    async removePasskey({ id }) {
      const passkey = passkeys.find(id);
      if (!passkey) throw new WatchfulError('not_found', 'The station has no such passkey.');
      removePasskey(parts, passkey);
      await announce();
      return {};
    },
    async changePassword({ password }, caller) {
      refuseThroughCloud(parts, caller);
      await replacePassword(parts, password, caller.device);
      await announce();
      return {};
    },
  };
}
