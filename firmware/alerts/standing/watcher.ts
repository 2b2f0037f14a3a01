// Judges standing requests as things are observed and as their times come. With neither, it reads nothing.
import type { Logger } from 'pino';
import { type Connections, OWNER } from '../../access/caller.ts';
import { crossesDoor, scopeOf } from '../../answers/evidence/scope.ts';
import { Declined, WALKING_LABELS } from '../../answers/query.ts';
import type { Recorder } from '../../history/recorder.ts';
import type { History } from '../../history/store.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Observation } from '../../protocol/observations.ts';
import type { Clock } from '../../system/clock.ts';
import { tryToWrite } from '../../system/database.ts';
import { clockTime } from '../notice.ts';
import type { Outbox } from '../outbox.ts';
import { judgeMissed, judgeSilence, judgeStill } from './absences.ts';
import { findingIn, type Report } from './arrivals.ts';
import { Case, calendarFor, scheduleOf } from './case.ts';
import { judgeCrowd, judgeLasts, judgeTally } from './excesses.ts';
import type { Finding, Judgement } from './finding.ts';
import type { PictureChecks } from './picture-checks.ts';
import { type Condition, isDeadline, searchesOf } from './rule.ts';
import type { StandingRequest, StandingStore } from './store.ts';
import { isWatchedAt } from './windows.ts';

export const TICK_EVERY_MS = 1000;
/** Ticks that are further apart than this mean that the clock has stepped. */
const STEP_MS = 60_000;
/** Everything is judged this often regardless, since a zone, a camera or a grant can change what is due. */
const LONGEST_REST_MS = 15 * 60_000;
const RETRY_MS = 30_000;
const TOGETHER_MS = 5000;
/** Cameras take this long to be watching after a start, and are not called blind for it. */
const STARTING_MS = 20_000;

export interface WatcherParts {
  store: StandingStore;
  history: History;
  recorder: Pick<Recorder, 'withHeld'>;
  outbox: Pick<Outbox, 'raise'>;
  connections: Connections;
  pictures: PictureChecks;
  clock: Clock;
  log: Logger;
}

/** What is remembered of a request between judgements, and can be lost. */
interface Memory {
  dueMs: number;
  arrivals: Map<string, number>;
  /** The keys that were told, or left out as part of a group. */
  told: Set<string>;
}
const MOST_REMEMBERED = 256;

export class Watcher {
  readonly #parts: WatcherParts;
  readonly #memories = new WeakMap<StandingRequest, Memory>();
  /** When each open moment was first reported to have crossed a door. */
  readonly #crossings = new Map<string, { camera: string; atMs: number }>();
  #dueMs = 0;
  #tickedMs: number;
  #startedMs: number;

  constructor(parts: WatcherParts) {
    this.#parts = parts;
    this.#tickedMs = this.#startedMs = parts.clock();
  }

  /** A request was made or resumed. */
  wake(request: StandingRequest): void {
    this.#memoryOf(request).dueMs = this.#dueMs = 0;
  }

  tick(): void {
    const { store, clock } = this.#parts;
    const nowMs = clock();
    if (store.refresh() || Math.abs(nowMs - this.#tickedMs) > STEP_MS) for (const each of store.all()) this.wake(each);
    this.#tickedMs = nowMs;
    if (nowMs < this.#dueMs) return;
    const due = this.#running().filter((request) => this.#memoryOf(request).dueMs <= nowMs);
    const isStarting = Math.abs(nowMs - this.#startedMs) < STARTING_MS;
    const waiting = due.filter(({ sinceMs }) => isStarting && sinceMs < this.#startedMs);
    for (const request of waiting) this.#memoryOf(request).dueMs = this.#startedMs + STARTING_MS;
    this.#judge(due.filter((request) => !waiting.includes(request)));
  }

  observe(observation: Observation): void {
    if (observation.type === 'health' && observation.health.state !== 'watching') {
      for (const [id, { camera }] of this.#crossings) if (camera === observation.camera) this.#crossings.delete(id);
    } else if (observation.type === 'picture') {
      const asking = this.#running().filter(({ rule }) => rule.condition.kind === 'picture');
      const check = (request: StandingRequest, view: HistoryView): void =>
        this.#parts.pictures.checkStored(new Case(request, view), observation.moment, (found) =>
          this.#fire(request, found),
        );
      this.#each(asking, check);
    } else if (observation.type === 'moment') {
      const { id, camera, direction, toMs, state } = observation.moment;
      const crossing = this.#crossings.get(id) ?? (direction && { camera, atMs: toMs });
      if (crossing && state === 'open') this.#crossings.set(id, crossing);
      else this.#crossings.delete(id);
      this.#see({ ...observation.moment, crossedMs: crossing?.atMs });
    }
  }

  #see(report: Report): void {
    const touched = this.#running().filter(({ rule }) => mayConcern(rule.condition, report));
    this.#each(
      touched.filter(({ rule }) => isObserved(rule.condition)),
      (request, view) => {
        for (const search of searchesOf(request.rule.condition)) {
          const finding = findingIn(report, scopeOf(search, view), view);
          if (finding && isWatchedAt(scheduleOf(request), calendarFor(request, view), finding.atMs))
            this.#fire(request, finding);
        }
      },
    );
    // Counts can be over in a moment. The rest can wait for the next tick.
    const timed = touched.filter(({ rule }) => rule.condition.kind !== 'happens' && !isDeadline(rule.condition.kind));
    for (const request of timed) this.wake(request);
    const counts = timed.filter(({ rule }) => /^(crowd|tally)$/.test(rule.condition.kind));
    if (counts.length > 0) this.#judge(counts);
  }

  #running(): StandingRequest[] {
    return this.#parts.store.all().filter(({ stoppedBy }) => stoppedBy === null);
  }

  #memoryOf(request: StandingRequest): Memory {
    const memory = this.#memories.get(request) ?? { dueMs: 0, arrivals: new Map(), told: new Set() };
    this.#memories.set(request, memory);
    return memory;
  }

  /** Each is judged through its maker's cameras alone, and one that fails leaves the others be. */
  #each(requests: StandingRequest[], work: (request: StandingRequest, view: HistoryView) => void): void {
    if (requests.length === 0) return;
    const { history, connections, clock, log } = this.#parts;
    const nowMs = Math.round(clock());
    const grants = [{ id: OWNER, cameras: 'all' as const }, ...connections.list()];
    const views = new Map(grants.map(({ id, cameras }) => [id, history.view(cameras, nowMs)]));
    for (const request of requests) {
      const view = views.get(request.maker);
      try {
        if (view) work(request, view);
      } catch (error) {
        // One whose cameras were taken from its connection lies idle.
        if (!(error instanceof Declined)) log.error(`Judging a standing request failed: ${(error as Error).message}`);
      }
    }
  }

