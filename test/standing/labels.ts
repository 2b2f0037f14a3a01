// A rule in a few words, to compare with the label of a wording in `wordings.txt`.
import { readRules } from '../../firmware/alerts/standing/grammar/alternatives.ts';
import { searchesOf } from '../../firmware/alerts/standing/rule.ts';
import { Declined } from '../../firmware/answers/query.ts';
import { calendarOf } from '../../firmware/answers/times/calendar.ts';

const clock = (minutes) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;

/** Lengths are in minutes, `d2T6:00` is two days from today, and `w04` is Mondays and Fridays. */
function describe({ condition, schedule, once, restMs }, view) {
  const { search, moreThan, atLeast, forMs, withinMs, absent, movement } = condition;
  const { hours, days, fromMs, untilMs, zone } = schedule;
  const calendar = calendarOf(view.station.timezone);
  const time = (ms) => `d${calendar.day(ms) - calendar.day(view.asOfMs)}T${clock(calendar.minutes(ms))}`;
  const names = (ids) => ids.map((id) => view.camera(id).name);
  const lengthMs = search.longerThanMs ?? forMs ?? withinMs;
  const parts = [
    condition.kind,
    search.subjects.map(({ noun }) => noun).join('+'),
    searchesOf(condition)
      .map(({ event }) => event)
      .join('+'),
    `@${Array.isArray(search.place) ? names(search.place).join('+') : search.place}`,
    ...[...search.exceptSubjects.map(({ noun }) => noun), ...names(search.exceptCameras)].map((name) => `-${name}`),
    moreThan !== undefined && `>${moreThan}`,
    atLeast > 1 && `<${atLeast}`,
    lengthMs && `${Number((lengthMs / 60_000).toFixed(2))}m`,
    absent && 'absent',
    movement && 'movement',
    hours && `${clock(hours.from)}-${clock(hours.to)}`,
    days && `w${days.join('')}`,
    fromMs && `from:${time(fromMs)}`,
    untilMs && `until:${time(untilMs)}`,
    zone,
    once && 'once',
    restMs && `rest:${restMs / 60_000}m`,
  ];
  return parts.filter(Boolean).join(' ');
}

export function labelOf(text, view) {
  try {
    return readRules(text, view)
      .map((rule) => describe(rule, view))
      .join(' ; ');
  } catch (error) {
    if (error instanceof Declined) return 'decline';
    throw error;
  }
}
