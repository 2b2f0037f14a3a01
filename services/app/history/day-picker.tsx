import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Span } from '../../../firmware/protocol/history.ts';
import { useOverview } from '../session/overview.ts';

export function DayPicker({ day, onChange }: { day: Span; onChange(date: string): void }): JSX.Element {
  const { times } = useOverview();
  return (
    <div class="days">
      <button
        type="button"
        class="icon-button"
        aria-label="The day before"
        onClick={() => onChange(times.date(day.fromMs - 1))}
      >
        <ChevronLeft />
      </button>
      <label>
        <CalendarDays />
        <span aria-live="polite">{times.day(day.fromMs)}</span>
        <input
          type="date"
          aria-label="Choose a day"
          value={times.date(day.fromMs)}
          max={times.date(times.nowMs)}
          onClick={({ currentTarget }) => currentTarget.showPicker()}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      </label>
      <button
        type="button"
        class="icon-button"
        aria-label="The day after"
        disabled={day.toMs > times.nowMs}
        onClick={() => onChange(times.date(day.toMs))}
      >
        <ChevronRight />
      </button>
    </div>
  );
}
