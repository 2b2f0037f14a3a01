// Says a rule back in the station's own words.
import { crossesDoor, scopeOf } from '../../answers/evidence/scope.ts';
import { isAbout, type Search } from '../../answers/query.ts';
import { counted, durationOf, listOf, pluralOf, sentence, timesOf } from '../../answers/sentences/grammar.ts';
import { whereOf } from '../../answers/sentences/sightings.ts';
import { soughtOf } from '../../answers/sentences/subjects.ts';
import { TimeWords, WEEKDAYS } from '../../answers/sentences/times.ts';
import { DAY_MINUTES, DAY_MS, HOUR_MS, MINUTE_MS } from '../../answers/times/calendar.ts';
import type { HistoryView } from '../../history/view.ts';
import { type Condition, isDeadline, type Rule, type Schedule } from './rule.ts';

type Verbs = Record<Search['event'], string>;
const WALKING: Verbs = {
  present: '',
  start: 'arrive',
  end: 'leave view',
  in: 'come in',
  out: 'go out',
  away: 'go out',
};
const PLACED: Partial<Verbs> = { start: 'appear', end: 'disappear' };
const SHOWING: Partial<Verbs> = { start: 'begin', end: 'end' };

const spaced = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** As it was asked for, without rounding. */
function lengthOf(ms: number): string {
  if (ms % MINUTE_MS !== 0) return counted(Math.round(ms / 1000), 'second');
  return ms > DAY_MS && ms % HOUR_MS !== 0 ? counted(ms / MINUTE_MS, 'minute') : durationOf(ms);
}

/** What follows the subject in "I see someone …": "go out by the back door". */
export function doingOf(asked: Search, view: HistoryView): string {
  const scope = scopeOf(asked, view);
  const { search } = scope;
  const verbs = { ...WALKING, ...(isAbout(search, 'scene') ? SHOWING : isAbout(search, 'thing') && PLACED) };
  const anywhere =
    search.place === 'anywhere' && !isAbout(search, 'scene') && (crossesDoor(search) ? 'by any door' : 'on any camera');
  const names = scope.cameras.map(({ name }) => name);
  const where = whereOf({ search, scope, view }) || (Array.isArray(search.place) && `on ${listOf(names, 'or')}`);
  const words = spaced(verbs[search.event], anywhere, where);
  if (search.event !== 'end' || isAbout(search, 'scene')) return words;
  return words
    .replace(/^leave view (in|on|at) the (?!.* camera)/, 'leave the ')
    .replace(/^disappear (in|on|at) the /, 'disappear from the ');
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
  const plurals = (some: number[]): string => listOf(some.map((day) => `${WEEKDAYS[day]}s`));
  const others = [...WEEKDAYS.keys()].filter((day) => !days.includes(day));
  const usual = { '0,1,2,3,4': 'weekdays', '5,6': 'weekends' }[days.join()];
  return `on ${usual ?? (others.length < 3 ? `any day but ${plurals(others)}` : plurals(days))}`;
}

/** Midnight belongs to the day that it starts or ends. */
function boundOf(atMs: number, side: 'start' | 'end', times: TimeWords): string {
  const { calendar } = times;
  const day = calendar.day(atMs);
  return calendar.at(day) === atMs ? `the ${side} of ${times.day(side === 'end' ? day - 1 : day)}` : times.time(atMs);
}

function whenOf({ kind }: Condition, { hours, days, fromMs, untilMs, zone }: Schedule, view: HistoryView): string {
  const times = new TimeWords(zone ?? view.station.timezone, view.asOfMs);
  const inZone = zone && `(${zone} time)`;
  const { calendar } = times;
  const isOneDay = fromMs !== undefined && untilMs !== undefined && calendar.day(fromMs - 1) === calendar.day(untilMs);
  const start = fromMs !== undefined && (isOneDay ? times.clock(fromMs) : boundOf(fromMs, 'start', times));
  const end = untilMs !== undefined && boundOf(untilMs, 'end', times);
  const [from, to] = hours ? [hours.from, hours.to].map(clockOf) : [start || 'now', end];
  const span = kind === 'still' ? `at ${to}` : `between ${from} and ${to}`;
  if (!hours && isDeadline(kind)) return spaced(span, inZone);
  const daily =
    hours && (hours.to - hours.from === DAY_MINUTES && kind !== 'still' ? kind === 'missed' && 'all day' : span);
  const bounds = spaced((fromMs ?? 0) > view.asOfMs && `from ${start}`, end && `until ${end}`);
  return spaced(daily, days && daysOf(days), bounds && `, ${bounds}`, inZone);
}

function whatOf(condition: Condition, { hours }: Schedule, view: HistoryView): string {
  const { search } = condition;
  const [some, any] = [false, true].map((negated) => soughtOf(search, { any: negated }));
  const doing = doingOf(search, view);
  const length = search.longerThanMs !== undefined && `for more than ${lengthOf(search.longerThanMs)}`;
  const stillOut = search.event === 'away' && 'and not come back';
  switch (condition.kind) {
    case 'happens':
      return spaced('I see', some, [search, ...condition.or].map((each) => doingOf(each, view)).join(', or '));
    case 'lasts':
      return spaced('I see', some, doing, stillOut, length);
    case 'crowd':
      return spaced(`I see ${condition.moreThan + 1} or more`, severalOf(search), 'at once', doing, length);
    case 'tally': {
      const within = condition.withinMs ? `within ${lengthOf(condition.withinMs)}` : hours ? 'in all' : 'in one day';
      if (condition.moreThan === 0) return spaced('I see', some, doing, 'for the first time that day');
      return spaced('I see', some, doing, 'more than', timesOf(condition.moreThan), within);
    }
    case 'missed':
      if (condition.atLeast > 1) return spaced('I see', some, doing, `fewer than ${condition.atLeast} times`);
      return spaced('I do not see', any, condition.movement && 'come or go', doing);
    case 'still':
      if (stillOut) return spaced(some, 'has gone out', doing.replace('go out ', ''), 'and is not back');
      return condition.absent ? spaced('I do not see', any, doing) : spaced('I still see', some, doing);
    case 'silence':
      return spaced('I do not see', any, condition.movement && 'come or go', doing, `for ${lengthOf(condition.forMs)}`);
    case 'picture':
      return `a language model, shown ${spaced(some, doing)}, finds “${condition.statement}” in the picture`;
  }
}

/** "Each time I see a dog go out by any door between 10:00 PM and 6:00 AM." Throws `Declined` if no camera can tell. */
export function understoodOf({ condition, schedule, once, restMs }: Rule, view: HistoryView): string {
  const daily = schedule.hours ? (once ? 'once, on the next day that' : 'each day that') : 'if';
  const often = isDeadline(condition.kind) ? daily : once ? 'once, the next time' : 'each time';
  return sentence(
    often,
    whatOf(condition, schedule, view),
    whenOf(condition, schedule, view),
    restMs !== undefined && `, at most once every ${lengthOf(restMs).replace(/^1 (?=\w+$)/, '')}`,
  );
}
