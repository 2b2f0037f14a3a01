import { BellOff, BellRing, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer, Watch } from '../../../firmware/protocol/answer.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { Button, toastFault, useAction } from '../controls/action.tsx';
import { List, Row } from '../controls/list.tsx';
import { Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { Said } from '../home/answer.tsx';
import { useRequest } from '../session/loading.ts';
import { type Overview, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { capitalised, dotted } from '../words/counts.ts';

function examples({ cameras }: Overview): string[] {
  const [indoors, any] = [
    cameras.find(({ outdoor }) => !outdoor),
    cameras.find(({ outdoor }) => outdoor) ?? cameras[0],
  ];
  return [
    ...(indoors ? [`if nobody is in the ${indoors.room} by 10 am`] : []),
    ...(cameras.some(({ door }) => door) ? ['when someone goes out between 11 pm and 6 am'] : []),
    ...(any ? [`if someone is at the ${any.room} for more than 5 minutes`] : []),
  ];
}

function WatchRow({ watch }: { watch: Watch }): JSX.Element {
  const { call } = useSession();
  const { times } = useOverview();
  const { id, understood, connection, last_fired: fired, stopped_by: stoppedBy } = watch;
  const request = (name: 'stopWatching' | 'resumeWatching') => async (): Promise<void> => {
    const { verdict, text } = await call(name, { id });
    if (verdict !== 'done') throw new Error(text.split('\n')[0]);
  };
  const detail = dotted(
    stoppedBy && `Stopped by ${stoppedBy}`,
    connection && `For ${connection}`,
    fired ? `Last came true ${times.when(Date.parse(fired))}` : 'Has not come true yet',
  );
  return (
    <Row
      icon={stoppedBy ? BellOff : BellRing}
      tone={stoppedBy ? 'warning' : 'good'}
      title={capitalised(understood)}
      detail={detail}
    >
      {stoppedBy && (
        <Button look="small" about={understood} act={request('resumeWatching')}>
          Undo
        </Button>
      )}
      <Button look="small danger" about={understood} act={request('stopWatching')}>
        {stoppedBy ? 'Remove' : 'Stop'}
      </Button>
    </Row>
  );
}

export function StandingRequests(): JSX.Element {
  const { call } = useSession();
  const overview = useOverview();
  const listed = useRequest('listWatches', {}, { everyMs: 30_000 });
  const [words, setWords] = useState('');
  const [reply, setReply] = useState<Answer>();
  const [busy, run] = useAction(toastFault);

  async function start(): Promise<void> {
    const answer = await call('startWatching', { request: words });
    setReply(answer);
    if (answer.verdict === 'done') setWords('');
  }
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void run(start);
  }
  return (
    <Section
      title="Standing requests"
      lead="Falls, callers at the door and cameras that go quiet are always reported. Add your own."
    >
      <form class="ask" onSubmit={submit}>
        <input
          aria-label="What to watch for"
          placeholder="Tell me when…"
          required
          value={words}
          onInput={({ currentTarget }) => setWords(currentTarget.value)}
          maxLength={LIMITS.questionCharacters}
          autocomplete="off"
        />
        <button type="submit" aria-label="Start watching" aria-busy={busy}>
          {!busy && <Plus />}
        </button>
      </form>
      <div class="chips">
        {examples(overview).map((example) => (
          <button key={example} type="button" class="chip" onClick={() => setWords(`Tell me ${example}`)}>
            {capitalised(example)}
          </button>
        ))}
      </div>
      <div aria-live="polite" class="reply">
        {reply && (
          <div class="card quiet">
            <Said answer={reply} />
          </div>
        )}
      </div>
      <Loaded from={listed}>
        {({ watches = [] }) => (
          <List>
            {watches.map((watch) => (
              <WatchRow key={watch.id} watch={watch} />
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
