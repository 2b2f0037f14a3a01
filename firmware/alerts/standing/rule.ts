// What a standing request means. It is stored as JSON, so a field's meaning never changes once it is released.
import { z } from 'zod';
import { Search } from '../../answers/query.ts';

/** Minutes past local midnight. They run on past 1440 into the next day. */
const Minutes = z.number();

export const Condition = z.discriminatedUnion('kind', [
  /** Something appears, leaves or crosses a door. */
  z.object({ kind: z.literal('happens'), search: Search, or: z.array(Search).default([]) }),
  /** Something is in view, or away, for `search.longerThanMs`. Without that, at once. */
  z.object({ kind: z.literal('lasts'), search: Search }),
  /** More than so many are in view together. */
  z.object({ kind: z.literal('crowd'), search: Search, moreThan: z.number() }),
  /** It has happened more than so often, in one day's hours or within a length of time. */
  z.object({ kind: z.literal('tally'), search: Search, moreThan: z.number(), withinMs: z.number().optional() }),
  /** It has happened less than `atLeast` times at the deadline: the end of each day's hours, or else the schedule's. */
  z.object({
    kind: z.literal('missed'),
    search: Search,
    atLeast: z.number().default(1),
    movement: z.boolean().default(false),
  }),
  /** It is in view, or away, at the deadline. With `absent`, it is not in view then. */
  z.object({ kind: z.literal('still'), search: Search, absent: z.boolean().default(false) }),
  /** It has not happened for this long. With `movement`, here and above, only coming into view or leaving it counts. */
  z.object({ kind: z.literal('silence'), search: Search, forMs: z.number(), movement: z.boolean().default(false) }),
  /** A vision-language model finds the statement true of a moment's picture. */
  z.object({ kind: z.literal('picture'), search: Search, statement: z.string() }),
]);
export type Condition = z.output<typeof Condition>;
export type ConditionOf<Kind extends Condition['kind']> = Extract<Condition, { kind: Kind }>;

export const Schedule = z.object({
  hours: z.object({ from: Minutes, to: Minutes }).optional(),
  /** The weekdays on which the hours begin. Monday is 0. */
  days: z.array(z.number()).optional(),
  fromMs: z.number().optional(),
  untilMs: z.number().optional(),
  /** Set if the request named a zone. Otherwise the hours are the station's. */
  zone: z.string().optional(),
});
export type Schedule = z.output<typeof Schedule>;

export const Rule = z.object({
  condition: Condition,
  schedule: Schedule,
  once: z.boolean(),
  /** After an alert there is no other for this long. */
  restMs: z.number().optional(),
});
export type Rule = z.output<typeof Rule>;

export function searchesOf(condition: Condition): Search[] {
  return condition.kind === 'happens' ? [condition.search, ...condition.or] : [condition.search];
}

export function isDeadline(kind: Condition['kind']): boolean {
  return kind === 'missed' || kind === 'still';
}
