import type { JSX } from 'preact';
import { Button } from '../controls/action.tsx';
import { Section } from '../controls/page.tsx';
import { Boxed } from '../controls/picture.tsx';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { dotted } from '../words/counts.ts';

/** The station's questions to the owner, one at a time. */
export function Doubts(): JSX.Element | null {
  const { call } = useSession();
  const overview = useOverview();
  const [doubt, ...others] = useRequest('listDoubts', {}, { everyMs: 30_000 }).data?.doubts ?? [];
  if (!doubt) return null;
  const answer = (real: boolean) => () => call('answerDoubt', { doubt: doubt.id, real });
  return (
    <Section title="A question for you">
      <div class="card" key={doubt.id}>
        <Boxed jpeg={doubt.jpeg} box={doubt.box} alt={`What the station took for a ${doubt.label}`} />
        <p>
          <strong>{doubt.question}</strong>
          <small>
            {dotted(
              cameraName(overview, doubt.camera),
              overview.times.when(doubt.atMs),
              others.length > 0 && `${others.length} more`,
            )}
          </small>
        </p>
        <div class="buttons">
          <Button act={answer(false)} done="It will be ignored from now on.">
            That’s nothing
          </Button>
          <Button act={answer(true)}>Yes, it is</Button>
        </div>
      </div>
    </Section>
  );
}
