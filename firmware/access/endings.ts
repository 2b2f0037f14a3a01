// What goes with a passkey, a password or a pairing when it ends.
import type { Passkey } from '../protocol/grant.ts';
import { isConnection } from './devices.ts';
import type { AccessParts } from './parts.ts';
import { BY_PASSWORD } from './password.ts';

export function removePasskey({ devices, passkeys }: AccessParts, passkey: Passkey): void {
  devices.turnOff((device) => !isConnection(device) && device.approvedBy === passkey.id);
  passkeys.remove(passkey);
  devices.emit('change');
}

/** `keep` is the session that makes the change. */
export async function replacePassword(parts: AccessParts, password: string, keep?: string): Promise<void> {
  const wasClaimed = parts.password.claimed;
  const earlier = parts.password.id;
  await parts.password.set(password);
  if (earlier) parts.tombstones.add(earlier, 'Password');
  parts.devices.turnOff((device) => !isConnection(device) && device.approvedBy === BY_PASSWORD && device.id !== keep);
  parts.devices.emit('change');
  if (!wasClaimed) parts.onClaimed();
}

/** Nothing that one cloud was given is good with the next. */
export function revokeCloud({ devices, passkeys, pairing, tombstones }: AccessParts): void {
  devices.turnOff(({ kind }) => kind !== 'console');
  passkeys.forgetAll();
  if (pairing.stored) tombstones.add(pairing.stored.id, pairing.stored.origin);
}
