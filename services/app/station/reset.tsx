import type { JSX } from 'preact';
import { Page, Section } from '../controls/page.tsx';
import { Loaded } from '../controls/states.tsx';
import { DeleteHistory } from '../history/delete-export.tsx';
import { useRequest } from '../session/loading.ts';
import { TO_STATION } from './back.ts';

function BoxSteps(): JSX.Element {
  return (
    <>
      <p class="soft">It takes the box in your hands, so that nobody can do it from afar.</p>
      <ol>
        <li>Switch the box off, and put its card in a computer.</li>
        <li>
          Open <code>watchful.txt</code> on the drive WATCHFUL. Write <code>yes</code> after{' '}
          <code>factory reset =</code>, and ten new letters and digits after <code>code =</code>.
        </li>
        <li>Put the card back, start the box, and claim it with that code.</li>
      </ol>
      <p class="soft">On a PC with a keyboard, press Esc as it starts and choose Factory reset.</p>
    </>
  );
}

export function Reset(): JSX.Element {
  return (
    <Page title="Reset" back={TO_STATION}>
      <Section title="Erase the history">
        <div class="card">
          <p class="soft">Cameras, agents and your sign-in stay as they are.</p>
          <div class="buttons start">
            <DeleteHistory />
          </div>
        </div>
      </Section>
      <Section title="Erase everything" lead="History, pictures, cameras, keys, passkeys and the pairing with a cloud.">
        <div class="card">
          <Loaded from={useRequest('describeBox', {})}>
            {({ box }) =>
              box ? (
                <BoxSteps />
              ) : (
                <p>This station is a program on your own computer. Stop it, and delete its data folder.</p>
              )
            }
          </Loaded>
        </div>
      </Section>
    </Page>
  );
}
