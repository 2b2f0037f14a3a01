// Turns the time phrases of a question into one period.
import type { Span } from '../../protocol/history.ts';
import { Declined } from '../query.ts';
import { DAY_MINUTES, HOUR_MS, MINUTE_MS } from './calendar.ts';
import { joined, type TimePhrase } from './phrases.ts';
import type { Clock, Now, Point } from './points.ts';
import type { Part } from './vocabulary.ts';

export interface Period extends Span {
  /** A time such as "at 3", rather than a stretch. */
  instant?: boolean;
  otherReading?: Span;
}

const NOON = 720;
const AROUND_MS = 30 * MINUTE_MS;
const TWO_PERIODS = 'I found more than one period in that. Ask about one at a time.';

/** What a clock time can mean, in minutes from its day's midnight, the likeliest first. */
export function readingsOf({ minutes, sure }: Clock, part?: Part): number[] {
  const all = sure ? [minutes] : [minutes, minutes + NOON];
  // Nobody who says "at 3" means the small hours.
  if (!part) return minutes < 7 * 60 ? all.reverse() : all;
  if (part.to <= 12 && !sure) return [minutes === 0 && part.from > 0 ? NOON : minutes];
  // "6 last night" is in the evening, and "5 last night" before dawn.
  const middle = part.from === 19 ? 23.25 * 60 : (part.from + part.to) * 30;
  const nextDay = part.to >= 24 ? all.map((each) => each + DAY_MINUTES) : [];
  return [...all, ...nextDay].sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle)).slice(0, 1);
}

/** The minutes at which a range of clock times starts and ends. The end may lie past midnight. */
export function clockRange(from: Clock, to: Clock, part?: Part): [number, number][] {
  const after = (start: number): number => {
    const step = to.sure ? DAY_MINUTES : NOON;
    return to.minutes + step * (Math.floor((start - to.minutes) / step) + 1);
  };
  const ranges = readingsOf(from, part).map((start): [number, number] => [start, after(start)]);
  return to.sure ? ranges.sort((a, b) => a[1] - a[0] - (b[1] - b[0])).slice(0, 1) : ranges;
}

/** Whether two readings differ only in which of a repeated hour's two turns they mean. */
export function isRepeatOf(a: Span, b: Span): boolean {
  return [a.fromMs - b.fromMs, a.toMs - b.toMs].some((apartMs) => apartMs !== 0 && Math.abs(apartMs) <= HOUR_MS);
}

class Resolver {
  readonly #now: Now;
  readonly #today: number;

  constructor(now: Now) {
    this.#now = now;
    this.#today = now.calendar.day(now.nowMs);
  }

