// All that is needed to judge one standing request against the history.
import { OWNER } from '../../access/caller.ts';
import { evidenceOf } from '../../answers/evidence/evidence.ts';
import { describes, type Scope, scopeOf } from '../../answers/evidence/scope.ts';
import { sightOf } from '../../answers/evidence/sight.ts';
import type { Evidence } from '../../answers/evidence/sighting.ts';
import type { Search } from '../../answers/query.ts';
import { gapClauses } from '../../answers/sentences/gaps.ts';
import { listOf } from '../../answers/sentences/grammar.ts';
import { TimeWords } from '../../answers/sentences/times.ts';
import { type Calendar, calendarOf } from '../../answers/times/calendar.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Moment, Span } from '../../protocol/history.ts';
import type { Schedule } from './rule.ts';
import type { StandingRequest } from './store.ts';
import { windowFrom } from './windows.ts';

const MOST_IN_VIEW = 200;

export interface Seeing {
  /** Seeing nothing means nothing. */
  blind: boolean;
  /** The gaps in words, or ''. */
  gaps: string;
}

/** The schedule from when the request was made or resumed. */
export function scheduleOf({ rule: { schedule }, sinceMs }: StandingRequest): Schedule {
  return { ...schedule, fromMs: Math.max(schedule.fromMs ?? 0, sinceMs) };
}

export function calendarFor({ rule }: StandingRequest, view: HistoryView): Calendar {
  return calendarOf(rule.schedule.zone ?? view.station.timezone);
}

export class Case {
  readonly request: StandingRequest;
  readonly view: HistoryView;
  readonly nowMs: number;
  readonly calendar: Calendar;
  readonly times: TimeWords;
  readonly scope: Scope;

  constructor(request: StandingRequest, view: HistoryView) {
    this.request = request;
    this.view = view;
    this.nowMs = view.asOfMs;
    this.calendar = calendarFor(request, view);
    this.times = new TimeWords(view.station.timezone, view.asOfMs);
    this.scope = scopeOf({ ...request.rule.condition.search, longerThanMs: undefined }, view);
  }

  /** Connections that have this camera hear of the owner's finding too, so it must tell of no other camera or its names. */
  get camera(): string | undefined {
    const { cameras, search, series } = this.scope;
    const named = [...search.subjects, ...search.exceptSubjects].filter(({ name }) => name);
    const isLocal = named.every((subject) => series.some((each) => describes(subject, each)));
    const isAlone = cameras.length === 1 && search.event !== 'away' && search.exceptCameras.length === 0;
    return isAlone && (isLocal || this.request.maker !== OWNER) ? cameras[0]?.id : undefined;
  }

  /** The stretch of watching that holds the present, or else the next. */
  window(): Span | undefined {
    return windowFrom(scheduleOf(this.request), this.calendar, this.nowMs);
  }

  evidence(event: Search['event'] = this.scope.search.event, series = this.scope.series): Evidence {
    return evidenceOf({ ...this.scope, search: { ...this.scope.search, event } }, this.view, series);
  }

  /** What ends an absence, and by which end of its moment it is dated. */
  signs(movement: boolean): { evidence: Evidence; at: keyof Span }[] {
    const events = movement ? (['start', 'end'] as const) : [this.scope.search.event];
    return events.map((event) => ({ evidence: this.evidence(event), at: event === 'start' ? 'fromMs' : 'toMs' }));
  }

  /** What is in view, or away, at this time. A pet without a name may be the one that went out or came back. */
  holding(atMs = this.nowMs): Moment[] {
    const { search, series, lookalikes } = this.scope;
    const among = search.event === 'away' ? [...series, ...lookalikes] : series;
    return this.evidence(search.event, among)
      .list({ fromMs: atMs - 1, toMs: atMs + 1 }, { order: 'earliest', limit: MOST_IN_VIEW })
      .filter(({ state, toMs }) => state === 'open' || (atMs < this.nowMs && toMs > atMs));
  }

  seeing(span: Span): Seeing {
    // A place whose cameras were all removed is still owed the truth: that nothing watches it.
    const { cameras } = this.scope;
    const isAbandoned = cameras.every(({ removedMs }) => removedMs !== undefined);
    const scope = isAbandoned
      ? { ...this.scope, cameras: cameras.map((each) => ({ ...each, removedMs: undefined })) }
      : this.scope;
    const sight = sightOf(scope, this.view, span);
    return { blind: sight.blind, gaps: listOf(gapClauses(sight, this.times, this.nowMs)) };
  }
}
