// Starting, stopping, listing and resuming standing requests.
import { type Caller, type Connections, OWNER } from '../../access/caller.ts';
import { readInstruction } from '../../answers/grammar/instructions.ts';
import { wordsOf } from '../../answers/grammar/reading.ts';
import type { Instructions } from '../../answers/instructions.ts';
import { Declined, isAbout } from '../../answers/query.ts';
import { plainReply } from '../../answers/reply.ts';
import { counted } from '../../answers/sentences/grammar.ts';
import type { HistoryView } from '../../history/view.ts';
import type { Answer, Watch } from '../../protocol/answer.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { formatTime } from '../../protocol/fields.ts';
import type { LanguageModelState } from '../../protocol/requests-language-model.ts';
import type { Outbox } from '../outbox.ts';
import { cautionsFor } from './cautions.ts';
import { readRules } from './grammar/alternatives.ts';
import { readFreeForm } from './grammar/free-form.ts';
import { requestsMeant } from './grammar/stopping.ts';
import { Rule } from './rule.ts';
import type { StandingRequest, StandingStore } from './store.ts';
import { understoodOf } from './understood.ts';
import { visibleTo } from './visibility.ts';

const EXAMPLES =
  'Nothing was started. You can say, for example: “when the dog goes out”, “if someone is at the front door for more than 5 minutes” or “if nobody is in the kitchen by 10 AM”.';
const ALWAYS_ON = {
  fall: 'I already raise an urgent alert for every fall that I see, whoever it is, on every camera and at all hours.',
  outage: 'I already raise an alert when any camera gives no picture for two minutes, and another when it is back.',
};
/** A longer list is left to the answer's `watches`. */
const MOST_SPELLED_OUT = 50;

export interface InstructionParts {
  store: StandingStore;
  /** These are absent without a running hub. */
  connections?: Connections;
  outbox?: Pick<Outbox, 'raise'>;
  model?(): LanguageModelState;
  onStart?(request: StandingRequest): void;
}

export class StandingInstructions implements Instructions {
  readonly #parts: InstructionParts;

  constructor(parts: InstructionParts) {
    this.#parts = parts;
  }

  #visible(caller: Caller): StandingRequest[] {
    return visibleTo(caller, this.#parts.store.all());
  }

