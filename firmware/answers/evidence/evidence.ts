// What there is to count and list for a search: moments, falls, or the times that a subject was away.
import { inOrder, pageOf } from '../../history/selection.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Span } from '../../protocol/history.ts';
import { isAbout } from '../query.ts';
import { absencesOf } from './absences.ts';
import { movementOf } from './movement.ts';
import type { Scope } from './scope.ts';
import type { Evidence, Sighting } from './sighting.ts';

export function evidenceOf(scope: Scope, view: HistoryView, series = scope.series): Evidence {
  const { event, longerThanMs } = scope.search;
  if (isAbout(scope.search, 'fall')) return fromList((span) => fallsOf(scope, view, span));
  if (event === 'away') {
    const absences = fromList((span) => absencesOf(scope.search, series, view, span));
    // The last absence begins with the last exit, so the ones before it need not be followed.
    const last = (span: Span): Sighting | undefined => {
      const exit = longerThanMs === undefined ? view.select(series, { event: 'out' }).last(span) : undefined;
      return absences.last({ ...span, fromMs: exit?.fromMs ?? span.fromMs });
    };
    return { ...absences, last };
  }
  if (scope.search.moving && event === 'present' && longerThanMs === undefined) return movementOf(series, view);
  return view.select(series, { event, longerThanMs });
}

function fallsOf({ cameras }: Scope, view: HistoryView, span: Span): Sighting[] {
  const past = (ms?: number): number | undefined => (ms !== undefined && ms <= view.asOfMs ? ms : undefined);
  const ids = cameras.map(({ id }) => id);
  const reach = { ...span, toMs: span.toMs >= view.asOfMs ? Infinity : span.toMs };
  return view.alerts('fall', ids, reach).map(({ id, camera = '', atMs, moment, resolvedMs, acknowledgedMs }) => ({
    ...(moment === undefined ? undefined : view.moment(moment)),
    ...{ id: moment ?? id, camera, label: 'fall', fromMs: atMs, toMs: atMs, direction: undefined, state: 'ended' },
    gotUpMs: past(resolvedMs),
    acknowledgedMs: past(acknowledgedMs),
  }));
}

function fromList(read: (span: Span) => Sighting[]): Evidence {
  const known = new Map<string, Sighting[]>();
  const within = (span: Span): Sighting[] => {
    const key = `${span.fromMs} ${span.toMs}`;
    const sightings = known.get(key) ?? read(span);
    known.set(key, sightings);
    return sightings;
  };
  return {
    count: (span) => within(span).length,
    list: (span, paging) => pageOf(within(span), paging),
    last: (span) => within(span).toSorted(inOrder('latest'))[0],
    tallies: (span) =>
      within(span).map(({ camera, fromMs }) => ({ camera, atMs: Math.max(fromMs, span.fromMs), count: 1 })),
    stays: within,
  };
}
