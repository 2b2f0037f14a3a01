// Turns the arguments of `findMoments` into the typed query.
import { z } from 'zod';
import type { HistoryView } from '../history/view.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { sameName } from '../protocol/fields.ts';
import { DETECTED_LABELS } from '../protocol/history.ts';
import type { MomentSearch } from '../protocol/requests-answers.ts';
import { UNSURE_LABEL } from '../protocol/requests-teaching.ts';
import {
  ANYTHING,
  Declined,
  FALL,
  type Page,
  PET_LABELS,
  type Query,
  type Subject,
  searchFor,
  VEHICLE_LABELS,
} from './query.ts';
import { listOf, pluralOf } from './sentences/grammar.ts';

const Cursor = z.tuple([z.enum(['latest', 'earliest']), z.number(), z.string()]);

const KINDS: Subject[] = [
  ...DETECTED_LABELS.map((label) => ({ labels: [label], noun: label })),
  { labels: PET_LABELS, noun: 'pet' },
  { labels: VEHICLE_LABELS, noun: 'vehicle' },
  FALL,
];

export function queryOf(
  { subject, camera, from, to, direction, group_by, order, limit, cursor, count }: MomentSearch,
  view: HistoryView,
): Query {
  const [fromMs, toMs] = [from, to].map((time) => (time === undefined ? undefined : Date.parse(time)));
  if (fromMs !== undefined && toMs !== undefined && toMs <= fromMs) {
    throw new WatchfulError('invalid', '"to" must be later than "from".');
  }
  const cameras = camera === undefined ? undefined : camerasAt(camera, view);
  if (direction && cameras && !view.cameras.some(({ id, door }) => door && cameras.includes(id))) {
    throw new Declined(
      'unknown',
      `${camera} does not watch a door, so nothing there has a direction. Leave out "direction".`,
    );
  }
  const startMs = (endMs: number): number =>
    Math.min(endMs - 1, ...view.cameras.map(({ id }) => view.firstWatchedMs(id) ?? Infinity));
  return {
    ...searchFor(subjectOf(subject, view), { place: cameras ?? 'anywhere', event: direction ?? 'present' }),
    form: 'list',
    period:
      fromMs !== undefined
        ? { fromMs, toMs: toMs ?? view.asOfMs }
        : toMs !== undefined
          ? { fromMs: startMs(toMs), toMs }
          : 'always',
    groupBy: group_by,
    page: { order, limit, counted: count, after: cursor ? afterOf(cursor, order) : undefined },
  };
}

function afterOf(cursor: string, order: Page['order']): Page['after'] {
  try {
    const [madeFor, atMs, id] = Cursor.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
    if (madeFor === order) return { atMs, id };
  } catch {
    // Said below.
  }
  throw new WatchfulError(
    'invalid',
    '"cursor" is not the "next_cursor" of this search. Pass it unchanged, with the same arguments.',
  );
}

function camerasAt(reference: string, view: HistoryView): string[] {
  const named = view.findCamera(reference);
  const found = named ? [named] : view.cameras.filter(({ room }) => sameName(room, reference.trim()));
  if (found.length > 0) return found.map(({ id }) => id);
  const names = listOf(view.cameras.map(({ name }) => name));
  throw new Declined('unknown', `I have no camera or room “${reference}”.${names && ` My cameras are ${names}.`}`);
}

function subjectOf(word: string | undefined, view: HistoryView): Subject {
  const known = [...view.series(), ...view.taught()].filter(({ label }) => label !== UNSURE_LABEL);
  if (word === undefined)
    return { labels: [...new Set([...ANYTHING.labels, ...known.map(({ label }) => label)])], noun: 'anything' };
  const taught = known.filter(({ name }) => sameName(name, word));
  if (taught[0])
    return { labels: [...new Set(taught.map(({ label }) => label))], name: taught[0].name, noun: taught[0].name };
  const imported = known.map(({ label }) => ({ labels: [label], noun: label }));
  const kind = [...KINDS, ...imported].find(({ noun }) => sameName(noun, word) || sameName(pluralOf(noun), word));
  if (kind) return kind;
  const choices = [...KINDS.map(({ noun }) => noun), ...new Set(known.map(({ name }) => name).filter(Boolean))];
  throw new Declined('unknown', `I cannot recognise “${word}”. I can look for: ${choices.join(', ')}.`);
}
