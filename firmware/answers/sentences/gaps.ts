// Says when the cameras could not see.

import { lengthOf, totalOf, unionOf } from '../../protocol/spans.ts';
import type { Gap, Sight } from '../evidence/sight.ts';
import { counted, durationOf, listOf } from './grammar.ts';
import type { TimeWords } from './times.ts';

/** More than these are summed up, and left to the answer's `gaps`. */
const SPELLED_OUT = 4;

/** One clause for each gap, with the cameras that shared it: "Hallway was off from 2:00 PM to 4:00 PM". */
export function gapClauses({ gaps, cameras, span, parts }: Sight, times: TimeWords, nowMs: number): string[] {
  const minute = (ms: number): number => Math.floor(ms / 60_000);
  const shared = [...Map.groupBy(gaps, (gap) => `${gap.cause} ${minute(gap.fromMs)} ${minute(gap.toMs)}`).values()];
  const length = ([gap]: Gap[]): number => (gap ? lengthOf(gap) : 0);
  const longest = new Set(
    shared.toSorted((a, b) => length(b) - length(a)).slice(0, SPELLED_OUT - Number(shared.length > SPELLED_OUT)),
  );

  const clauseOf = (group: Gap[]): string => {
    const gap = group[0] as Gap;
    const all = group.length > 2 && group.length === cameras.length;
    const who = all ? 'all these cameras' : listOf(group.map(({ camera }) => camera.name));
    const [was, has] = group.length > 1 ? ['were', 'have'] : ['was', 'has'];
    const ongoing = gap.toMs >= nowMs;
    const throughout = lengthOf(span) > 0 && lengthOf(gap) === lengthOf(span);
    const when = throughout
      ? 'for the whole period'
      : ongoing
        ? `since ${times.since(gap.fromMs)}`
        : lengthOf(gap) < 60_000
          ? `for ${durationOf(lengthOf(gap))} ${times.at(gap.fromMs)}`
          : times.range(gap);
    const fillsPart = parts?.some(({ fromMs, toMs }) => gap.fromMs === fromMs && gap.toMs === toMs);
    const until = throughout ? 'then' : `before ${times.since(gap.toMs)}`;
    switch (gap.cause) {
      case 'off':
        return ongoing ? `${who} ${has} been off ${when}` : `${who} ${was} off ${when}`;
      case 'unsure':
        return `the picture from ${who} ${ongoing ? 'has been' : 'was'} too unclear to tell ${when}`;
      case 'untaught':
        return `I had not been taught to recognise that on ${who} ${ongoing ? 'yet' : until}`;
      case 'early':
        return ongoing
          ? `${who} ${has} not begun watching yet`
          : `I have no history from ${all ? 'any of these cameras' : who} ${throughout || fillsPart ? 'that far back' : until}`;
    }
  };

  const clauses = shared.filter((group) => longest.has(group)).map(clauseOf);
  const rest = shared.filter((group) => !longest.has(group));
  if (rest.length === 0) return clauses;
  const others = rest.flat();
  const names = listOf([...new Set(others.map(({ camera }) => camera.name))]);
  const total = durationOf(totalOf(unionOf(others, { fromMs: -Infinity, toMs: Infinity })));
  return [...clauses, `there were ${counted(rest.length, 'shorter gap')} on ${names}, ${total} in all`];
}
