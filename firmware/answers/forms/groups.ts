// Counts by hour, day or camera: breakdowns, the busiest and quietest, and comparisons.
import type { Answer } from '../../protocol/answer.ts';
import { formatTime } from '../../protocol/fields.ts';
import type { Span } from '../../protocol/history.ts';
import { cutTo, lengthOf, unionOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import { type Sight, wholeHistory } from '../evidence/sight.ts';
import { Declined, type Grouping, isAbout } from '../query.ts';
import { counted, listOf, numberOf, sentence } from '../sentences/grammar.ts';
import { nothingFound, whenOf } from '../sentences/sightings.ts';
import { DAY_MS, HOUR_MS } from '../times/calendar.ts';
import { count, countPhrase } from './occurrences.ts';

/** A month by the hour. */
const MOST_GROUPS = 750;
const SPELLED_OUT = 31;

export interface Group extends Span {
  name: string;
  count: number;
  /** No gap touches it. */
  complete: boolean;
  camera?: string;
}

export const published = (groups: Group[]): Answer['groups'] =>
  groups.map(({ name, count, complete, fromMs, toMs }) => ({
    name,
    from: formatTime(fromMs),
    to: formatTime(toMs),
    count,
    complete,
  }));

export function groupsOf(inquiry: Inquiry, grouping: Grouping, sight: Sight): Group[] {
  const { times, span, scope, view } = inquiry;
  if (grouping === 'camera') {
    const tallies = Map.groupBy(inquiry.evidence.tallies(span), ({ camera }) => camera);
    return sight.cameras.map(({ id, name }) => ({
      ...{ ...span, name, camera: id },
      count: (tallies.get(id) ?? []).reduce((sum, tally) => sum + tally.count, 0),
      complete: !sight.gaps.some(({ camera }) => camera.id === id),
    }));
  }
  const fits = ({ fromMs, toMs }: Span): boolean =>
    toMs - fromMs <= MOST_GROUPS * (grouping === 'hour' ? HOUR_MS : DAY_MS);
  const divided = fits(span) ? span : cutTo(span, wholeHistory(scope, view));
  if (!fits(divided)) {
    throw new Declined(
      'unclear',
      `I count by the ${grouping} for at most ${MOST_GROUPS} ${grouping}s at a time. Ask about a shorter period.`,
    );
  }
  const tallies = inquiry.evidence.tallies(span).sort((a, b) => b.atMs - a.atMs);
  const brief = inquiry.briefTimes;
  const gaps = unionOf(sight.gaps, span).reverse();
  return [...times.calendar.divide(divided, grouping)].map((part) => {
    let total = 0;
    while (tallies.length > 0 && ((tallies.at(-1)?.atMs ?? 0) < part.toMs || part.toMs === divided.toMs))
      total += tallies.pop()?.count ?? 0;
    while ((gaps.at(-1)?.toMs ?? Infinity) <= part.fromMs) gaps.pop();
    const name =
      grouping === 'day' ? times.day(times.calendar.day(part.fromMs)) : brief.range(part).replace(/^from /, '');
    return { ...part, name, count: total, complete: (gaps.at(-1)?.fromMs ?? Infinity) >= part.toMs };
  });
}

const figureOf = ({ count, complete }: Group): string =>
  complete ? numberOf(count) : count > 0 ? `at least ${numberOf(count)}` : 'none seen, with gaps';

/** Adds a breakdown to a count or a list. */
export function withGroups(inquiry: Inquiry, finding: Finding, grouping: Grouping): Finding {
  const groups = groupsOf(inquiry, grouping, finding.sight);
  const told = grouping === 'hour' ? groups.filter((group) => group.count > 0) : groups;
  const figures = told.slice(-SPELLED_OUT).map((group) => `${group.name}: ${figureOf(group)}`);
  const line = [`By ${grouping}${told.length > SPELLED_OUT ? ` (the latest ${SPELLED_OUT})` : ''}:`, ...figures].join(
    '\n- ',
  );
  return {
    ...finding,
    groups: published(groups),
    lines: finding.verdict === 'seen' ? [...finding.lines, line] : finding.lines,
  };
}

export function unitOf({ search }: Inquiry): string {
  return isAbout(search, 'fall')
    ? 'possible fall'
    : search.event === 'in'
      ? 'entry'
      : search.event === 'out'
        ? 'exit'
        : 'sighting';
}

/** The forms `busiest` and `quietest`. */
export function peak(asked: Inquiry): Finding {
  const { form, groupBy = 'hour', period } = asked.query;
  const recent = { fromMs: asked.view.asOfMs - 30 * DAY_MS, toMs: asked.view.asOfMs };
  const inquiry = period === 'always' ? asked.with({ period: cutTo(asked.span, recent) }) : asked;
  const sight = inquiry.sight();
  const groups = groupsOf(inquiry, groupBy, sight);
  if (groups.every((group) => group.count === 0)) return nothingFound(inquiry, sight);
  const rivals = form === 'busiest' ? groups : comparable(inquiry, groups, groupBy);
  const best = (form === 'busiest' ? Math.max : Math.min)(...rivals.map((group) => group.count));
  const [winner, ...ties] = rivals.filter((group) => group.count === best);
  if (!winner)
    return { verdict: 'unknown', lines: [`I cannot tell, because I saw no ${groupBy} from start to end.`], sight };
  const unit = groupBy === 'camera' ? 'place' : groupBy;
  const figure = `${winner.complete ? '' : 'at least '}${counted(best, unitOf(inquiry))}`;
  const lines = [
    sentence(
      `the ${form} ${unit}`,
      sight.gaps.length > 0 && 'that I saw',
      whenOf(inquiry),
      `was ${winner.name}, with ${figure}`,
    ),
  ];
  if (ties.length > 0)
    lines.push(
      sentence(ties.length > 3 ? `${ties.length} others` : listOf(ties.map(({ name }) => name)), 'had the same number'),
    );
  if (form === 'quietest' && groupBy === 'hour')
    lines.push('I left out the hours before each day’s first activity and after its last.');
  if (sight.blind) lines.unshift('I cannot be sure, because I could not see for most of that time.');
  return {
    verdict: sight.blind ? 'unknown' : 'seen',
    lines,
    sight,
    count: best,
    atMs: winner.camera ? undefined : winner.fromMs,
    camera: winner.camera,
    groups: published(groups),
  };
}

/** A gap, an unfinished day or the middle of the night would win as the quietest, and say nothing. */
export function comparable({ times: { calendar } }: Inquiry, groups: Group[], grouping: Grouping): Group[] {
  if (grouping === 'camera') return groups.filter(({ complete }) => complete);
  const days = [...Map.groupBy(groups, ({ fromMs }) => calendar.day(fromMs))];
  const candidates = days.flatMap(([day, parts]) => {
    if (grouping === 'day') return parts.filter((part) => lengthOf(part) === lengthOf(calendar.days(day)));
    const active = ({ count }: Group): boolean => count > 0;
    return parts
      .slice(Math.max(0, parts.findIndex(active)), parts.findLastIndex(active) + 1)
      .filter((part) => lengthOf(part) === HOUR_MS);
  });
  return candidates.filter(({ complete }) => complete);
}

export function compare(inquiry: Inquiry): Finding {
  const { against } = inquiry.query;
  if (!against)
    throw new Declined('unclear', 'Compare it with when? For example: “Were we busier today than yesterday?”');
  const other = inquiry.with({ period: against });
  const [a, b] = [inquiry, other].map((side) => {
    const sight = side.sight();
    return {
      ...side.span,
      side,
      sight,
      name: whenOf(side),
      count: side.evidence.count(side.span),
      complete: sight.gaps.length === 0,
    };
  }) as [Side, Side];
  const blind = a.sight.blind || b.sight.blind;
  const [more, fewer] = a.count >= b.count ? [a, b] : [b, a];
  const unit = unitOf(inquiry);
  const lead = blind
    ? `I cannot compare them, because I could not see for most of the time ${listOf([a, b].filter(({ sight }) => sight.blind).map(({ name }) => name))}`
    : a.count === b.count
      ? `I counted the same number ${a.name} as ${b.name}`
      : `I counted ${counted(more.count - fewer.count, `more ${unit}`)} ${more.name} than ${fewer.name}`;
  const figures = [a, b]
    .filter(({ count, sight }) => count > 0 || !sight.blind)
    .map(({ side, count, complete }) =>
      count > 0 ? sentence(countPhrase(side, count, !complete)) : sentence('I saw none', whenOf(side)),
    );
  const lines = [sentence(lead), ...figures];
  if (!blind && !fewer.complete) lines.push('The gaps could change that.');
  const [running, done] = a.toMs === inquiry.view.asOfMs ? [a, b] : [b, a];
  if (!blind && running.toMs === inquiry.view.asOfMs && lengthOf(running) < lengthOf(done)) {
    const soFar = inquiry.evidence.count({ fromMs: done.fromMs, toMs: done.fromMs + lengthOf(running) });
    lines.push(
      sentence(`the later period is not over: by the same point ${done.name} I had counted ${numberOf(soFar)}`),
    );
  }
  const span = { fromMs: Math.min(a.fromMs, b.fromMs), toMs: Math.max(a.toMs, b.toMs) };
  const sight = { span, parts: [a, b], blind, cameras: a.sight.cameras, gaps: [...a.sight.gaps, ...b.sight.gaps] };
  const verdict = blind ? 'unknown' : more.count > 0 ? 'seen' : 'not_seen';
  const moments = count(inquiry).moments;
  return { verdict, lines, sight, count: blind ? undefined : a.count, groups: published([a, b]), moments };
}

type Side = Group & { side: Inquiry; sight: Sight };
