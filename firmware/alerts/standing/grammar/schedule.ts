// Sorts a request's time phrases into hours of the day, a start, an end and a deadline.
import { Declined } from '../../../answers/query.ts';
import { DAY_MINUTES } from '../../../answers/times/calendar.ts';
import { clockRange, readingsOf } from '../../../answers/times/period.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import type { Clock, Now, Point } from '../../../answers/times/points.ts';
import type { Part } from '../../../answers/times/vocabulary.ts';
import type { Schedule } from '../rule.ts';
import type { Recurrence } from './recurrence.ts';

const HOUR = 60;
const MORNING = 6 * HOUR;
const EVENING = 17 * HOUR;
/** "By 10" counts from here, so that a glass of water in the night is not taken for getting up. */
const DAY_BEGINS = 5 * HOUR;
const SHORTEST_WAIT = 3 * HOUR;
const AROUND = HOUR / 2;
const TWO_TIMES = 'I could not fit those times together. Give one range of hours, and one end.';

export interface Sense extends Recurrence {
  /** The request is about something that fails to happen. */
  negated: boolean;
  /** It is about coming home or shutting up, so a bare hour is in the evening. */
  evening: boolean;
  /** Nothing in it says whether a bare hour is in the morning or the evening. */
  eitherHalf?: boolean;
  /** It is about a length of time, so no day's end is a deadline. */
  hasLength?: boolean;
}

export interface Timing {
  schedule: Schedule;
  /** The hours end at a time that was named: "by 10", or "at 10". */
  deadline?: 'by' | 'at';
}

class Times {
  readonly #now: Now;
  readonly #sense: Sense;
  readonly #today: number;
  /** The days to which the request is confined. */
  #frame: { day: number; days: number } | undefined;
  #part: Part | undefined;
  #from: Clock | undefined;
  #to: Clock | undefined;
  #deadline: Timing['deadline'];
  #fromMs: number | undefined;
  #untilMs: number | undefined;

  constructor(now: Now, sense: Sense) {
    this.#now = now;
    this.#sense = sense;
    this.#today = now.calendar.day(now.nowMs);
  }

  /** When a point next begins, or ends. */
  #next({ atMs, day, days = 1, part, clock }: Point, side: 'from' | 'to'): number {
    if (atMs !== undefined) return atMs;
    const { calendar, nowMs } = this.#now;
    const whole = side === 'from' ? 0 : days * DAY_MINUTES;
    const edge = part && (side === 'to' && day === undefined && part.to === 12 ? MORNING + HOUR : part[side] * HOUR);
    const minutes = clock ? readingsOf(clock, part).map((each) => each || DAY_MINUTES) : [edge ?? whole];
    const onDays = day === undefined ? [this.#today, this.#today + 1] : [day];
    const times = onDays.flatMap((each) => minutes.map((minute) => calendar.at(each, minute)));
    const ahead = times.filter((time) => time > nowMs);
    return (day === undefined ? Math.min(...ahead) : (ahead[0] ?? times[0])) as number;
  }

