import { MessageSquareText } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button, type Fields, Form } from '../controls/action.tsx';
import { Field, Switch } from '../controls/fields.tsx';
import { CardHead } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Loaded, Notice } from '../controls/states.tsx';
import { toast } from '../controls/toast.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import { counted } from '../words/counts.ts';
import { duration } from '../words/times.ts';
import { TO_STATION } from './back.ts';

export function LanguageModel(): JSX.Element {
  const { call } = useSession();
  const state = useRequest('describeLanguageModel', {}, { everyMs: 5000 });
  const save = ({ address = '', model, key, describeMoments }: Fields): Promise<unknown> =>
    call('setLanguageModel', {
      address,
      model: model?.trim() || undefined,
      key: key || undefined,
      describeMoments: !!describeMoments,
    });
  const test = async (): Promise<void> =>
    toast(`It works, and took ${duration((await call('tryLanguageModel', {})).tookMs)}.`);
  return (
    <Page
      title="Language model"
      back={TO_STATION}
      lead="The station needs none. With one that can see, such as in Ollama on your own computer, moments get a description, marked as the model’s words."
    >
      <Loaded from={state}>
        {({ on, address, model, hasKey, describeMoments, problem, waiting }) => (
          <>
            {on && (
              <div class="card">
                <CardHead
                  icon={MessageSquareText}
                  title={model}
                  detail={problem ?? (waiting > 0 ? `${counted(waiting, 'picture')} waiting` : address)}
                >
                  <Badge tone={problem ? 'warning' : 'good'}>{problem ? 'Failing' : 'On'}</Badge>
                </CardHead>
                <div class="buttons start">
                  <Button look="small" act={test}>
                    Try it
                  </Button>
                  <Button look="small danger" act={() => call('turnOffLanguageModel', {})}>
                    Turn off
                  </Button>
                </div>
              </div>
            )}
            <div class="card">
              <Form key={on} label={on ? 'Save' : 'Turn on'} slow="Trying it…" done="Saved." act={save}>
                <Field
                  label="Address"
                  name="address"
                  defaultValue={address}
                  placeholder="http://192.168.1.10:11434/v1"
                  exact
                  hint="Any server with OpenAI’s chat interface."
                />
                <Field
                  label="Model"
                  name="model"
                  defaultValue={model}
                  exact
                  optional
                  hint="Needed if the server has several."
                />
                <Field
                  label="Key"
                  name="key"
                  type="password"
                  autocomplete="new-password"
                  optional
                  hint={hasKey && 'One is stored. Leave this empty to keep it.'}
                />
                <Switch label="Describe each moment" name="describeMoments" on={!on || describeMoments} />
                <Notice tone="warning">
                  Pictures from your cameras are sent to this address, with their privacy masks applied.
                </Notice>
              </Form>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
