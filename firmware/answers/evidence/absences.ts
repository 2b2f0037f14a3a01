// The times between going out by a door and coming back.
import type { Series } from '../../history/rows.ts';
import type { Criteria, Selection } from '../../history/selection.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Moment, Span } from '../../protocol/history.ts';
import { Declined, type Search } from '../query.ts';

const MOST_CROSSINGS = 5000;

/** Finds the first start at or after a time. Those within the period are read once, however many are asked for. */
function startFinder(selection: Selection, span: Span, asOfMs: number): (fromMs: number) => number {
  const starts = selection
    .stays(span)
    .map(({ fromMs }) => fromMs)
    .sort((a, b) => a - b);
  return (fromMs) =>
    (fromMs >= span.fromMs ? starts.find((startMs) => startMs >= fromMs) : undefined) ??
    selection.list({ fromMs, toMs: asOfMs }, { order: 'earliest', limit: 1 })[0]?.fromMs ??
    Infinity;
}

/**
 * Each absence is the moment of going out, lasting until the return. It is `open` if there has been none, and `lost`
 * if the return was missed: the subject went out again, or a pet turned up indoors.
 */
export function absencesOf(search: Search, doors: readonly Series[], view: HistoryView, span: Span): Moment[] {
  const indoors = view
    .series()
    .filter(({ camera }) => view.cameras.some((c) => c.id === camera && !c.outdoor && !c.door));
  return [...Map.groupBy(doors, ({ label }) => label)].flatMap(([label, series]) => {
    const exits = view.select(series, { event: 'out' });
    const outs = exits.list(span, { order: 'earliest', limit: MOST_CROSSINGS });
    if (outs.length === MOST_CROSSINGS)
      throw new Declined('unclear', 'That period is too long to follow. Ask about a shorter one.');
    const before = exits.last({ fromMs: 0, toMs: span.fromMs });
    if (before && before.id !== outs[0]?.id) outs.unshift(before);

    const finders = new Map<string, (fromMs: number) => number>();
    const absenceAfter = (out: Moment): Moment => {
      const same = (other: Series): boolean =>
        other.label === label && (!out.name || !other.name || other.name === out.name);
      const next = (among: readonly Series[], event: Criteria['event'], fromMs = out.fromMs + 1): number => {
        const key = `${event} ${out.name ?? ''}`;
        const finder = finders.get(key) ?? startFinder(view.select(among.filter(same), { event }), span, view.asOfMs);
        finders.set(key, finder);
        return finder(fromMs);
      };
      const backMs = next(series, 'in');
      // Another person may well go out, or be indoors, meanwhile.
      const missedMs = label === 'person' ? Infinity : Math.min(next(series, 'out'), next(indoors, 'start', out.toMs));
      const state = missedMs < backMs ? 'lost' : backMs === Infinity ? 'open' : 'ended';
      return { ...out, toMs: Math.min(backMs, missedMs, view.asOfMs), state };
    };
    return outs
      .map(absenceAfter)
      .filter(({ toMs, state }) => toMs > span.fromMs || state === 'open')
      .filter(({ fromMs, toMs }) => toMs - fromMs > (search.longerThanMs ?? -1));
  });
}
