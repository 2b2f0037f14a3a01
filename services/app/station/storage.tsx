import { HardDrive } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import prettyBytes from 'pretty-bytes';
import type { Retention } from '../../../firmware/protocol/requests-history.ts';
import { type Fields, Form } from '../controls/action.tsx';
import { AskFirst, DialogForm } from '../controls/dialog.tsx';
import { Field } from '../controls/fields.tsx';
import { List, Row } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { toast } from '../controls/toast.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import { counted } from '../words/counts.ts';
import { TO_STATION } from './back.ts';

const DAYS = { type: 'number', min: 1, max: 36_500 } as const;

function Keeping({ retention }: { retention: Retention }): JSX.Element {
  const { call } = useSession();
  const [shorter, setShorter] = useState<Retention>();
  const change = (wanted: Retention): Promise<void> => call('changeRetention', wanted).then(() => toast('Saved.'));
  async function save({ wordsDays, filesDays }: Fields): Promise<void> {
    const wanted = { wordsDays: Number(wordsDays), filesDays: Number(filesDays) };
    if (wanted.wordsDays < retention.wordsDays || wanted.filesDays < retention.filesDays) setShorter(wanted);
    else await change(wanted);
  }
  return (
    <div class="card">
      <Form label="Save" act={save}>
        <Field
          label="Days to keep words"
          name="wordsDays"
          {...DAYS}
          defaultValue={retention.wordsDays}
          hint="Moments and alerts: what the station answers from."
        />
        <Field
          label="Days to keep pictures and clips"
          name="filesDays"
          {...DAYS}
          defaultValue={retention.filesDays}
          hint="The oldest go sooner if the disk fills up."
        />
      </Form>
      {shorter && (
        <DialogForm
          title="Keep less?"
          label="Keep less"
          look="danger"
          close={() => setShorter(undefined)}
          act={() => change(shorter)}
        >
          <p>
            Words older than {counted(shorter.wordsDays, 'day')}, and pictures and clips older than{' '}
            {counted(shorter.filesDays, 'day')}, will be deleted for good.
          </p>
        </DialogForm>
      )}
    </div>
  );
}

function Disks(): JSX.Element | null {
  const { call } = useSession();
  const disks = useRequest('describeBox', {}, { everyMs: 10_000 }).data?.box?.disks;
  if (!disks) return null;
  const restarts = { look: 'small danger', slow: 'Setting it up…', done: 'The station is restarting.' } as const;
  return (
    <Section title="A disk for clips">
      <List>
        {disks.map(({ id, model, bytes, holdsClips }) => (
          <Row
            key={id}
            icon={HardDrive}
            tone={holdsClips ? 'good' : 'plain'}
            title={model || 'Disk'}
            detail={`${prettyBytes(bytes)}${holdsClips ? ' · holds pictures and clips' : ''}`}
          >
            {holdsClips ? (
              <AskFirst
                {...restarts}
                about={model}
                title="Go back to the card?"
                label="Stop using it"
                act={() => call('useClipsDisk', {})}
              >
                <p>New pictures and clips go to the station’s card. Those on this disk can no longer be opened.</p>
              </AskFirst>
            ) : (
              <AskFirst
                {...restarts}
                about={model}
                title={`Erase ${model}?`}
                label="Erase and use"
                act={() => call('useClipsDisk', { disk: id })}
              >
                <p>Everything on this disk of {prettyBytes(bytes)} is erased. Pictures and clips then move to it.</p>
              </AskFirst>
            )}
          </Row>
        ))}
        {disks.length === 0 && (
          <Row
            icon={HardDrive}
            tone="plain"
            title="No disk is plugged in"
            detail="A USB disk holds more clips than the card, and spares it the wear."
          />
        )}
      </List>
    </Section>
  );
}

export function Storage(): JSX.Element {
  return (
    <Page title="Storage" back={TO_STATION}>
      <Loaded from={useRequest('describeStorage', {})}>
        {({ retention, freeBytes, totalBytes, fileBytes }) => (
          <>
            <div class="card">
              <p class="verdict">
                {prettyBytes(freeBytes)} free <span class="soft">of {prettyBytes(totalBytes)}</span>
              </p>
              <progress aria-label="Space in use" value={totalBytes - freeBytes} max={totalBytes} />
              <small>Pictures and clips take {prettyBytes(fileBytes)}.</small>
            </div>
            <Section title="How long things are kept">
              <Keeping retention={retention} />
            </Section>
          </>
        )}
      </Loaded>
      <Disks />
    </Page>
  );
}