  #watchOf(request: StandingRequest, caller: Caller): Watch {
    const { id, maker, words, rule, createdMs, firedMs, stoppedBy } = request;
    const { untilMs } = rule.schedule;
    const connection = this.#parts.connections?.list().find((each) => each.id === maker)?.name;
    // When the owner's request last fired could tell of a camera that was left out.
    const fired = firedMs !== null && (caller.id === OWNER || caller.id === maker);
    return {
      id,
      request: words,
      understood: this.#understood(rule, caller.history),
      connection: maker === OWNER ? undefined : (connection ?? 'A connection'),
      created: formatTime(createdMs),
      ends: untilMs === undefined ? undefined : formatTime(untilMs),
      last_fired: fired ? formatTime(firedMs) : undefined,
      stopped_by: stoppedBy ?? undefined,
    };
  }

  #understood(rule: Rule, view: HistoryView): string {
    const model = this.#parts.model?.();
    const isIdle = rule.condition.kind === 'picture' && model && (!model.on || model.problem);
    try {
      return (
        understoodOf(rule, view) +
        (isIdle ? ` It is not being checked: the model is ${model.on ? 'failing' : 'off'}.` : '')
      );
    } catch (error) {
      if (error instanceof Declined) return `It can no longer be judged. ${error.message}`;
      throw error;
    }
  }

  #reply(caller: Caller, requests: StandingRequest[], lines: (watches: Watch[]) => string[]): Answer {
    const watches = requests.map((request) => this.#watchOf(request, caller));
    return { ...plainReply(caller.history, 'done', lines(watches)), watches };
  }

  #read(text: string, view: HistoryView): Rule[] {
    try {
      return readRules(text, view);
    } catch (error) {
      const freeForm = error instanceof Declined && this.#parts.model?.().on && readFreeForm(text, view);
      if (freeForm) return [freeForm];
      // A change to the set-up is refused as such.
      readInstruction(wordsOf(text, view));
      throw error;
    }
  }

  #sameAs(rule: Rule, maker: string): StandingRequest | undefined {
    const running = this.#parts.store.all().filter((other) => other.maker === maker && other.stoppedBy === null);
    return running.find((other) => JSON.stringify(other.rule) === JSON.stringify(rule));
  }

  start(text: string, caller: Caller): Answer {
    const { store, onStart } = this.#parts;
    const { history: view, id: maker } = caller;
    try {
      const rules = this.#read(text, view).map((rule) => Rule.parse(JSON.parse(JSON.stringify(rule))));
      // Nothing is started unless all of it can be.
      for (const rule of rules) understoodOf(rule, view);
      const toStart = rules.filter((rule) => !builtInOf(rule));
      store.checkRoom(view.asOfMs, toStart.filter((rule) => !this.#sameAs(rule, maker)).length);
      const lines = rules.flatMap((rule) => builtInOf(rule) ?? []);
      if (toStart.length === 0) lines.push('There is nothing to add.');
      const requests = toStart.map((rule) => {
        const same = this.#sameAs(rule, maker);
        const request = same ?? store.add(maker, text.trim(), rule, view.asOfMs);
        onStart?.(request);
        const understood = this.#understood(rule, view).replace(/^./, (first) => first.toLowerCase());
        lines.push(
          `I ${same ? 'was already going to' : 'will'} alert you ${understood}`,
          ...cautionsFor(request, view),
          `Its id is ${request.id}.`,
        );
        return request;
      });
      return this.#reply(caller, [...new Set(requests)], () => lines);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      return plainReply(view, error.verdict, [
        error.message,
        error.verdict === 'unclear' ? EXAMPLES : 'Nothing was started.',
      ]);
    }
  }

  list(caller: Caller): Answer {
    return this.#reply(caller, this.#visible(caller), (watches) => [
      watches.length > 0
        ? `There ${watches.length > 1 ? 'are' : 'is'} ${counted(watches.length, 'standing request')}.`
        : 'There are no standing requests.',
      ...linesOf(watches, caller),
      'Fall, door and camera alerts are always on.',
    ]);
  }

  stop(words: string | undefined, caller: Caller): Answer {
    const { meant, all } = requestsMeant(
      words ?? '',
      this.#visible(caller).filter(({ stoppedBy }) => stoppedBy === null),
      caller.history,
    );
    // "Stop" and "stop everything" are about the caller's own.
    const own = meant.filter(({ maker }) => maker === caller.id);
    const chosen = own.length > 0 || /^(all)?$/.test(words ?? '') ? own : meant;
    if (chosen.length === 1 || (all && chosen.length > 0)) return this.#stop(chosen, caller);
    if (chosen.length === 0)
      return plainReply(caller.history, 'unclear', ['I have no standing request like that, so nothing was stopped.']);
    const watches = chosen.map((request) => this.#watchOf(request, caller));
    return {
      ...plainReply(caller.history, 'unclear', ['Which one? Give its id, or say “all”.', ...linesOf(watches, caller)]),
      watches,
    };
  }

  stopById(id: string, caller: Caller): Answer {
    return this.#stop([this.#find(id, caller)], caller);
  }

  resume(id: string, caller: Caller): Answer {
    const { store, onStart } = this.#parts;
    const request = this.#find(id, caller);
    if (request.stoppedBy !== null) {
      store.checkRoom(caller.history.asOfMs);
      store.change(request, { stoppedBy: null, stoppedMs: null, mark: null, sinceMs: caller.history.asOfMs });
      onStart?.(request);
    }
    return this.#reply(caller, [request], ([watch]) => [`I am watching again: ${watch?.understood}`]);
  }

  #find(id: string, caller: Caller): StandingRequest {
    const request = this.#parts.store.get(id.toLowerCase());
    if (request && visibleTo(caller, [request]).length > 0) return request;
    throw new WatchfulError('not_found', 'There is no such standing request. List them to find its id.');
  }

  #stop(requests: StandingRequest[], caller: Caller): Answer {
    const { store, outbox } = this.#parts;
    const atMs = caller.history.asOfMs;
    const theOwners = requests.filter(({ maker }) => maker === OWNER && caller.id !== OWNER);
    store.together(() => {
      for (const request of requests) {
        if (theOwners.includes(request)) store.change(request, { stoppedBy: caller.name, stoppedMs: atMs });
        else store.remove(request);
      }
    });
    for (const { id, words } of theOwners) {
      // An alert of this kind with no camera and no connection goes to the household alone.
      const headline = `${caller.name} stopped your standing request “${words.slice(0, 200)}”.`;
      outbox?.raise({
        id: `${id}-stopped-${atMs}`,
        kind: 'alert',
        atMs,
        headline,
        detail: 'You can undo that in the app, under Watching.',
      });
    }
    return this.#reply(caller, requests, (watches) => [
      ...watches.slice(0, MOST_SPELLED_OUT).map(({ understood }) => `Stopped: ${understood}`),
      ...(theOwners.length > 0 ? ['That was the owner’s request. They have been told, and can undo this.'] : []),
    ]);
  }
}

/** What to say if the station alerts of this anyway. */
function builtInOf({ condition }: Rule): string | undefined {
  return Object.entries(ALWAYS_ON).find(([label]) => isAbout(condition.search, label))?.[1];
}

function linesOf(watches: Watch[], { id: caller }: Caller): string[] {
  const lines = watches.slice(0, MOST_SPELLED_OUT).map(({ id, understood, connection, stopped_by }) => {
    const whose = caller === OWNER ? connection && `For ${connection}.` : !connection && 'The owner’s.';
    return [`${id}: ${understood}`, whose, stopped_by && `Stopped by ${stopped_by}.`].filter(Boolean).join(' ');
  });
  return watches.length > lines.length
    ? [...lines, `The other ${watches.length - lines.length} are under “watches”.`]
    : lines;
}
