// One stay can be several moments: a camera that reconnects, or a subject that crosses a door twice, starts a new one.
import { WALKING_LABELS } from '../../answers/query.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Moment } from '../../protocol/history.ts';

/** Someone who is in view on both sides of a longer gap may be someone else. */
const WALKER_GAP_MS = 120_000;
/** How soon after a camera is back a subject that never left is found again. */
const FOUND_AGAIN_MS = 60_000;
const MOST_PIECES = 50;

function pieceBefore({ id, camera, label, name = '', fromMs }: Moment, view: HistoryView): Moment | undefined {
  const series = view.series().filter((each) => each.camera === camera && each.label === label && each.name === name);
  const sinceMs = (view.lastWatchedMs(camera, fromMs - FOUND_AGAIN_MS) ?? fromMs) - FOUND_AGAIN_MS;
  const walks = WALKING_LABELS.includes(label);
  const span = { fromMs: walks ? fromMs - WALKER_GAP_MS : Math.min(sinceMs, fromMs - WALKER_GAP_MS), toMs: fromMs };
  return view
    .select(series, { event: 'present' })
    .list(span, { order: 'latest', limit: 8 })
    .find((earlier) => {
      if (earlier.id === id || earlier.toMs > fromMs) return false;
      return earlier.state === 'lost' || (earlier.direction !== undefined && earlier.toMs === fromMs);
    });
}

/** The first moment of the stay that this one belongs to, and what parted this one from the one before. */
export function stayOf(moment: Moment, view: HistoryView): { first: Moment; goesOn?: 'gap' | 'door' } {
  let first = moment;
  let goesOn: 'gap' | 'door' | undefined;
  for (let pieces = 0; pieces < MOST_PIECES; pieces++) {
    const earlier = pieceBefore(first, view);
    if (!earlier) break;
    goesOn ??= earlier.state === 'lost' ? 'gap' : 'door';
    first = earlier;
  }
  return { first, goesOn };
}
