import { Download, Laptop, Power, RefreshCw, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BoxStatus } from '../../../firmware/protocol/requests-box.ts';
import { Button, type Fields, Form } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Field, Switch } from '../controls/fields.tsx';
import { CardHead } from '../controls/list.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Empty, Loaded, Notice } from '../controls/states.tsx';
import { toast } from '../controls/toast.tsx';
import { useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from './back.ts';

/** Small enough to cross a slow link well within a relayed request's time. */
const PIECE_BYTES = 1024 * 1024;
const WHILE_RESTARTING = 'Nothing is watched while it restarts, which takes a minute or two.';
const GOES_BACK = 'If the new version does not work, the station goes back to this one.';

function FromFile(): JSX.Element {
  const { call } = useSession();
  const [sent, setSent] = useState<number>();
  async function install(_: Fields, form: HTMLFormElement): Promise<void> {
    const file = new FormData(form).get('update') as File;
    if (file.size === 0) throw new Error('That file is empty. Download the update again.');
    try {
      for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
        // Closing the dialog gives the upload up.
        if (!form.isConnected) return;
        setSent(offset / file.size);
        const bytes = new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
        await call('uploadUpdate', { offset, totalBytes: file.size, bytes });
      }
      if (form.isConnected) await call('installUpdate', { from: 'upload' });
    } finally {
      setSent(undefined);
    }
  }
  return (
    <AskFirst
      button="From a file"
      look="small"
      icon={Upload}
      title="Install an update from a file"
      label="Install and restart"
      slow="Sending it…"
      act={install}
    >
      <Field label="The update" name="update" type="file" accept=".raucb" hint={`${WHILE_RESTARTING} ${GOES_BACK}`} />
      {sent !== undefined && <progress aria-label="Sent so far" value={sent} />}
    </AskFirst>
  );
}

function BoxUpdates({ box: { board, version, channel, available, update } }: { box: BoxStatus }): JSX.Element {
  const { call } = useSession();
  const isBusy = update.state === 'downloading' || update.state === 'installing';
  async function check(): Promise<void> {
    if (!(await call('checkForUpdate', {})).available) toast('This is the latest version.');
  }
  return (
    <>
      <div class="card">
        <CardHead
          icon={Download}
          title={`Version ${version}`}
          detail={available ? `Version ${available} is available` : board}
        />
        <div role="status" class="reply">
          {update.state !== 'idle' && (
            <Notice tone={update.state === 'failed' || update.state === 'rolled_back' ? 'warning' : 'note'}>
              {update.text}
            </Notice>
          )}
        </div>
        {isBusy ? (
          <progress aria-label="Update" value={update.percent ?? 0} max={100} />
        ) : (
          <div class="buttons start">
            {available ? (
              <AskFirst
                button="Install"
                look="small main"
                title={`Install version ${available}?`}
                label="Install and restart"
                act={() => call('installUpdate', { from: 'channel' })}
              >
                <p>
                  {WHILE_RESTARTING} {GOES_BACK}
                </p>
              </AskFirst>
            ) : (
              channel.address && (
                <Button look="small" icon={RefreshCw} act={check}>
                  Check now
                </Button>
              )
            )}
            <FromFile />
            <AskFirst
              look="small"
              icon={Power}
              title="Restart the station?"
              label="Restart"
              done="The station is restarting."
              act={() => call('restartBox', {})}
            >
              <p>{WHILE_RESTARTING}</p>
            </AskFirst>
          </div>
        )}
      </div>
      <Section title="Where updates come from">
        <div class="card">
          <Form
            label="Save"
            done="Saved."
            act={({ address, automatic }) =>
              call('setUpdateChannel', { address: address || undefined, automatic: !!automatic })
            }
          >
            <Field
              label="Update channel"
              name="address"
              type="url"
              defaultValue={channel.address}
              exact
              optional
              hint="It is checked once a day. Only signed updates are installed."
            />
            <Switch label="Install them without asking" name="automatic" on={channel.automatic} />
          </Form>
        </div>
      </Section>
    </>
  );
}

export function Updates(): JSX.Element {
  const { health } = useOverview();
  return (
    <Page title="Updates" back={TO_STATION}>
      <Loaded from={useRequest('describeBox', {}, { everyMs: 2000 })}>
        {({ box }) =>
          box ? (
            <BoxUpdates box={box} />
          ) : (
            <Empty icon={Laptop} title={`Version ${health?.version}`}>
              This station is a program on your own computer, so you update it as you installed it. A flashed box
              updates from this page.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
