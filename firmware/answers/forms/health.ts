// Questions about the cameras themselves. Here an outage is the evidence.

import { lengthOf, totalOf, unionOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Gap } from '../evidence/sight.ts';
import { gapClauses } from '../sentences/gaps.ts';
import { counted, durationOf, listOf, sentence } from '../sentences/grammar.ts';
import { nothingFound, whenOf } from '../sentences/sightings.ts';

export function outages(inquiry: Inquiry): Finding {
  const { query, search, times, view, span } = inquiry;
  const whole = inquiry.sight();
  const now = query.period === 'now';
  const off = whole.gaps.filter((gap) => (gap.cause === 'off' || now) && lengthOf(gap) > (search.longerThanMs ?? -1));
  const returned = search.event === 'end';
  const all = returned ? off.filter(({ toMs }) => toMs < span.toMs) : off;
  const names = listOf(whole.cameras.map(({ name }) => name));
  const [gap] = all.toSorted((a, b) =>
    query.form === 'first' ? a.fromMs - b.fromMs : b.toMs - a.toMs || b.fromMs - a.fromMs,
  );
  if (!gap) {
    if (off.length > 0) return { verdict: 'not_seen', lines: ['I have not seen it come back.'], sight: whole };
    if (whole.blind && whole.gaps.some(({ cause }) => cause === 'early')) return nothingFound(inquiry, whole);
    const one = whole.cameras.length === 1;
    const length = durationOf(search.longerThanMs ?? 60_000);
    const line = now
      ? `${one ? `${names} is` : whole.cameras.length === 2 ? `${names} are both` : `all ${whole.cameras.length} cameras are`} working`
      : `${one ? `${names} had no` : 'no camera had an'} outage of ${search.longerThanMs ? `more than ${length}` : 'a minute or more'} ${whenOf(inquiry)}`;
    return {
      verdict: 'not_seen',
      lines: [sentence(line)],
      sight: whole,
      count: 0,
      durationMs: query.form === 'duration' ? 0 : undefined,
    };
  }
  const single =
    query.form === 'first' || query.form === 'last' || (query.form === 'duration' && query.period === 'always');
  const told = single ? all.filter((other) => other.fromMs === gap.fromMs && other.toMs === gap.toMs) : all;
  const lines = gapClauses(
    { ...whole, span: { fromMs: 0, toMs: 0 }, gaps: told.map((one) => withTrueStart(inquiry, one)) },
    times,
    view.asOfMs,
  ).map((clause) => sentence(clause));
  const durationMs = totalOf(unionOf(told, { fromMs: -Infinity, toMs: Infinity }));
  if (query.form === 'duration')
    lines.unshift(sentence(durationOf(durationMs), told.length > 1 && !single && 'in all'));
  if (query.form === 'count')
    lines.unshift(
      sentence(
        now
          ? `${counted(all.length, 'camera')} of ${whole.cameras.length} cannot see`
          : `I counted ${counted(all.length, 'outage')} ${whenOf(inquiry)}, one for each camera that was off`,
      ),
    );
  const working = whole.cameras.filter((camera) => !whole.gaps.some((other) => other.camera === camera));
  if (now && working.length > 0)
    lines.push(
      sentence(
        working.length > 3 ? `the other ${working.length} cameras` : listOf(working.map(({ name }) => name)),
        working.length > 1 ? 'are working' : 'is working',
      ),
    );
  const sight =
    single && query.form !== 'first' && query.period === 'always'
      ? {
          ...whole,
          span: { ...span, fromMs: Math.max(span.fromMs, gap.fromMs) },
          gaps: whole.gaps.filter(({ toMs }) => toMs > gap.fromMs),
        }
      : whole;
  const atMs = returned ? gap.toMs : withTrueStart(inquiry, gap).fromMs;
  return {
    verdict: 'seen',
    lines,
    sight,
    gapsSaid: told.length === sight.gaps.length,
    count: single ? undefined : all.length,
    atMs,
    camera: gap.camera.id,
    durationMs,
  };
}

/** An outage that was under way when the period began. */
function withTrueStart({ view, span }: Inquiry, gap: Gap): Gap {
  return gap.fromMs > span.fromMs
    ? gap
    : { ...gap, fromMs: view.lastWatchedMs(gap.camera.id, gap.fromMs) ?? gap.fromMs };
}

/** Which cameras there are, and whether each can see. */
export function cameras(inquiry: Inquiry): Finding {
  const sight = inquiry.sight({ fromMs: inquiry.view.asOfMs, toMs: inquiry.view.asOfMs });
  const count = sight.cameras.length;
  const lines = [sentence(`I have ${counted(count, 'camera')}: ${listOf(sight.cameras.map(({ name }) => name))}`)];
  if (!sight.blind) lines.push(count === 1 ? 'It is working.' : 'They are all working.');
  return { verdict: 'seen', lines, sight, count };
}
