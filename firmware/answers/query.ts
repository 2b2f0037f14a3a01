// The typed form that questions, `findMoments` and standing requests all share.
import { z } from 'zod';
import type { Span } from '../protocol/history.ts';

export const Subject = z.object({
  /** Labels of moments. `fall` and `outage` stand for fall alerts and for gaps in coverage. */
  labels: z.array(z.string()),
  /** The owner's word for it. */
  name: z.string().optional(),
  /** What to call it: "dog", "vehicle", "keys". */
  noun: z.string(),
});
export type Subject = z.output<typeof Subject>;

export const Search = z.object({
  subjects: z.array(Subject),
  exceptSubjects: z.array(Subject).default([]),
  /** Camera ids, or a part of the home. */
  place: z.union([z.array(z.string()), z.enum(['anywhere', 'indoors', 'outdoors', 'doors'])]),
  exceptCameras: z.array(z.string()).default([]),
  /** `start` and `end` are a stay's edges, `in` and `out` cross a door, and `away` lasts from an `out` to the return. */
  event: z.enum(['present', 'start', 'end', 'in', 'out', 'away']),
  longerThanMs: z.number().optional(),
});
export type Search = z.output<typeof Search>;

export type Grouping = 'hour' | 'day' | 'camera';

export type Form =
  | 'any'
  | 'count'
  | 'first'
  | 'last'
  | 'where'
  | 'duration'
  | 'busiest'
  | 'quietest'
  | 'compare'
  | 'summary'
  | 'cameras'
  | 'list';

export interface Page {
  order: 'latest' | 'earliest';
  limit: number;
  /** Whether the first page has the count of all pages. */
  counted?: boolean;
  /** The last moment of the page before. */
  after?: { atMs: number; id: string };
}

export interface Query extends Search {
  form: Form;
  period: Span | 'now' | 'always';
  /** The second period of a comparison. */
  against?: Span;
  /** What the period would be if a bare hour meant the other half of the day. */
  otherReading?: Span;
  groupBy?: Grouping;
  /**
   * A figure to lead with. `longest` and `vacant` go with `duration`: the longest stay or outing, and the stretches in
   * which the subject was not in view. `average` and `days` go with a grouped `count`: the mean of the groups, and how
   * many days had any.
   */
  measure?: 'longest' | 'vacant' | 'average' | 'days';
  page?: Page;
  /** Movement is asked about, and not mere presence. */
  moving?: boolean;
  /** "All day": the question is whether it lasted. */
  throughout?: boolean;
  /** "Was the dog out?": having gone out before the period counts too. */
  orAlreadyOut?: boolean;
  /** The question named no period. */
  periodAssumed?: boolean;
  /** What was asked but cannot be recognised. The evidence is still given, and the verdict is `unknown`. */
  caveat?: string;
}

/** Why there is no answer. It is thrown from wherever that becomes clear, and becomes the reply. */
export class Declined extends Error {
  readonly verdict: 'unknown' | 'unclear' | 'refused';

  constructor(verdict: Declined['verdict'], reason: string) {
    super(reason);
    this.verdict = verdict;
  }
}

export const VEHICLE_LABELS = ['car', 'truck', 'bus', 'motorcycle', 'bicycle'];
export const PET_LABELS = ['dog', 'cat'];
/** These walk, so they cross doors. Everything else appears, stays and disappears. */
export const WALKING_LABELS = ['person', ...PET_LABELS];

export const PERSON: Subject = { labels: ['person'], noun: 'person' };
export const FALL: Subject = { labels: ['fall'], noun: 'fall' };
export const OUTAGE: Subject = { labels: ['outage'], noun: 'outage' };
export const ANYTHING: Subject = { labels: [...WALKING_LABELS, ...VEHICLE_LABELS], noun: 'activity' };
export const UNNAMED_THING: Subject = { labels: ['thing'], name: '', noun: 'small object' };

/** Whether the search is for nothing but these labels. */
export function isAbout({ subjects }: Pick<Search, 'subjects'>, ...labels: string[]): boolean {
  return subjects.length > 0 && subjects.every((subject) => subject.labels.every((label) => labels.includes(label)));
}

export function searchFor(subject: Subject, changes: Partial<Search> = {}): Search {
  return {
    subjects: [subject],
    exceptSubjects: [],
    place: 'anywhere',
    exceptCameras: [],
    event: 'present',
    ...changes,
  };
}
