// Too long, too many at once, and too often.
import { isAbout, WALKING_LABELS } from '../../answers/query.ts';
import { counted, durationOf, sentence } from '../../answers/sentences/grammar.ts';
import { deedOf, soughtOf } from '../../answers/sentences/subjects.ts';
import type { Moment } from '../../protocol/history.ts';
import { presenceOf } from './arrivals.ts';
import { type Case, scheduleOf } from './case.ts';
import type { Finding, Judgement } from './finding.ts';
import type { ConditionOf } from './rule.ts';
import { stayOf } from './stays.ts';
import { doingOf, severalOf } from './understood.ts';
import { dailyWindows, isWatchedAt } from './windows.ts';

/** A count that dips for less than this, as when one person hides another, is the same crowd. */
const SAME_CROWD_MS = 30_000;

export function overstayOf(trial: Case, moment: Moment, fromMs: number): Omit<Finding, 'key'> {
  const { view, times, nowMs, scope } = trial;
  const camera = view.camera(moment.camera);
  const isAway = scope.search.event === 'away';
  const { gaps } = trial.seeing({ fromMs, toMs: Math.max(nowMs, fromMs + 1) });
  const doubt =
    scope.search.subjects.some(({ name }) => name) && !moment.name && `I could not tell which ${moment.label} it was.`;
  const headline = isAway
    ? sentence(deedOf(moment, 'away', camera), times.at(fromMs), ', and I have seen no return', gaps && `, but ${gaps}`)
    : sentence(presenceOf({ ...moment, state: 'open' }, camera), `, since ${times.time(fromMs)}`);
  const detail = [
    `That is ${durationOf(nowMs - fromMs)}.`,
    !isAway && gaps.includes(camera.name) && 'The camera missed part of it.',
    doubt,
  ];
  const about = isAway ? undefined : { camera: moment.camera, moment: moment.id };
  return { atMs: nowMs, headline, detail: detail.filter(Boolean).join(' '), ...about };
}

/** People leave for good all the time, so only one who goes out during the hours is waited for, and also past them. */
function judgeWalk(trial: Case, longerThanMs: number): Judgement {
  const { request, calendar, nowMs } = trial;
  const out = trial.holding().filter(({ fromMs }) => isWatchedAt(scheduleOf(request), calendar, fromMs));
  const late = out.filter(({ fromMs }) => fromMs + longerThanMs <= nowMs);
  const waits = out.filter((each) => !late.includes(each)).map(({ fromMs }) => fromMs + longerThanMs);
  return {
    findings: late.map((each) => ({ ...overstayOf(trial, each, each.fromMs), key: each.id })),
    dueMs: Math.min(...waits),
  };
}

export function judgeLasts(trial: Case, { search }: ConditionOf<'lasts'>): Judgement {
  if (search.event === 'away' && isAbout(search, 'person')) return judgeWalk(trial, search.longerThanMs ?? 0);
  const { view, nowMs, request } = trial;
  const window = trial.window();
  if (!window || window.fromMs > nowMs) return { dueMs: window?.fromMs };
  const { hours, days } = request.rule.schedule;
  const findings: Finding[] = [];
  let dueMs = window.toMs;
  for (const moment of trial.holding()) {
    const { first } = search.event === 'away' ? { first: moment } : stayOf(moment, view);
    const overMs = first.fromMs + (search.longerThanMs ?? 0);
    // Without a length, whatever comes into view during the hours is told as it is observed.
    const isTold = search.longerThanMs === undefined && search.event === 'present' && first.fromMs >= window.fromMs;
    if (overMs > nowMs) dueMs = Math.min(dueMs, overMs);
    else if (!isTold) {
      const key = `${first.id}${hours || days ? `-${window.fromMs}` : ''}`;
      const arrival = isAbout({ subjects: search.subjects }, ...WALKING_LABELS)
        ? moment.camera + moment.label
        : undefined;
      findings.push({ ...overstayOf(trial, moment, first.fromMs), key, arrival });
    }
  }
  return { findings, dueMs };
}

/** Two cameras in one room see the same people, so each room counts once. */
function headcount({ view }: Case, moments: Moment[]): number {
  const rooms = Map.groupBy(moments, ({ camera }) => view.camera(camera).room || camera);
  const most = (inRoom: Moment[]): number =>
    Math.max(
      ...Map.groupBy(inRoom, ({ camera }) => camera)
        .values()
        .map(({ length }) => length),
    );
  return rooms.values().reduce((sum, inRoom) => sum + most(inRoom), 0);
}

/** The mark is `over <since>` for a crowd that is not yet told, `told`, or `under <since>` once that has thinned. */
export function judgeCrowd(trial: Case, { search, moreThan }: ConditionOf<'crowd'>): Judgement {
  const { nowMs, request, view } = trial;
  const window = trial.window();
  if (!window || window.fromMs > nowMs) return { dueMs: window?.fromMs, mark: '' };
  const moments = trial.holding();
  const count = headcount(trial, moments);
  const [state, since] = (request.mark ?? '').split(' ');
  if (count <= moreThan) {
    return { dueMs: window.toMs, mark: state === 'told' ? `under ${nowMs}` : state === 'under' ? undefined : '' };
  }
  if (state === 'told' || (state === 'under' && nowMs - Number(since) < SAME_CROWD_MS))
    return { dueMs: window.toMs, mark: 'told' };
  const sinceMs = state === 'over' ? Number(since) : nowMs;
  const overMs = sinceMs + (search.longerThanMs ?? 0);
  if (overMs > nowMs) return { dueMs: Math.min(overMs, window.toMs), mark: `over ${sinceMs}` };
  const headline = sentence(`I see ${count} ${severalOf(search)} at once`, doingOf(search, view));
  const { camera } = trial;
  const finding = { key: `${nowMs}`, atMs: nowMs, headline, camera, moment: camera && moments.at(-1)?.id };
  return { findings: [finding], dueMs: window.toMs, mark: 'told' };
}

export function judgeTally(trial: Case, { search, moreThan, withinMs }: ConditionOf<'tally'>): Judgement {
  const { nowMs, request, view, calendar, times } = trial;
  const window = trial.window();
  if (!window || window.fromMs > nowMs) return {};
  const day = dailyWindows(request.rule.schedule, calendar, nowMs).findLast(({ fromMs }) => fromMs <= nowMs);
  const dayFromMs = Math.max(day?.fromMs ?? 0, request.rule.schedule.fromMs ?? 0);
  // What one alert has counted is not counted again.
  const fromMs = withinMs ? Math.max(nowMs - withinMs, window.fromMs, (request.firedMs ?? 0) + 1) : dayFromMs;
  const key = `${withinMs ? nowMs : dayFromMs}`;
  const span = { fromMs, toMs: nowMs };
  const count = request.mark === key ? 0 : trial.evidence().count(span);
  if (count <= moreThan) return {};
  const total = `${trial.seeing(span).gaps ? 'at least ' : ''}${counted(count, 'time')}`;
  const often = count === 1 ? 'for the first time' : total;
  const headline = sentence(
    'I have seen',
    soughtOf(search, { any: false }),
    doingOf(search, view),
    often,
    times.during(span),
  );
  return { findings: [{ key, atMs: nowMs, headline, camera: trial.camera }], mark: key };
}
