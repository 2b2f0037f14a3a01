// What someone who has just made a request should know about it.
import { isAbout } from '../../answers/query.ts';
import { listOf, sentence } from '../../answers/sentences/grammar.ts';
import type { HistoryView } from '../../history/view.ts';
import { Case } from './case.ts';
import { isDeadline } from './rule.ts';
import type { StandingRequest } from './store.ts';
import { deadlinesAround } from './windows.ts';

function deadlineOf(trial: Case): string | undefined {
  const { request, calendar, nowMs, times } = trial;
  const { condition, schedule } = request.rule;
  if (!isDeadline(condition.kind)) return undefined;
  const { next } = deadlinesAround({ ...schedule, fromMs: schedule.fromMs ?? request.createdMs }, calendar, nowMs);
  if (!next) return undefined;
  const isMet =
    condition.kind === 'missed' &&
    next.fromMs < nowMs &&
    trial.signs(condition.movement).some(({ evidence }) => evidence.count(next) >= condition.atLeast);
  if (isMet)
    return `It has already happened since ${times.time(next.fromMs)}, so there will be no alert ${times.at(next.toMs)}.`;
  return schedule.hours && `The first check is ${times.at(next.toMs)}.`;
}

export function cautionsFor(request: StandingRequest, view: HistoryView): string[] {
  const trial = new Case(request, view);
  const { kind, search } = request.rule.condition;
  const blind = trial.scope.cameras.filter(({ id, removedMs }) => !removedMs && view.lastWatchedMs(id) !== view.asOfMs);
  return [
    deadlineOf(trial),
    /^(missed|silence|still)$/.test(kind) && 'If I could not see, I will say that instead.',
    search.event === 'away' &&
      isAbout(search, 'person') &&
      'I cannot tell people apart, so anyone who comes in counts as the return.',
    search.subjects.some(({ noun }) => noun === 'animal') && 'Of animals, I know only dogs and cats.',
    /\b(e-?mail|text|sms|call|phone)\b/i.test(request.words) &&
      'It goes where the station’s other alerts go: I send no email or text, and make no call.',
    kind === 'picture' && 'The model can be wrong, and it sees only single pictures.',
    blind.length > 0 && sentence('at present I have no picture from', listOf(blind.map(({ name }) => name))),
  ].filter((line) => typeof line === 'string');
}