  /** The latest day on which this minute has come. */
  #lastDayWith(minutes: number): number {
    return this.#today - Number(!this.#now.ahead && this.#now.calendar.at(this.#today, minutes) > this.#now.nowMs);
  }

  #dayOf({ day, part }: Point): number {
    return day ?? (part ? this.#lastDayWith(part.from * 60) : this.#today);
  }

  /** Every span that a point can mean, the likeliest first. */
  spans(point: Point): Span[] {
    const { calendar, nowMs, ahead } = this.#now;
    if (point.atMs !== undefined) return [{ fromMs: point.atMs, toMs: point.atMs }];
    const day = this.#dayOf(point);
    if (point.days && (point.clock || point.part))
      throw new Declined('unclear', 'I can search certain hours on one day at a time. Which day?');
    if (point.clock) {
      // When the clocks go back, a time comes twice.
      const times = readingsOf(point.clock, point.part).flatMap((minutes) => [
        ...new Set([calendar.at(day, minutes), calendar.at(day, minutes, true)]),
      ]);
      const possible = times.filter((atMs) => (ahead ? atMs > nowMs : atMs <= nowMs));
      return (possible.length > 0 ? possible : times).map((atMs) => ({ fromMs: atMs, toMs: atMs }));
    }
    if (!point.part) return [calendar.days(day, point.days)];
    const span = { fromMs: calendar.at(day, point.part.from * 60), toMs: calendar.at(day, point.part.to * 60) };
    if (ahead || span.fromMs <= nowMs || day !== this.#today) return [span];
    // "This morning" at 3 AM began at midnight, and "overnight today" is the night that ended today.
    if (point.part.to === 12) return [{ ...span, fromMs: calendar.at(day) }];
    return point.part.from === 22 ? this.spans({ ...point, day: day - 1 }) : [span];
  }

  between(from: Point, to: Point, frame: Point): Period {
    const { calendar, nowMs, ahead } = this.#now;
    const sameDay = from.day === undefined || to.day === undefined || from.day === to.day;
    if (from.clock && to.clock && sameDay) {
      const shared = { ...frame, ...to, ...from };
      const part = from.part ?? (from.clock.sure && (to.part?.to ?? 0) <= 24 ? frame.part : shared.part);
      const day = this.#dayOf({ ...shared, part });
      const spans = clockRange(from.clock, to.clock, part).map(([start, end]) => {
        const endsOnDay = from.day === undefined && to.part?.to === 12;
        const back = Number(
          end >= DAY_MINUTES &&
            start < DAY_MINUTES &&
            (endsOnDay || (!ahead && calendar.at(day, start) > nowMs && day === this.#today && end > DAY_MINUTES)),
        );
        return { fromMs: calendar.at(day - back, start), toMs: calendar.at(day - back, end, end % 60 !== 0) };
      });
      // Nobody asks about a stretch that has barely begun, if the other half of the day fits.
      const [likeliest, other] = spans.filter(({ fromMs, toMs }) => (fromMs + toMs) / 2 <= nowMs);
      if (likeliest) return { ...likeliest, otherReading: from.clock.minutes >= 7 * 60 ? other : undefined };
      return spans.find(({ fromMs }) => fromMs <= nowMs) ?? (spans[0] as Span);
    }
    const start = (point: Point): number => this.spans(point)[0]?.fromMs ?? 0;
    const first = { ...frame, day: from.day ?? to.day ?? frame.day, ...from };
    let last = { ...(to.day === undefined && { ...frame, day: first.day }), ...to };
    if (last.clock?.minutes === 0 && last.clock.sure && start(last) <= start(first))
      last = { ...last, day: this.#dayOf(last) + 1 };
    const end = (point: Point): number => this.spans(point)[0]?.toMs ?? 0;
    // "From Monday to Friday" on a Wednesday, and "from Friday to Monday" on a Saturday, are of the week before.
    const back = start(first) < end(last) ? 0 : first.weekday !== undefined ? 7 : Number(first.day === undefined);
    const span = { fromMs: start(back ? { ...first, day: this.#dayOf(first) - back } : first), toMs: end(last) };
    if (span.fromMs < span.toMs) return span;
    throw new Declined('unclear', 'That period ends before it starts.');
  }

  /** The spans that one bound leaves of its frame. */
  bounded({ relation, point }: TimePhrase, frame: Point): Span[] {
    const { calendar, nowMs } = this.#now;
    const whole = point.day === undefined && point.atMs === undefined ? { ...frame, ...point } : point;
    const isDay = !whole.clock && !whole.part && whole.atMs === undefined;
    const around =
      Object.keys(frame).length > 0
        ? frame
        : isDay || whole.atMs !== undefined
          ? undefined
          : { day: whole.day, part: whole.clock && whole.part };
    const [outer = { fromMs: -Infinity, toMs: Infinity }] = around ? this.spans(around) : [];
    const isMidnight = whole.clock?.minutes === 0 && whole.clock.sure && !whole.part;
    const readings = this.spans(whole);
    // Late in the evening, "since 7" is more likely the evening's.
    if (relation === 'since' && !this.#now.ahead && readings.every(({ fromMs }) => fromMs <= nowMs - HOUR_MS))
      readings.sort((a, b) => b.fromMs - a.fromMs);
    return readings.map(({ fromMs, toMs }) => {
      if (relation === 'since') {
        const earlier = fromMs > nowMs && whole.day === undefined && whole.atMs === undefined;
        const [start] = earlier
          ? this.spans({ ...whole, day: this.#today - 1 }).sort((a, b) => b.fromMs - a.fromMs)
          : [{ fromMs }];
        return { fromMs: start?.fromMs ?? fromMs, toMs: Infinity };
      }
      if (relation === 'after') {
        // "After 11 last night" runs to the morning, and "after 11 this morning" runs on past noon.
        const endMs = around?.part && around.part.to > 24 ? outer.toMs : calendar.at(calendar.day(toMs) + 1);
        return { fromMs: toMs, toMs: around && !around.days ? endMs : outer.toMs };
      }
      const endMs = isMidnight ? calendar.at(calendar.day(fromMs) + 1) : isDay && relation !== 'before' ? toMs : fromMs;
      const isLate = (around?.part?.from ?? 0) >= 12 && outer.fromMs < endMs;
      return {
        fromMs: around && !around.days && !isLate ? calendar.at(calendar.day(endMs - 1)) : outer.fromMs,
        toMs: endMs,
      };
    });
  }
}

/** A period may be open at either end. */
export function periodOf(phrases: readonly TimePhrase[], now: Now): Period | 'now' | undefined {
  const timed = phrases.filter(({ point }) => !point.now);
  if (phrases.some(({ relation, point }) => point.now && relation === 'during')) {
    if (timed.length === 0) return 'now';
    throw new Declined('unclear', TWO_PERIODS);
  }
  if (timed.length === 0) return undefined;
  const resolver = new Resolver(now);
  const isFrame = ({ relation }: TimePhrase): boolean => relation === 'during' || relation === 'around';
  const [first, ...others] = timed.filter(isFrame).map(({ point }) => point);
  const frame = others.reduce<Point | undefined>((all, point) => all && joined(all, point), first ?? {});
  const bounds = timed.filter((phrase) => !isFrame(phrase));
  if (!frame || bounds.length > 2 || (bounds.length > 0 && (frame.clock || frame.atMs)))
    throw new Declined('unclear', TWO_PERIODS);

  const [bound, second] = bounds;
  if (bound?.end && !second) return resolver.between(bound.point, bound.end, frame);
  if (bound && second) {
    const isStart = ({ relation }: TimePhrase): boolean => relation === 'since' || relation === 'after';
    if (bound.end || second.end || isStart(bound) === isStart(second)) throw new Declined('unclear', TWO_PERIODS);
    return isStart(bound)
      ? resolver.between(bound.point, second.point, frame)
      : resolver.between(second.point, bound.point, frame);
  }
  const isPoint = !bound && (frame.clock !== undefined || frame.atMs !== undefined);
  const slackMs = isPoint
    ? (frame.slackMs ?? (timed.some(({ relation }) => relation === 'around') ? AROUND_MS : 0))
    : 0;
  const spans = bound ? resolver.bounded(bound, frame) : resolver.spans(frame);
  const [span, other] = spans.map(({ fromMs, toMs }) => ({ fromMs: fromMs - slackMs, toMs: toMs + slackMs }));
  const minutes = (bound?.point ?? frame).clock?.minutes ?? 0;
  const isOpen = minutes >= 7 * 60 && bound?.relation !== 'before' && bound?.relation !== 'by';
  const otherReading = span && other && (isOpen || isRepeatOf(span, other)) ? other : undefined;
  return { ...(span as Span), instant: isPoint && slackMs === 0, otherReading };
}
