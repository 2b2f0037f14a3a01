// All that a form needs to answer one query.
import type { StoredCamera } from '../../history/rows.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Answer } from '../../protocol/answer.ts';
import type { Span } from '../../protocol/history.ts';
import { Declined, type Query } from '../query.ts';
import { TimeWords } from '../sentences/times.ts';
import { DAY_MS } from '../times/calendar.ts';
import { evidenceOf } from './evidence.ts';
import { type Scope, scopeOf } from './scope.ts';
import { type Sight, sightOf, wholeHistory } from './sight.ts';
import type { Evidence, Sighting } from './sighting.ts';

/** What a form found. The reply adds the period searched, the gaps, the footer and the links. */
export interface Finding extends Pick<Answer, 'verdict' | 'count' | 'groups' | 'next_cursor'> {
  lines: string[];
  sight: Sight;
  /** The lines have already stated the gaps. */
  gapsSaid?: boolean;
  /** The first is the one that the answer is about. */
  moments?: Sighting[];
  atMs?: number;
  camera?: string;
  durationMs?: number;
}

export class Inquiry {
  readonly query: Query;
  readonly view: HistoryView;
  readonly scope: Scope;
  readonly search: Scope['search'];
  readonly evidence: Evidence;
  readonly times: TimeWords;
  /** The period, cut at the present. For "now" it has no length. */
  readonly span: Span;

  constructor(query: Query, view: HistoryView) {
    this.query = query;
    this.view = view;
    this.scope = scopeOf(query, view);
    this.search = this.scope.search;
    this.evidence = evidenceOf(this.scope, view);
    this.times = new TimeWords(view.station.timezone, view.asOfMs);
    this.span = this.#spanOf(query.period);
  }

  #spanOf(period: Query['period']): Span {
    const { asOfMs } = this.view;
    if (period === 'now') return { fromMs: asOfMs, toMs: asOfMs };
    const { fromMs, toMs } = period === 'always' ? { fromMs: 0, toMs: asOfMs } : period;
    if (fromMs > asOfMs)
      throw new Declined('unknown', 'That is in the future. I can tell you only what the cameras have seen.');
    const span = { fromMs, toMs: Math.min(toMs, asOfMs) };
    if (fromMs !== 0) return span;
    // An imported history may hold moments from before its coverage.
    const watchedMs = wholeHistory(this.scope, this.view).fromMs;
    const [earliest] = this.evidence.list({ fromMs: 0, toMs: watchedMs }, { order: 'earliest', limit: 1 });
    const startMs = Math.min(watchedMs, earliest?.fromMs ?? Infinity);
    return { ...span, fromMs: period === 'always' || startMs < span.toMs ? startMs : span.toMs - DAY_MS };
  }

  /** For the sentences after one that has named the period. */
  get briefTimes(): TimeWords {
    return this.times.after(this.span);
  }

  /** Whether the subject was already there when its camera became able to see it. */
  beganUnseen({ camera, fromMs }: Sighting): boolean {
    const scope = { ...this.scope, cameras: [{ ...this.camera({ camera }), removedMs: undefined }] };
    return sightOf(scope, this.view, { fromMs: fromMs - 5000, toMs: fromMs - 3000 }).blind;
  }

  /** The same question with something changed. */
  with(changes: Partial<Query>): Inquiry {
    return new Inquiry({ ...this.query, ...changes }, this.view);
  }

  sight(span = this.span): Sight {
    return sightOf(this.scope, this.view, span);
  }

  camera({ camera }: { camera: string }): StoredCamera {
    return this.view.cameras.find(({ id }) => id === camera) as StoredCamera;
  }

  /** When the event of a moment happened. A stay is dated by its start. */
  timeOf({ fromMs, toMs }: Span): number {
    return this.search.event === 'end' ? toMs : fromMs;
  }

  /** The last sighting that may have been the subject, though it was not recorded as such. */
  lookalike(span = this.span): Sighting | undefined {
    const { lookalikes } = this.scope;
    return lookalikes.length > 0 ? evidenceOf(this.scope, this.view, lookalikes).last(span) : undefined;
  }
}
