import type { Span } from './history.ts';

/** Answers and the app state every gap of this length or more. */
export const STATED_GAP_MS = 60_000;

export const lengthOf = ({ fromMs, toMs }: Span): number => Math.max(0, toMs - fromMs);

export const totalOf = (spans: readonly Span[]): number => spans.reduce((sum, span) => sum + lengthOf(span), 0);

export function cutTo(span: Span, bounds: Span): Span {
  return { fromMs: Math.max(span.fromMs, bounds.fromMs), toMs: Math.min(span.toMs, bounds.toMs) };
}

/** The time that the spans cover within the bounds, in order and without overlaps. */
export function unionOf(spans: readonly Span[], bounds: Span): Span[] {
  const union: Span[] = [];
  for (const span of spans.map((whole) => cutTo(whole, bounds)).sort((a, b) => a.fromMs - b.fromMs)) {
    const last = union.at(-1);
    if (last && span.fromMs <= last.toMs) last.toMs = Math.max(last.toMs, span.toMs);
    else if (lengthOf(span) > 0) union.push(span);
  }
  return union;
}

/** The time within the bounds that none of the spans covers. */
export function holesIn(spans: readonly Span[], bounds: Span): Span[] {
  const union = unionOf(spans, bounds);
  return [...union, { fromMs: bounds.toMs }]
    .map(({ fromMs }, i) => ({ fromMs: union[i - 1]?.toMs ?? bounds.fromMs, toMs: fromMs }))
    .filter((hole) => lengthOf(hole) > 0);
}
