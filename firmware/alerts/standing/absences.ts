// What fails to happen. Seeing nothing counts only as far as the cameras could see.
import { wholeHistory } from '../../answers/evidence/sight.ts';
import { durationOf, sentence, timesOf } from '../../answers/sentences/grammar.ts';
import { soughtOf } from '../../answers/sentences/subjects.ts';
import type { Span } from '../../protocol/history.ts';
import type { Case } from './case.ts';
import { overstayOf } from './excesses.ts';
import type { Finding, Judgement } from './finding.ts';
import type { ConditionOf } from './rule.ts';
import { stayOf } from './stays.ts';
import { doingOf } from './understood.ts';
import { deadlinesAround } from './windows.ts';

/** How often a camera that is blind is looked at again. Nothing is observed when it comes back to an empty room. */
const BLIND_CHECK_MS = 30_000;
/** A state at a deadline is judged on this much time before it. */
const LAST_LOOK_MS = 10_000;

function nothingSeen(trial: Case, span: Span, what: string): Omit<Finding, 'key'> {
  const { scope, nowMs, camera } = trial;
  const { blind, gaps } = trial.seeing(span);
  const unnamed = scope.lookalikes.length > 0 && trial.evidence(undefined, scope.lookalikes).last(span);
  const doubt =
    unnamed &&
    `I saw a ${unnamed.label} ${trial.times.at(unnamed.fromMs)}, and could not tell whether it was ${soughtOf(scope.search)}.`;
  const found = { atMs: nowMs, camera, blind };
  if (blind)
    return {
      ...found,
      headline: sentence(`I could not see because ${gaps}`),
      detail: sentence(`I was to tell you if I did not see ${what}`),
    };
  return { ...found, headline: sentence(`I did not see ${what}`, gaps && `, but ${gaps}`), detail: doubt || undefined };
}

/** The latest deadline, if it has yet to be judged. */
function judgeDeadline(trial: Case, judge: (window: Span) => Omit<Finding, 'key'> | undefined): Judgement {
  const { request, calendar, nowMs } = trial;
  const { schedule } = request.rule;
  const { last, next } = deadlinesAround(
    { ...schedule, fromMs: schedule.fromMs ?? request.createdMs },
    calendar,
    nowMs,
  );
  const mark = `${last?.toMs}`;
  if (!last || last.toMs <= request.sinceMs || mark === request.mark) return { dueMs: next?.toMs };
  const finding = judge(last);
  return { findings: finding && [{ ...finding, key: mark }], mark, dueMs: next?.toMs };
}

export function judgeMissed(trial: Case, { search, atLeast, movement }: ConditionOf<'missed'>): Judgement {
  const { scope, view, request, times } = trial;
  return judgeDeadline(trial, (window) => {
    const count = trial.signs(movement).reduce((sum, { evidence }) => sum + evidence.count(window), 0);
    if (count >= atLeast) return undefined;
    // A camera that was put up this morning was not blind before that.
    const beganMs = Math.min(wholeHistory(scope, view).fromMs, request.createdMs);
    const span = { ...window, fromMs: Math.max(window.fromMs, beganMs) };
    const often = atLeast > 1 ? ` ${timesOf(atLeast)}` : '';
    const when = `between ${times.time(span.fromMs)} and ${times.time(span.toMs)}`;
    const finding = nothingSeen(
      trial,
      span,
      `${soughtOf(search)} ${movement ? 'come or go ' : ''}${doingOf(search, view)}${often} ${when}`,
    );
    return count > 0 && !finding.blind ? { ...finding, detail: `I saw it only ${timesOf(count)}.` } : finding;
  });
}

export function judgeStill(trial: Case, { search, absent }: ConditionOf<'still'>): Judgement {
  const { view, times, nowMs, camera } = trial;
  return judgeDeadline(trial, ({ toMs, fromMs }) => {
    const [moment] = trial.holding(toMs);
    const isAway = search.event === 'away';
    if (moment)
      return absent ? undefined : overstayOf(trial, moment, isAway ? moment.fromMs : stayOf(moment, view).first.fromMs);
    const span = { fromMs: toMs - LAST_LOOK_MS, toMs };
    if (absent) return nothingSeen(trial, span, `${soughtOf(search)} ${doingOf(search, view)} ${times.at(toMs)}`);
    // Whoever went out unseen would be taken to be in.
    const lastInMs =
      isAway && (trial.evidence('in').last({ fromMs, toMs })?.fromMs ?? Math.max(fromMs, trial.request.createdMs));
    const { blind, gaps } = trial.seeing(lastInMs ? { fromMs: Math.min(lastInMs, span.fromMs), toMs } : span);
    if (!blind && !gaps) return undefined;
    const detail = sentence(
      'I was to tell you if I saw',
      soughtOf(search, { any: false }),
      doingOf(search, view),
      times.at(toMs),
    );
    return {
      atMs: nowMs,
      camera,
      blind: true,
      headline: sentence(`I could not see because ${gaps.replaceAll('for the whole period', times.at(toMs))}`),
      detail,
    };
  });
}

function lastSignMs(trial: Case, { movement }: ConditionOf<'silence'>, span: Span): number {
  const times = trial.signs(movement).map(({ evidence, at }) => evidence.last(span)?.[at]);
  return Math.max(span.fromMs, ...times.filter((ms) => ms !== undefined));
}

/** The mark is the start of the silence that was told last, with `blind` if the cameras could not see it. */
export function judgeSilence(trial: Case, condition: ConditionOf<'silence'>): Judgement {
  const { nowMs, request, view, times } = trial;
  const { search, forMs, movement } = condition;
  const window = trial.window();
  if (!window || window.fromMs > nowMs) return { dueMs: window?.fromMs };
  const [told, wasBlind] = (request.mark ?? '').split(' ');
  let fromMs = lastSignMs(trial, condition, { fromMs: window.fromMs, toMs: nowMs });
  const isTold = told !== '' && Number(told) >= fromMs && Number(told) <= nowMs;
  if (isTold && !wasBlind) return { dueMs: window.toMs };
  if (isTold) {
    // The wait begins again once the cameras can see.
    const latest = { fromMs: Math.max(Number(told) + forMs, nowMs - forMs), toMs: nowMs };
    if (latest.toMs - latest.fromMs < forMs || trial.seeing(latest).blind)
      return { dueMs: nowMs + Math.min(BLIND_CHECK_MS, forMs) };
    fromMs = latest.fromMs;
  }
  if (fromMs + forMs > nowMs) return { dueMs: Math.min(fromMs + forMs, window.toMs) };
  const what = `${soughtOf(search)} ${movement ? 'come or go ' : ''}${doingOf(search, view)}`;
  const finding = nothingSeen(
    trial,
    { fromMs, toMs: nowMs },
    `${what} for ${durationOf(nowMs - fromMs)}, since ${times.time(fromMs)}`,
  );
  const dueMs = finding.blind ? nowMs + Math.min(BLIND_CHECK_MS, forMs) : window.toMs;
  return { findings: [{ ...finding, key: `${fromMs}` }], mark: `${fromMs}${finding.blind ? ' blind' : ''}`, dueMs };
}
