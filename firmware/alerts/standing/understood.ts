// Says a rule back in the station's own words.
import { crossesDoor, scopeOf } from '../../answers/evidence/scope.ts';
import { isAbout, type Search, WALKING_LABELS } from '../../answers/query.ts';
import { counted, durationOf, listOf, pluralOf, sentence, timesOf } from '../../answers/sentences/grammar.ts';
import { whereOf } from '../../answers/sentences/sightings.ts';
import { soughtOf } from '../../answers/sentences/subjects.ts';
import { TimeWords, WEEKDAYS } from '../../answers/sentences/times.ts';
import { DAY_MINUTES, MINUTE_MS } from '../../answers/times/calendar.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Condition, Rule, Schedule } from './rule.ts';

type Verbs = Record<Search['event'], string>;
const WALKING: Verbs = {
  present: '',
  start: 'arrive',
  end: 'leave view',
  in: 'come in',
  out: 'go out',
  away: 'stay out',
};
const PLACED: Partial<Verbs> = { start: 'appear', end: 'disappear' };
const SHOWING: Partial<Verbs> = { start: 'begin', end: 'end' };

/** What follows the subject in "I see someone …": "go out by the back door". */
export function doingOf(asked: Search, view: HistoryView): string {
  const scope = scopeOf(asked, view);
  const { search } = scope;
  const verbs = { ...WALKING, ...(isAbout(search, 'scene') ? SHOWING : isAbout(search, 'thing') && PLACED) };
  const anywhere =
    search.place === 'anywhere' && !isAbout(search, 'scene') && (crossesDoor(search) ? 'by any door' : 'on any camera');
  const isMany = Array.isArray(search.place) && scope.cameras.length > 3;
  const many =
    isMany &&
    `on ${listOf(
      scope.cameras.map(({ name }) => name),
      'or',
    )}`;
  return [verbs[search.event], anywhere, many, whereOf({ search, scope, view })].filter(Boolean).join(' ');
}

export function severalOf({ subjects }: Search): string {
  return listOf(
    subjects.map(({ name, noun }) => name ?? (noun === 'activity' ? 'people, pets or vehicles' : pluralOf(noun))),
    'or',
  );
}

const clockOf = (minutes: number): string =>
  new TimeWords('UTC', 0).clock(((minutes + DAY_MINUTES) % DAY_MINUTES) * MINUTE_MS);

function daysOf(days: number[]): string {
  const names = { '0,1,2,3,4': 'weekdays', '5,6': 'weekends' }[days.join()];
  return `on ${names ?? listOf(days.map((day) => `${WEEKDAYS[day]}s`))}`;
}

function whenOf({ kind }: Condition, { hours, days, fromMs, untilMs, zone }: Schedule, view: HistoryView): string {
  const times = new TimeWords(zone ?? view.station.timezone, view.asOfMs);
  const inZone = zone && `(${zone} time)`;
  const isDeadline = kind === 'missed' || kind === 'still';
  const [from, to] = hours ? [hours.from, hours.to].map(clockOf) : [fromMs, untilMs].map((ms) => ms && times.time(ms));
  const span = kind === 'still' ? `at ${to}` : `between ${from ?? 'now'} and ${to}`;
  if (isDeadline && !hours) return [span, inZone].filter(Boolean).join(' ');
  const daily = hours && (hours.to - hours.from === DAY_MINUTES && kind !== 'still' ? 'for the whole day' : span);
  const starts = fromMs !== undefined && fromMs > view.asOfMs && `from ${times.time(fromMs)}`;
  const bounds = [starts, untilMs !== undefined && `until ${times.time(untilMs)}`].filter(Boolean).join(' ');
  const on = days ? daysOf(days) : isDeadline && 'on any day';
  return [daily, on, bounds && `, ${bounds}`, inZone].filter(Boolean).join(' ');
}

function whatOf(condition: Condition, { hours }: Schedule, view: HistoryView): string {
  const { search } = condition;
  const [some, any] = [false, true].map((negated) => soughtOf(search, { any: negated }));
  const doing = doingOf(search, view);
  const length = search.longerThanMs !== undefined ? ` for more than ${durationOf(search.longerThanMs)}` : '';
  switch (condition.kind) {
    case 'happens':
      return `I see ${some} ${[search, ...condition.or].map((each) => doingOf(each, view)).join(', or ')}`;
    case 'lasts':
      return `I see ${some} ${doing}${length}`;
    case 'crowd':
      return `I see more than ${condition.moreThan} ${severalOf(search)} at once ${doing}${length}`;
    case 'tally': {
      const within = condition.withinMs ? `within ${durationOf(condition.withinMs)}` : hours ? 'in all' : 'in one day';
      return `I see ${some} ${doing} more than ${timesOf(condition.moreThan)} ${within}`;
    }
    case 'missed':
      return `I do not see ${any} ${doing}${condition.atLeast > 1 ? ` at least ${counted(condition.atLeast, 'time')}` : ''}`;
    case 'still':
      if (search.event === 'away') return `I have seen ${some} go out and not come back`;
      return condition.absent ? `I do not see ${any} ${doing}` : `I still see ${some} ${doing}`;
    case 'silence': {
      const moving = condition.movement && isAbout(search, ...WALKING_LABELS) ? 'come or go ' : '';
      return `I do not see ${any} ${moving}${doing} for ${durationOf(condition.forMs)}`;
    }
    case 'picture':
      return `a language model, shown ${some} ${doing}, finds that “${condition.statement}”`;
  }
}

/** "Each time I see a dog go out by any door between 10:00 PM and 6:00 AM." Throws `Declined` if no camera can tell. */
export function understoodOf({ condition, schedule, once }: Rule, view: HistoryView): string {
  const isSingle = !schedule.hours && (condition.kind === 'missed' || condition.kind === 'still');
  const often = isSingle ? 'if' : once ? 'once, the next time' : 'each time';
  return sentence(often, whatOf(condition, schedule, view), whenOf(condition, schedule, view));
}
