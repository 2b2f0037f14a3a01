import type { DetectedLabel } from '../../protocol/history.ts';

/** The detector wavers between the labels of one kind, so a subject keeps its kind and votes on its label. */
export type Kind = 'person' | 'pet' | 'vehicle' | 'cycle';

export const KIND_OF: Record<DetectedLabel, Kind> = {
  person: 'person',
  dog: 'pet',
  cat: 'pet',
  car: 'vehicle',
  truck: 'vehicle',
  bus: 'vehicle',
  motorcycle: 'cycle',
  bicycle: 'cycle',
};

export function isAlive(label: DetectedLabel): boolean {
  return KIND_OF[label] === 'person' || KIND_OF[label] === 'pet';
}

export function isRidden({ label, travelled }: { label: DetectedLabel; travelled: boolean }): boolean {
  return KIND_OF[label] === 'cycle' && travelled;
}
