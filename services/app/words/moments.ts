import { Bike, Bus, Car, Cat, CircleHelp, CloudSun, Dog, type LucideIcon, Package, Truck, User } from 'lucide-preact';
import type { Moment } from '../../../firmware/protocol/history.ts';
import { momentPath } from '../../../firmware/protocol/links.ts';
import { capitalised } from './counts.ts';
import { duration } from './times.ts';

export const KINDS = { people: 'People', pets: 'Pets', vehicles: 'Vehicles', things: 'Things' };
export type Kind = keyof typeof KINDS;

const LABELS: Record<string, [Kind, LucideIcon]> = {
  person: ['people', User],
  dog: ['pets', Dog],
  cat: ['pets', Cat],
  car: ['vehicles', Car],
  truck: ['vehicles', Truck],
  bus: ['vehicles', Bus],
  motorcycle: ['vehicles', Bike],
  bicycle: ['vehicles', Bike],
  scene: ['things', CloudSun],
  unsure: ['things', CircleHelp],
};

export const kindOf = (label: string): Kind => LABELS[label]?.[0] ?? 'things';
export const iconOf = (label: string): LucideIcon => LABELS[label]?.[1] ?? Package;

export function momentTitle({ label, name, direction }: Pick<Moment, 'label' | 'name' | 'direction'>): string {
  if (label === 'unsure') return `Could not tell: ${name}`;
  const subject = capitalised(name ?? (label === 'thing' ? 'something put down' : label));
  return direction ? `${subject} ${direction === 'in' ? 'came in' : 'went out'}` : subject;
}

/** A subject that was lost from sight was not seen to leave. */
export function stayOf({ state, fromMs, toMs }: Moment): string {
  const long = duration(toMs - fromMs);
  return { ended: long, open: `${long} so far`, lost: `${long}, until the camera went blind` }[state];
}

/** The link that assistants hand out, and the moment's id, since two can begin in the same second. */
export function pathOf(station: string, { id, camera, fromMs }: Pick<Moment, 'id' | 'camera' | 'fromMs'>): string {
  return `${momentPath(station, camera, fromMs)}&m=${encodeURIComponent(id)}`;
}