  #set<Value>(known: Value | undefined, value: Value | undefined): Value | undefined {
    if (known === undefined || value === undefined) return value ?? known;
    throw new Declined('unclear', TWO_TIMES);
  }

  #start(point: Point, side: 'from' | 'to' = 'from'): void {
    this.#fromMs = this.#set(this.#fromMs, this.#next(point, side));
  }

  #end(point: Point, side: 'from' | 'to' = 'to'): void {
    this.#untilMs = this.#set(this.#untilMs, this.#next(point, side));
  }

  /** Notes a point's day and part of the day, and returns its clock time. */
  #within({ day, days = 1, part, clock }: Point): Clock | undefined {
    if (day !== undefined && this.#frame?.day !== day) this.#frame = this.#set(this.#frame, { day, days });
    const isNightAgain = (part?.to ?? 0) > 24 && (this.#part?.to ?? 0) > 24;
    if (!isNightAgain) this.#part = this.#set(this.#part, part);
    return clock;
  }

  #between(point: Point, end: Point): void {
    const isOneDay = point.day === undefined || end.day === undefined || point.day === end.day;
    if (!point.clock || !end.clock || !isOneDay) {
      if (point.clock && end.part && end.day === undefined) this.#between(point, { clock: edgeOf(end.part) });
      else {
        this.#start(point);
        this.#end(end);
      }
      return;
    }
    const inPart = ({ clock, part }: Point): Clock | undefined =>
      clock && part ? { minutes: (readingsOf(clock, part)[0] ?? 0) % DAY_MINUTES, sure: true } : clock;
    const endsNextDay =
      point.day === undefined &&
      end.day !== undefined &&
      (clockRange(point.clock, inPart(end) ?? end.clock)[0]?.[1] ?? 0) > DAY_MINUTES;
    const isShared = !point.part && !point.clock.sure && (end.part?.to ?? 0) > 12;
    this.#within({
      day: point.day ?? (endsNextDay && end.day !== this.#today ? (end.day ?? 0) - 1 : end.day),
      part: isShared ? end.part : point.part,
    });
    this.#from = this.#set(this.#from, point.clock);
    this.#to = this.#set(this.#to, isShared ? end.clock : inPart(end));
  }

  add({ relation, point, end }: TimePhrase, hasStart: boolean): void {
    const isDaily = point.clock !== undefined && point.day === undefined;
    if (end) this.#between(point, end);
    else if (relation === 'since' || relation === 'after') {
      if (point.clock && (relation === 'after' || isDaily)) this.#from = this.#set(this.#from, this.#within(point));
      else if (point.part && point.day === undefined) this.#from = this.#set(this.#from, edgeOf(point.part));
      else this.#start(point, relation === 'after' ? 'to' : 'from');
    } else if (relation === 'until' && !(isDaily && (hasStart || this.#sense.recurs))) this.#end(point);
    else if (relation === 'during' || relation === 'around') {
      if (point.now) return;
      if (point.clock && relation === 'around') {
        const [from, to] = [-AROUND, AROUND].map((shift) => shifted(point, shift)) as [Point, Point];
        this.#between(from, to);
      } else if (point.clock || point.atMs !== undefined) this.#due(point, 'at');
      else this.#within(point);
    } else if (relation === 'until') this.#to = this.#set(this.#to, this.#within(point));
    else this.#due(point, 'by', relation === 'before' ? 'from' : 'to');
  }

  #due(point: Point, deadline: 'by' | 'at', side: 'from' | 'to' = 'to'): void {
    this.#deadline = this.#set(this.#deadline, deadline);
    const { day, part } = point;
    if (point.clock) this.#to = this.#set(this.#to, this.#within(point));
    else if (!part) this.#end(point, side);
    else {
      // "By lunchtime" and "by the evening" mean their start, but "by morning" does not mean 5 AM.
      const minutes = part.from < 9 ? 9 * HOUR : part.from * HOUR;
      this.#to = this.#set(this.#to, this.#within({ day, clock: { minutes, sure: true } }));
    }
  }

  /** "Between 11 and 5" is as likely to be the night as the day, and a car may still be there at either 9. */
  #hasTwoReadings(): boolean {
    const [from, to] = [this.#from, this.#to];
    const { negated, eitherHalf, days, inverted } = this.#sense;
    if (from?.sure || to?.sure) return false;
    const [start, end] = [from, to].map((clock) => clock && (clock.minutes / HOUR) % 12);
    if (start === undefined) return eitherHalf === true && (end ?? 0) >= 5 && this.#frame?.day !== this.#today;
    if (eitherHalf && end === undefined) return true;
    if (negated || days || inverted || this.#frame) return false;
    return end === undefined ? start >= 1 && start < 3 : (start >= 10 || start < 4) && end >= 1 && end < 9;
  }

  #hours(): Schedule['hours'] {
    const [from, to, part] = [this.#from, this.#to, this.#part];
    if (!part && this.#hasTwoReadings()) throw new Declined('unclear', 'Is that AM or PM? Add which to each time.');
    if (from && to) {
      const [[start, end]] = clockRange(from, to, part) as [[number, number]];
      return { from: start, to: end };
    }
    if (from) {
      // Nobody asks to hear of what happens after 9 in the morning without saying so.
      const start = part ? (readingsOf(from, part)[0] ?? 0) : Math.max(...readingsOf(from));
      const isNight = start >= EVENING || start < MORNING;
      const end = isNight ? MORNING + (start < MORNING ? 0 : DAY_MINUTES) : DAY_MINUTES;
      return !from.sure && from.minutes === 0 && !part ? { from: 0, to: MORNING } : { from: start, to: end };
    }
    return to ? this.#hoursUntil(to) : part && { from: part.from * HOUR, to: part.to * HOUR };
  }

  #hoursUntil(to: Clock): Schedule['hours'] {
    const { calendar, nowMs } = this.#now;
    const { negated, evening } = this.#sense;
    const part = this.#part;
    const readings = readingsOf(to, part);
    if (evening && to.minutes > 0) readings.sort((a, b) => b - a);
    else if (!negated && this.#deadline === 'by' && to.minutes >= DAY_BEGINS) readings.sort((a, b) => a - b);
    const isToday = this.#frame?.day === this.#today;
    const [minutes = 0] = [
      ...readings.filter((each) => !isToday || calendar.at(this.#today, each) > nowMs),
      ...readings,
    ];
    if (!negated)
      return { from: part && part.to > 12 ? Math.min(part.from * HOUR, minutes - 1) : 0, to: minutes || DAY_MINUTES };
    const end = minutes < SHORTEST_WAIT && (minutes === 0 || !this.#frame) ? minutes + DAY_MINUTES : minutes;
    const isLate = evening && end >= 15 * HOUR;
    const start = part && part.from * HOUR < end ? part.from * HOUR : isLate ? 12 * HOUR : DAY_BEGINS;
    return { from: Math.min(start, end - (part ? 1 : SHORTEST_WAIT)), to: end };
  }

  timing(): Timing {
    const { calendar, nowMs } = this.#now;
    const { days, recurs, inverted, negated } = this.#sense;
    const frame = this.#frame;
    let hours = this.#hours();
    if (inverted) {
      // "On weekdays outside 9 to 5" would leave out Monday's small hours, and take in Saturday's.
      if (!hours || days || frame?.days === 1)
        throw new Declined('unclear', 'Give the hours to watch, rather than those to leave out.');
      const shift = hours.to >= DAY_MINUTES ? DAY_MINUTES : 0;
      hours = { from: hours.to - shift, to: hours.from + DAY_MINUTES - shift };
    }
    if (frame) {
      this.#fromMs ??= calendar.at(frame.day, hours?.from ?? 0);
      this.#untilMs ??= calendar.at(frame.day + frame.days - 1, hours?.to ?? DAY_MINUTES);
      if (frame.days === 1 && !days && this.#untilMs === calendar.at(frame.day, hours?.to ?? DAY_MINUTES))
        hours = undefined;
    }
    if (negated && recurs && !hours && !this.#sense.hasLength) hours = { from: 0, to: DAY_MINUTES };
    const [fromMs, untilMs] = [this.#fromMs, this.#untilMs];
    if (untilMs !== undefined && untilMs <= Math.max(nowMs, fromMs ?? 0)) {
      throw new Declined('unclear', 'That time has already passed. A standing request can only look ahead.');
    }
    return { schedule: { hours, days, fromMs, untilMs }, deadline: this.#deadline };
  }
}

function shifted({ day, clock, part }: Point, byMinutes: number): Point {
  const [minutes = 0] = clock ? readingsOf(clock, part) : [];
  return { day, clock: { minutes: (minutes + byMinutes + DAY_MINUTES) % DAY_MINUTES, sure: true } };
}

function edgeOf({ from, to }: Part): Clock {
  return { minutes: to <= 12 ? MORNING : (to * HOUR) % DAY_MINUTES || from * HOUR, sure: true };
}

export function timingOf(phrases: readonly TimePhrase[], now: Now, sense: Sense): Timing {
  const times = new Times(now, sense);
  const hasStart = phrases.some(({ relation, point }) => /since|after/.test(relation) && point.clock);
  for (const phrase of phrases) times.add(phrase, hasStart);
  return times.timing();
}
