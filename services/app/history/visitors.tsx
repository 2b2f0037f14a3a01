import type { JSX } from 'preact';
import type { Span } from '../../../firmware/protocol/history.ts';
import { totalOf } from '../../../firmware/protocol/spans.ts';
import { Section } from '../controls/page.tsx';
import { percent } from '../controls/picture.tsx';
import { useOverview } from '../session/overview.ts';
import { counted } from '../words/counts.ts';
import { countByHour } from './day.ts';
import { Axis, type Lane } from './timeline.tsx';

/** One visitor should not fill the chart. */
const LOWEST_TOP = 4;

/** Where a door is watched, those who came in or called. Otherwise, each time that a person came into view. */
export function Visitors({ day, lanes }: { day: Span; lanes: Lane[] }): JSX.Element {
  const { times } = useOverview();
  const doors = lanes.filter(({ camera }) => camera.door);
  const counting = doors.length > 0 ? doors : lanes;
  const people = counting
    .flatMap(({ moments }) => moments)
    .filter(({ label, direction }) => label === 'person' && direction !== 'out');
  const hours = countByHour(
    day,
    people,
    counting.flatMap(({ gaps }) => gaps),
  );
  const counts = hours.map(({ count }) => count);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const hasGap = hours.some((hour) => hour.hasGap);
  const pastMs = Math.min(day.toMs, times.nowMs) - day.fromMs;
  const isBlind = counting.every(({ gaps }) => totalOf(gaps) > pastMs / 2);
  const what = doors.length > 0 ? 'came in or was at a door' : 'came into view';
  const summary =
    total > 0
      ? `Someone ${what} ${hasGap ? 'at least ' : ''}${counted(total, 'time')}.`
      : isBlind
        ? 'There is no telling.'
        : 'Nobody was seen.';
  const spoken = hours.filter(({ count }) => count > 0).map(({ fromMs, count }) => `${times.hour(fromMs)}: ${count}`);
  return (
    <Section title={doors.length > 0 ? 'Visitors by hour' : 'People by hour'}>
      <div class="card">
        <div class="bars" role="img" aria-label={spoken.join('; ') || 'None'}>
          {hours.map(({ fromMs, count, hasGap }) => (
            <span key={fromMs}>
              {count > 0 && (
                <b data-count={count} style={{ height: percent(count / Math.max(LOWEST_TOP, ...counts)) }} />
              )}
              {hasGap && <span class="gap" />}
            </span>
          ))}
        </div>
        <Axis day={day} />
        <small>
          {summary} {hasGap && 'The hatched hours were not fully watched.'}
        </small>
      </div>
    </Section>
  );
}
