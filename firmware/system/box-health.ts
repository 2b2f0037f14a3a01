import { networkInterfaces } from 'node:os';
import type { CallStation } from '../protocol/requests.ts';
import { connectLocally } from './local-socket.ts';

/** What works. A new version is healthy once all that worked before it works again. */
export interface Health {
  answers: boolean;
  network: boolean;
  watching: boolean;
}

export async function checkHealth(dataFolder: string): Promise<Health> {
  const addresses = Object.values(networkInterfaces()).flat();
  const network = addresses.some((entry) => entry && !entry.internal && !/^(fe80|169\.254)/.test(entry.address));
  const hub = await connectLocally(dataFolder, 'hub');
  const listed = await (hub?.call as CallStation | undefined)?.('listCameras', {}).catch(() => undefined);
  hub?.close();
  return { answers: !!listed, network, watching: !!listed?.cameras.some(({ watching }) => watching) };
}

const LOSSES: Record<keyof Health, string> = {
  answers: 'the hub did not answer',
  network: 'it had no network',
  watching: 'no camera was being watched',
};

/** What was lost, in words, or undefined if nothing was. */
export function lostHealth(before: Partial<Health>, now: Health): string | undefined {
  const lost = (Object.keys(LOSSES) as (keyof Health)[]).find((part) => before[part] && !now[part]);
  return lost && LOSSES[lost];
}