  #judge(requests: StandingRequest[]): void {
    const { store, recorder, clock } = this.#parts;
    const nowMs = clock();
    for (const request of requests)
      this.#memoryOf(request).dueMs = request.rule.condition.kind === 'happens' ? Infinity : nowMs + RETRY_MS;
    const timed = requests.filter(({ rule }) => rule.condition.kind !== 'happens');
    const judgements = new Map<StandingRequest, Judgement>();
    const judgeAll = (): void =>
      this.#each(timed, (request, view) => judgements.set(request, this.#judgementOf(request, view)));
    if (timed.length > 0) recorder.withHeld(judgeAll);
    this.#each([...judgements.keys()], (request) => {
      const { findings = [], mark, dueMs = Infinity } = judgements.get(request) ?? {};
      this.#memoryOf(request).dueMs = Math.min(dueMs, nowMs + LONGEST_REST_MS);
      for (const finding of findings) this.#fire(request, finding);
      if (mark !== undefined && mark !== (request.mark ?? '')) tryToWrite(() => store.change(request, { mark }));
    });
    this.#dueMs = Math.min(...this.#running().map((request) => this.#memoryOf(request).dueMs));
  }

  #judgementOf(request: StandingRequest, view: HistoryView): Judgement {
    const { condition } = request.rule;
    const trial = new Case(request, view);
    switch (condition.kind) {
      case 'happens':
        return {};
      case 'lasts':
        return judgeLasts(trial, condition);
      case 'crowd':
        return judgeCrowd(trial, condition);
      case 'tally':
        return judgeTally(trial, condition);
      case 'missed':
        return judgeMissed(trial, condition);
      case 'still':
        return judgeStill(trial, condition);
      case 'silence':
        return judgeSilence(trial, condition);
      case 'picture':
        return this.#parts.pictures.checkLive(trial, (finding) => this.#fire(request, finding));
    }
  }

  #fire(request: StandingRequest, { key, arrival, blind, detail, ...finding }: Finding): void {
    const { store, outbox, history, clock } = this.#parts;
    const { told, arrivals } = this.#memoryOf(request);
    if (told.has(key) || store.get(request.id) !== request || request.stoppedBy !== null) return;
    told.add(key);
    if (told.size > MOST_REMEMBERED) told.delete(told.values().next().value as string);
    if (Math.abs(clock() - (request.firedMs ?? -Infinity)) < (request.rule.restMs ?? 0)) return;
    if (arrival !== undefined) {
      if (Math.abs(finding.atMs - (arrivals.get(arrival) ?? -Infinity)) <= TOGETHER_MS) return;
      arrivals.set(arrival, finding.atMs);
    }
    const isNew = outbox.raise({
      ...finding,
      id: `${request.id}-${key}`,
      kind: 'alert',
      detail: `At ${clockTime(finding.atMs, history.station.timezone)}. ${detail ?? ''}`.trim(),
      connection: request.maker === OWNER ? undefined : request.maker,
    });
    if (request.rule.once && !blind) tryToWrite(() => store.remove(request));
    else if (isNew) tryToWrite(() => store.change(request, { firedMs: clock() }));
  }
}

function isObserved({ kind, search }: Condition): boolean {
  return kind === 'happens' || (kind === 'lasts' && search.event === 'present' && search.longerThanMs === undefined);
}

/** A quick test that reads nothing. It lets through more than will match. */
function mayConcern(condition: Condition, { camera, label, direction }: Report): boolean {
  return searchesOf(condition).some((search) => {
    const { place, subjects, event } = search;
    if (!subjects.some(({ labels }) => labels.includes(label))) return false;
    if (!Array.isArray(place))
      return !crossesDoor(search) || event === 'away' || direction !== undefined || !isWalker(label);
    return event === 'away' || place.includes(camera);
  });
}

const isWalker = (label: string): boolean => WALKING_LABELS.includes(label);
