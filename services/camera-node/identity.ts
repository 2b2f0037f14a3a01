import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { WatchfulError } from '../../firmware/protocol/errors.ts';
import { newCode, plainCode } from '../../firmware/protocol/grant-codes.ts';
import { JoinCode } from '../../firmware/protocol/node-code.ts';
import { NODE_ID } from '../../firmware/protocol/node-topics.ts';

const HubAddress = z.object({ host: z.string(), port: z.number() });
export type HubAddress = z.output<typeof HubAddress>;

/** `node.json` */
const Identity = z.object({
  format: z.literal(1),
  id: z.string().regex(NODE_ID),
  secret: z.string(),
  code: JoinCode,
  /** The hub that it has joined: its certificate, and where it was last found. */
  hub: HubAddress.extend({ fingerprint: z.string() }).optional(),
});
export type Identity = z.output<typeof Identity>;

const fileIn = (dataFolder: string): string => join(dataFolder, 'node.json');

export function saveIdentity(dataFolder: string, identity: Identity): Identity {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(fileIn(dataFolder), `${JSON.stringify(identity, null, 2)}\n`, { mode: 0o600 });
  return identity;
}

/** The code may be printed on a label, so it outlives the credentials. */
export function newIdentity(code = plainCode(newCode())): Identity {
  return { format: 1, id: randomBytes(6).toString('hex'), secret: randomBytes(32).toString('hex'), code };
}

export function loadIdentity(dataFolder: string): Identity | undefined {
  const path = fileIn(dataFolder);
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return Identity.parse(JSON.parse(text));
  } catch {
    const remedy = 'Update Watchful, or start with --forget and approve the node again.';
    throw new WatchfulError('invalid', `${path} is damaged or from a newer Watchful. ${remedy}`);
  }
}

/** Each certificate gets a password of its own, so a false hub learns nothing that the true one accepts. */
export function passwordFor({ secret }: Identity, fingerprint: string): string {
  return createHmac('sha256', secret).update(fingerprint).digest('hex').slice(0, 32);
}
