import { ArrowUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Answer } from '../../../firmware/protocol/answer.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { Loaded } from '../controls/states.tsx';
import type { Loading } from '../session/loading.ts';
import { type Overview, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { AnswerView } from './answer.tsx';

interface Exchange extends Loading<Answer> {
  question: string;
  askedMs: number;
}

/** Outlives the page, so that the answer is still there after a look at one of its moments. */
let lastExchange: Exchange | undefined;

function examples({ cameras, taught }: Overview): string[] {
  const pet = taught.find(({ label }) => label === 'dog' || label === 'cat');
  return [
    'Is anyone home?',
    'What happened today?',
    ...(cameras.some(({ door }) => door) ? ['Has anyone been at the door today?'] : []),
    pet ? `Where is ${pet.name}?` : 'Any falls this week?',
  ];
}

export function Ask(): JSX.Element {
  const { call } = useSession();
  const overview = useOverview();
  const [exchange, setExchange] = useState(lastExchange);
  const input = useRef<HTMLInputElement>(null);

  async function ask(question: string): Promise<void> {
    const asked = { question, askedMs: overview.times.nowMs };
    lastExchange = asked;
    setExchange(asked);
    const result: Loading<Answer> = await call('ask', { question }).then(
      (data) => ({ data }),
      (error) => ({ error }),
    );
    if (lastExchange !== asked) return;
    lastExchange = { ...asked, ...result };
    setExchange(lastExchange);
    // Words that were not understood stay in the box, to be mended.
    if (input.current?.value.trim() === question && result.data && result.data.verdict !== 'unclear')
      input.current.value = '';
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const question = input.current?.value.trim();
    if (question) void ask(question);
  }

  return (
    <section aria-label="Ask">
      <form class="ask" onSubmit={submit}>
        <input
          ref={input}
          aria-label="Ask your cameras"
          placeholder="Ask your cameras…"
          maxLength={LIMITS.questionCharacters}
          enterkeyhint="send"
          autocomplete="off"
        />
        <button type="submit" aria-label="Ask">
          <ArrowUp />
        </button>
      </form>
      <div class="chips">
        {examples(overview).map((example) => (
          <button key={example} type="button" class="chip" onClick={() => ask(example)}>
            {example}
          </button>
        ))}
      </div>
      <div aria-live="polite" class="reply">
        {exchange && (
          <div class="card answer">
            <div class="spread">
              <p class="soft">{exchange.question}</p>
              <small>{overview.times.when(exchange.askedMs)}</small>
            </div>
            <Loaded from={exchange} label="Looking">
              {(answer) => <AnswerView answer={answer} />}
            </Loaded>
          </div>
        )}
      </div>
    </section>
  );
}
