import { Moon } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Moment } from '../../../firmware/protocol/history.ts';
import { lengthOf, STATED_GAP_MS } from '../../../firmware/protocol/spans.ts';
import { List } from '../controls/list.tsx';
import { More } from '../controls/more.tsx';
import { Empty } from '../controls/states.tsx';
import { type Kind, kindOf } from '../words/moments.ts';
import { type Gap, GapRow, MomentRow } from './rows.tsx';
import type { Lane } from './timeline.tsx';

const ROWS_AT_A_TIME = 30;

function Rows({ entries }: { entries: (Moment | Gap)[] }): JSX.Element {
  return (
    <>
      {entries
        .slice(0, ROWS_AT_A_TIME)
        .map((entry) =>
          'id' in entry ? (
            <MomentRow key={entry.id} moment={entry} />
          ) : (
            <GapRow key={entry.camera + entry.fromMs} gap={entry} />
          ),
        )}
      {entries.length > ROWS_AT_A_TIME && <More>{() => <Rows entries={entries.slice(ROWS_AT_A_TIME)} />}</More>}
    </>
  );
}

/** Moments and gaps in one list, latest first. No choice of `kind` hides a gap. */
export function DayList({ lanes, kind, untilMs }: { lanes: Lane[]; kind?: Kind; untilMs: number }): JSX.Element {
  const entries = lanes
    .flatMap(({ camera, moments, gaps }): (Moment | Gap)[] => [
      ...moments.filter(({ label }) => !kind || kindOf(label) === kind),
      ...gaps.filter((gap) => lengthOf(gap) >= STATED_GAP_MS).map((gap) => ({ ...gap, camera: camera.id })),
    ])
    .filter(({ fromMs }) => fromMs <= untilMs)
    .sort((a, b) => b.fromMs - a.fromMs);
  if (entries.length === 0) return <Empty icon={Moon} title={kind ? `No ${kind} were seen` : 'Nothing was seen'} />;
  return (
    <List>
      <Rows entries={entries} />
    </List>
  );
}
