import type { Release } from '../firmware/system/box-machine.ts';
import type { CardValues } from './card-settings.ts';

/** The box's name on the network: as set, or else made from its name. */
export function hostNameOf(program: Release['program'], { hostname, name = '' }: CardValues): string {
  const words =
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  return (
    hostname || words.join('-').slice(0, 63).replace(/-$/, '') || (program === 'hub' ? 'watchful' : 'watchful-node')
  );
}
