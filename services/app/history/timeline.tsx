import type { JSX } from 'preact';
import type { Camera, Moment, Span } from '../../../firmware/protocol/history.ts';
import { lengthOf, STATED_GAP_MS, totalOf } from '../../../firmware/protocol/spans.ts';
import { percent } from '../controls/picture.tsx';
import { useOverview } from '../session/overview.ts';
import { KINDS, type Kind, kindOf } from '../words/moments.ts';
import { duration } from '../words/times.ts';
import { hoursOf } from './day.ts';

/** A lane is this many steps wide, so that it is as quick to draw with any number of moments. */
const STEPS = 288;
/** Out of 10. The tallest are drawn first, so that a parked car hides nobody. */
const HEIGHTS: Record<Kind, number> = { people: 10, pets: 7, vehicles: 4, things: 2 };

export interface Lane {
  camera: Camera;
  moments: Moment[];
  gaps: Span[];
}

const fraction = (day: Span, atMs: number): number => Math.min(1, Math.max(0, (atMs - day.fromMs) / lengthOf(day)));

function marks(day: Span, moments: Moment[], kind: Kind): string {
  const filled = new Uint8Array(STEPS);
  const step = (atMs: number): number => Math.floor(fraction(day, atMs) * STEPS);
  for (const { label, fromMs, toMs } of moments) {
    if (kindOf(label) === kind && label !== 'unsure') filled.fill(1, step(fromMs), step(toMs) + 1);
  }
  return Array.from(filled, (on, x) => (on ? `M${x} 10h1v-${HEIGHTS[kind]}h-1z` : '')).join('');
}

export function Axis({ day }: { day: Span }): JSX.Element {
  const { times } = useOverview();
  return (
    <div class="axis" aria-hidden="true">
      {hoursOf(day)
        .filter((_, index) => index % 6 === 0 && index < 24)
        .map(({ fromMs }) => (
          <span key={fromMs} style={{ left: percent(fraction(day, fromMs)) }}>
            {times.hour(fromMs)}
          </span>
        ))}
    </div>
  );
}

interface Props {
  day: Span;
  lanes: Lane[];
  /** With `atMs`, the place in the lane that was tapped. */
  onPick(camera: string, atMs?: number): void;
}

function LaneView({
  day,
  lane: { camera, moments, gaps },
  onPick,
}: Omit<Props, 'lanes'> & { lane: Lane }): JSX.Element {
  const { times } = useOverview();
  const blindMs = totalOf(gaps);
  const isBlind = blindMs >= STATED_GAP_MS;
  const place = ({ fromMs, toMs }: Span): { left: string; width: string } => ({
    left: percent(fraction(day, fromMs)),
    width: percent(fraction(day, toMs) - fraction(day, fromMs)),
  });
  function pick({ currentTarget, clientX, detail: clicks }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    onPick(camera.id, clicks > 0 ? day.fromMs + ((clientX - left) / width) * lengthOf(day) : undefined);
  }
  return (
    <div>
      <div class="spread">
        <span>{camera.name}</span>
        <small class={isBlind ? 'state fault' : undefined}>
          {blindMs >= 1000 ? `Not watched for ${duration(blindMs)}` : 'No gaps'}
        </small>
      </div>
      <button type="button" class="lane" aria-label={`List only ${camera.name}`} onClick={pick}>
        {gaps
          .filter((gap) => lengthOf(gap) >= STATED_GAP_MS)
          .map((gap) => (
            <span key={gap.fromMs} class="gap" style={place(gap)} />
          ))}
        <svg viewBox={`0 0 ${STEPS} 10`} preserveAspectRatio="none" aria-hidden="true">
          {(Object.keys(KINDS) as Kind[]).map((kind) => (
            <path key={kind} class={kind} d={marks(day, moments, kind)} />
          ))}
        </svg>
        {times.nowMs < day.toMs && <span class="ahead" style={place({ ...day, fromMs: times.nowMs })} />}
      </button>
    </div>
  );
}

export function Timeline({ day, lanes, onPick }: Props): JSX.Element {
  return (
    <>
      <div class="lanes">
        {lanes.map((lane) => (
          <LaneView key={lane.camera.id} day={day} lane={lane} onPick={onPick} />
        ))}
        <Axis day={day} />
      </div>
      <p class="legend" aria-hidden="true">
        {Object.entries({ ...KINDS, gap: 'Not watched' }).map(([kind, words]) => (
          <span key={kind}>
            <i class={kind} />
            {words}
          </span>
        ))}
      </p>
    </>
  );
}
