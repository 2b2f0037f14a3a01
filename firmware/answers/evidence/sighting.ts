import type { Paging, Selection } from '../../history/selection.ts';
import type { Moment, Span } from '../../protocol/history.ts';

/** A fall has the id of the moment in which it happened, and knows what followed. An `edge` is one end of a stay. */
export type Sighting = Moment & { gotUpMs?: number; acknowledgedMs?: number; edge?: 'start' | 'end' };

export interface Evidence extends Pick<Selection, 'count' | 'tallies' | 'stays'> {
  list(span: Span, paging: Paging): Sighting[];
  last(span: Span): Sighting | undefined;
}
