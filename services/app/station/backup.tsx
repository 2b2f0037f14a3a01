import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { backupPath } from '../../../firmware/protocol/console.ts';
import { type Fields, Form } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { saveFrom } from '../controls/download.ts';
import { Field, Switch } from '../controls/fields.tsx';
import { Page, Section } from '../controls/page.tsx';
import { Notice } from '../controls/states.tsx';
import { homeConsole } from '../session/home-key.ts';
import { useSession } from '../session/session.ts';
import { TO_STATION } from './back.ts';
import { AtTheConsole } from './elsewhere.tsx';

export function Restore({ button }: { button: string }): JSX.Element {
  const { call } = useSession();
  const [restored, setRestored] = useState(false);
  async function restore(_: Fields, form: HTMLFormElement): Promise<void> {
    await homeConsole.restore((await call('prepareRestore', {})).ticket, new FormData(form).get('backup') as File);
    setRestored(true);
  }
  const open = (
    <a class="button small" href="/app" target="_top">
      Open it
    </a>
  );
  if (restored)
    return (
      <Notice action={open}>
        The backup was taken in, and the station is restarting. It may ask you to sign in again.
      </Notice>
    );
  return (
    <div class="buttons start">
      <AskFirst
        button={button}
        look="small danger"
        title="Restore from a backup"
        label="Replace everything"
        slow="Sending it…"
        act={restore}
      >
        <Field label="The backup" name="backup" type="file" accept=".tar" />
        <p class="soft">
          The station’s set-up and history are replaced by the backup’s. A damaged file is refused, and changes nothing.
        </p>
      </AskFirst>
    </div>
  );
}

export function Backup(): JSX.Element {
  const { call } = useSession();
  const backUp = async ({ files }: Fields): Promise<void> =>
    saveFrom(backupPath((await call('prepareBackup', { files: !!files })).ticket));
  return (
    <Page title="Backup and restore" back={TO_STATION}>
      <AtTheConsole why="A backup holds the station’s secrets, so it never passes through a cloud.">
        <Section title="Back up">
          <div class="card">
            <Form label="Download a backup" act={backUp}>
              <p class="soft">
                It holds the history, the set-up, and the cameras’ passwords. It is not encrypted, so keep it somewhere
                safe.
              </p>
              <Switch label="With pictures and clips" name="files" on />
            </Form>
          </div>
        </Section>
        <Section title="Restore">
          <div class="card">
            <p class="soft">Brings this station back to a backup, or makes it take the place of an old one.</p>
            <Restore button="Restore…" />
          </div>
        </Section>
      </AtTheConsole>
    </Page>
  );
}
