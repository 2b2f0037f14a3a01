// How well the cameras could see during a period.
import type { StoredCamera } from '../../history/rows.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Span } from '../../protocol/history.ts';
import { cutTo, holesIn, lengthOf, STATED_GAP_MS, totalOf, unionOf } from '../../protocol/spans.ts';
import { Declined } from '../query.ts';
import type { Scope } from './scope.ts';

export interface Gap extends Span {
  camera: StoredCamera;
  /** `early` is before the camera's history begins, and `untaught` before it knew the name. */
  cause: 'off' | 'early' | 'untaught' | 'unsure';
}

export interface Sight {
  span: Span;
  /** The periods that were searched, if not the whole span. */
  parts?: Span[];
  /** Those that were part of the station at the time. */
  cameras: StoredCamera[];
  gaps: Gap[];
  /** Seeing nothing means nothing. */
  blind: boolean;
  /** More was missed than watched, so that even a figure of "at least" would mislead. */
  mostlyMissed?: boolean;
}

/** From the first time that any of the cameras watched, until now. */
export function wholeHistory({ cameras }: Pick<Scope, 'cameras'>, view: HistoryView): Span {
  return {
    fromMs: Math.min(view.asOfMs, ...cameras.map(({ id }) => view.firstWatchedMs(id) ?? Infinity)),
    toMs: view.asOfMs,
  };
}

/** A span of no length asks about the present. */
export function sightOf(scope: Scope, view: HistoryView, span: Span): Sight {
  const cameras = scope.cameras.filter(({ removedMs = Infinity }) => removedMs > span.fromMs);
  if (cameras.length === 0) {
    throw new Declined('unknown', 'I cannot tell: the camera that watched there was removed before then.');
  }
  if (lengthOf(span) === 0) {
    const gaps = cameras.flatMap((camera) => gapNow(scope, view, camera) ?? []);
    return { span, cameras, gaps, blind: gaps.length > 0 };
  }
  // A place that has lost its only camera is unwatched from then on. Where others remain, the camera is just absent.
  const abandoned = cameras.every(({ removedMs = Infinity }) => removedMs < span.toMs);
  const each = cameras.map((camera) => {
    const due = cutTo(span, { fromMs: -Infinity, toMs: (abandoned ? undefined : camera.removedMs) ?? Infinity });
    const gaps = gapsOf(scope, view, camera, due);
    return { gaps, dueMs: lengthOf(due), missedMs: totalOf(gaps) };
  });
  const surplusMs = each.reduce((sum, { dueMs, missedMs }) => sum + dueMs - 2 * missedMs, 0);
  const mostlyBlind = each.filter(({ dueMs, missedMs }) => 2 * missedMs > dueMs);
  const blind = surplusMs < 0 || 2 * mostlyBlind.length >= each.length;
  const all = each.flatMap(({ gaps }) => gaps).sort((a, b) => a.fromMs - b.fromMs);
  // Shorter gaps are stated only where they decide the verdict.
  const stated = all.filter((gap) => lengthOf(gap) >= STATED_GAP_MS);
  return { span, cameras, gaps: blind && stated.length === 0 ? all : stated, blind, mostlyMissed: surplusMs < 0 };
}

function gapsOf(scope: Scope, view: HistoryView, camera: StoredCamera, span: Span): Gap[] {
  const within = (ms: number): number => Math.min(Math.max(ms, span.fromMs), span.toMs);
  const watched = view.coverage(camera.id, span);
  const watchedMs =
    watched[0]?.fromMs === span.fromMs ? span.fromMs : within(view.firstWatchedMs(camera.id) ?? Infinity);
  const taughtMs = Math.max(watchedMs, within(scope.taughtSinceMs.get(camera.id) ?? -Infinity));
  const able = { fromMs: taughtMs, toMs: span.toMs };
  const off = holesIn(watched, able);
  const doubts = scope.doubts.filter((series) => series.camera === camera.id);
  const unsure = doubts.length > 0 ? unionOf(view.select(doubts, { event: 'present' }).stays(able), able) : [];
  const causes: [Gap['cause'], Span[]][] = [
    ['early', [{ fromMs: span.fromMs, toMs: watchedMs }]],
    ['untaught', [{ fromMs: watchedMs, toMs: taughtMs }]],
    ['off', off],
    ['unsure', unsure.flatMap((doubt) => holesIn(off, doubt))],
  ];
  return causes.flatMap(([cause, spans]) => spans.filter(lengthOf).map((gap) => ({ ...gap, camera, cause })));
}

function gapNow(scope: Scope, view: HistoryView, camera: StoredCamera): Gap | undefined {
  const toMs = view.asOfMs;
  const lastMs = view.lastWatchedMs(camera.id);
  if (lastMs === undefined) return { camera, fromMs: toMs, toMs, cause: 'early' };
  if (lastMs < toMs) return { camera, fromMs: lastMs, toMs, cause: 'off' };
  if ((scope.taughtSinceMs.get(camera.id) ?? 0) > toMs) return { camera, fromMs: toMs, toMs, cause: 'untaught' };
  const doubts = scope.doubts.filter((series) => series.camera === camera.id);
  const doubt = doubts.length > 0 ? view.select(doubts, { event: 'present' }).last({ fromMs: toMs, toMs }) : undefined;
  return doubt && { camera, fromMs: doubt.fromMs, toMs, cause: 'unsure' };
}
