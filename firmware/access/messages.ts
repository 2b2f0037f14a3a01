// What the cloud may ask without a key. It can end access on its word alone, and begin it only with the owner's proof.
import { WatchfulError } from '../protocol/errors.ts';
import type { KeyAction } from '../protocol/grant.ts';
import { WRONG_CODE } from '../protocol/grant-codes.ts';
import type { AccessState, accessToStation } from '../protocol/grant-messages.ts';
import { newId } from '../protocol/grant-secrets.ts';
import type { MessageHandlers } from '../protocol/link-messages.ts';
import { type DeviceRow, isConnection, labelOf } from './devices.ts';
import type { Door } from './door.ts';
import { removePasskey, replacePassword, revokeCloud } from './endings.ts';
import type { AccessParts } from './parts.ts';
import { checkedBrowserKey } from './signed-request.ts';

function takeIn(parts: AccessParts, tombstones: ReadonlySet<string>, pausedMs: number): void {
  const { devices, passkeys, pairing } = parts;
  if (!pairing.current) return;
  devices.turnOff(({ id, kind }) => kind !== 'console' && tombstones.has(id));
  for (const passkey of passkeys.list()) if (tombstones.has(passkey.id)) removePasskey(parts, passkey);
  devices.pauseAsOf(pausedMs);
  if (!tombstones.has(pairing.current.id)) return;
  revokeCloud(parts);
  pairing.end();
}

async function stateOf({
  devices,
  passkeys,
  pairing,
  tombstones,
  identity,
  password,
}: AccessParts): Promise<AccessState> {
  const { current, codeHash } = pairing;
  const { claimed } = password;
  if (!current) return { claimed, codeHash, tombstones: [], pausedMs: 0, resumedMs: 0, passkeys: [], connections: [] };
  const describe = async ({ id, kind, name, expiresMs, credential = '' }: DeviceRow) => ({
    id,
    expiresMs,
    agentKey: kind === 'agentKey' ? { name, hash: credential, key: await identity.keyFor(id) } : undefined,
  });
  return {
    pairing: current.id,
    claimed,
    codeHash,
    tombstones: tombstones.latest(),
    ...devices.pause,
    passkeys: passkeys.list().map(({ id }) => id),
    connections: await Promise.all(devices.live().filter(isConnection).map(describe)),
  };
}

function deviceFor({ history, clock }: AccessParts, action: KeyAction) {
  const { name } = action;
  if (action.type === 'session') {
    const credential = checkedBrowserKey(action.browserKey);
    return { id: newId(), kind: 'browser', name, level: 'owner', cameras: 'all', credential } as const;
  }
  if (action.type === 'terminal') {
    return { id: action.connection, kind: 'terminal', name, level: 'ask', cameras: [] as string[] } as const;
  }
  const view = history.view('all', clock());
  if (!action.cameras.every((camera) => view.has(camera))) {
    throw new WatchfulError('not_found', 'One of the cameras no longer exists. Reload the page, and choose again.');
  }
  return { id: action.connection, kind: 'assistant', name, level: action.level, cameras: action.cameras } as const;
}

export function accessMessages(parts: AccessParts, door: Door): MessageHandlers<typeof accessToStation> {
  const { approvals, devices, passkeys, password, pairing, activity } = parts;
  const noteOwner = (request: string, subject?: string): void =>
    activity.note({ label: 'Owner', request, subject, outcome: 'done' });
  const requirePaired = (): void => {
    if (!pairing.current) throw new WatchfulError('forbidden', 'The station is not paired with this cloud.');
  };

  return {
    mergeAccess({ tombstones, pausedMs }) {
      takeIn(parts, new Set(tombstones), pausedMs);
      return stateOf(parts);
    },
    newNonce: () => ({ nonce: parts.nonces.issue() }),
    offerCameras() {
      requirePaired();
      const { cameras } = parts.history.view('all', parts.clock());
      const present = cameras.filter(({ removedMs }) => removedMs === undefined);
      return { cameras: present.map(({ id, name, room }) => ({ id, name, room })) };
    },
    async issueKey({ action, approval }) {
      const approvedBy = await approvals.verify(action, approval, 'link');
      requirePaired();
      const device = devices.add({ ...deviceFor(parts, action), approvedBy });
      noteOwner(action.type, labelOf(device));
      return { device: device.id, key: await parts.identity.keyFor(device.id), expiresMs: device.expiresMs };
    },
    async pinPasskey({ action, approval }) {
      await approvals.verify(action, approval, 'link');
      requirePaired();
      passkeys.pin(action.passkey);
      devices.emit('change');
      noteOwner(action.type, action.passkey.name);
      return {};
    },
    signedRequest: door.signed,
    async pair({ code, origin, passkeys: owners }) {
      const attempt = { request: 'pair', way: 'link', wrong: WRONG_CODE } as const;
      let id = '';
      // The code is checked and spent in one step, so that two messages cannot both use it.
      await approvals.guess(attempt, () => {
        if (!pairing.isCode(code) || pairing.cloud()?.own) return false;
        revokeCloud(parts);
        for (const passkey of owners) if (!parts.tombstones.has(passkey.id)) passkeys.pin(passkey);
        id = pairing.complete(origin);
        return true;
      });
      noteOwner('pair', origin);
      return { pairing: id };
    },
    async enrol({ code, passkey, password: chosen }) {
      requirePaired();
      const own = pairing.cloud()?.own === true;
      if (!passkey && chosen === undefined) throw new WatchfulError('invalid', 'Give a passkey or a password.');
      if (chosen !== undefined && !own) {
        throw new WatchfulError('forbidden', 'The station’s password is set at the station, not through a cloud.');
      }
      await approvals.guess({ request: 'enrol', way: 'link', wrong: WRONG_CODE }, () => {
        if (!pairing.isCode(code)) return own && chosen !== undefined && password.isClaimCode(code);
        pairing.closeCode();
        return true;
      });
      if (passkey) passkeys.pin(passkey);
      devices.emit('change');
      if (chosen !== undefined) await replacePassword(parts, chosen);
      noteOwner('enrol', passkey?.name);
      return { proof: passkey?.id ?? password.id ?? '' };
    },
    async checkPassword({ password: typed }) {
      await approvals.verify({ type: 'signIn' }, { proof: 'password', password: typed }, 'link');
      return { proof: password.id ?? '' };
    },
  };
}
