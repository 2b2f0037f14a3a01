// Says which cameras were searched, and for which period.

import { lengthOf, totalOf } from '../../protocol/spans.ts';
import type { Inquiry } from '../evidence/inquiry.ts';
import type { Sight } from '../evidence/sight.ts';
import { isAbout } from '../query.ts';
import { listOf, sentence } from './grammar.ts';

/** It claims no look at a camera that saw nothing of the period, nor at the time before the history begins. */
export function searchSentence({ view, times, search, query }: Inquiry, sight: Sight): string {
  const spans = sight.parts ?? [sight.span];
  // To a question about the cameras themselves, that one was off is a finding.
  const asksOfCameras = query.form === 'cameras' || isAbout(search, 'outage');
  const missed = sight.gaps.filter(({ cause }) => !asksOfCameras || cause === 'early');
  const searched = sight.cameras.filter(({ id }) => {
    const own = missed.filter(({ camera }) => camera.id === id);
    return own.length === 0 || totalOf(own) < totalOf(spans);
  });
  const many = sight.cameras.length > 3 && sight.cameras.length === view.cameras.length && search.place !== 'indoors';
  const all = `${sight.cameras.length} cameras`;

  if (searched.length === 0) {
    const names = many
      ? `any of the ${all}`
      : listOf(
          sight.cameras.map(({ name }) => name),
          'or',
        );
    const periods = spans.map((span) => (lengthOf(span) > 0 ? times.during(span) : 'just now'));
    return sentence(`I have nothing to go on from ${names} ${listOf(periods, 'or')}`);
  }
  const names =
    many && searched.length > 3
      ? `${searched.length === sight.cameras.length ? 'all' : `${searched.length} of the`} ${all}`
      : listOf(searched.map(({ name }) => name));
  const periods = spans.map(({ fromMs, toMs }) => {
    if (fromMs >= toMs) return 'just now';
    const begins = searched.map(
      ({ id }) => missed.find((gap) => gap.camera.id === id && gap.fromMs === fromMs)?.toMs ?? fromMs,
    );
    const beganMs = Math.min(...begins);
    return beganMs < toMs ? times.range({ fromMs: beganMs, toMs }) : [];
  });
  return sentence(`I looked at ${names} ${listOf(periods.flat())}`);
}
