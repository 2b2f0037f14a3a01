// Evidence of movement. A parked vehicle is none: only its arrival and its departure are.
import type { Series } from '../../history/rows.ts';
import { inOrder, pageOf } from '../../history/selection.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Moment, Span } from '../../protocol/history.ts';
import { VEHICLE_LABELS } from '../query.ts';
import type { Evidence, Sighting } from './sighting.ts';

/** A vehicle that is in view for less than this is passing, and counts once. */
const PARKED_AFTER_MS = 120_000;

function edgesOf(edge: 'start' | 'end', vehicles: Series[], view: HistoryView): Evidence {
  const selection = view.select(vehicles, { event: edge, longerThanMs: edge === 'end' ? PARKED_AFTER_MS : undefined });
  const instant = ({ fromMs, toMs }: Span): Span =>
    edge === 'start' ? { fromMs, toMs: fromMs } : { fromMs: toMs, toMs };
  const sighting = (moment: Moment): Sighting => ({ ...moment, ...instant(moment), edge });
  // What has only just arrived is moving "now".
  const reach = (span: Span): Span =>
    span.fromMs < span.toMs ? span : { ...span, fromMs: span.toMs - PARKED_AFTER_MS };
  return {
    count: (span) => selection.count(reach(span)),
    tallies: (span) => selection.tallies(reach(span)),
    stays: (span) => selection.stays(reach(span)).map(instant),
    list: (span, paging) => selection.list(reach(span), paging).map(sighting),
    last(span) {
      const moment = selection.last(reach(span));
      return moment && sighting(moment);
    },
  };
}

export function movementOf(series: Series[], view: HistoryView): Evidence {
  const vehicles = series.filter(({ label }) => VEHICLE_LABELS.includes(label));
  const others = series.filter((each) => !vehicles.includes(each));
  const parts = [
    view.select(others, { event: 'present' }),
    edgesOf('start', vehicles, view),
    edgesOf('end', vehicles, view),
  ];
  return {
    count: (span) => parts.reduce((sum, part) => sum + part.count(span), 0),
    tallies: (span) => parts.flatMap((part) => part.tallies(span)),
    stays: (span) => parts.flatMap((part) => part.stays(span)),
    list: (span, paging) =>
      pageOf(
        parts.flatMap((part) => part.list(span, paging)),
        paging,
      ),
    last: (span) =>
      parts.flatMap((part) => part.last(span) ?? []).sort((a, b) => b.toMs - a.toMs || inOrder('latest')(a, b))[0],
  };
}
