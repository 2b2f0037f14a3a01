import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { approve, postJson } from '../../../firmware/protocol/grant-browser.ts';
import { LEVEL_WORDS } from '../../../firmware/protocol/level-words.ts';
import type { AgentLevel } from '../../../firmware/protocol/levels.ts';
import { LIMITS } from '../../../firmware/protocol/limits.ts';
import { CodeField, Fault, Form, PasswordField, Sheet } from './controls.tsx';
import type { ConsentView } from './page.ts';

type Station = ConsentView['stations'][number];
/** The ids of the chosen cameras of each chosen station. */
type Chosen = Record<string, string[] | undefined>;

function Asker({ destination, userCode }: ConsentView): JSX.Element {
  if (!destination) {
    return (
      <p class="warning">
        Go on only if a device of yours is showing <strong>{userCode}</strong> right now. If someone sent you this code
        or link, cancel.
      </p>
    );
  }
  const { kind, host, familiar } = destination;
  if (!familiar) {
    return (
      <p class="warning">
        <strong>Unfamiliar address: {host}</strong>
        <br />
        Access goes to that address, whatever it calls itself. Go on only if you began this there yourself.
      </p>
    );
  }
  return (
    <p class="note">
      Access goes to {kind === 'site' ? '' : 'a program on this device, at '}
      <strong>{host}</strong>.
      {kind !== 'site' && ' A program can call itself anything, so go on only if you have just begun this yourself.'}
    </p>
  );
}

interface StationProps {
  station: Station;
  usable: boolean;
  cameras?: string[];
  showCameras: boolean;
  choose(cameras: string[] | undefined): void;
}

function StationChoice({ station, usable, cameras, showCameras, choose }: StationProps): JSX.Element {
  const toggle = (id: string, had: string[]): void =>
    choose(had.includes(id) ? had.filter((other) => other !== id) : [...had, id]);
  return (
    <div class="group">
      <label class="choice">
        <input
          type="checkbox"
          checked={!!cameras}
          disabled={!usable}
          onChange={() => choose(cameras ? undefined : station.cameras.map(({ id }) => id))}
        />
        <span>
          <strong>{station.name}</strong>
          {!usable && (
            <small>
              {station.online ? 'Sign in with a passkey to choose it.' : 'Offline, so it cannot be chosen now.'}
            </small>
          )}
          {usable && station.paused && (
            <small>All connections are paused. This one will be too, until you resume.</small>
          )}
          {usable && showCameras && station.cameras.length === 0 && <small>It has no cameras yet.</small>}
        </span>
      </label>
      {showCameras &&
        cameras &&
        station.cameras.map(({ id, name }) => (
          <label class="choice inner" key={id}>
            <input type="checkbox" checked={cameras.includes(id)} onChange={() => toggle(id, cameras)} />
            <span>{name}</span>
          </label>
        ))}
    </div>
  );
}

function LevelChoice({
  levels,
  level,
  choose,
}: {
  levels: AgentLevel[];
  level?: AgentLevel;
  choose(level: AgentLevel): void;
}): JSX.Element {
  return (
    <fieldset>
      <legend>What it may do</legend>
      <div class="group">
        {levels.map((each) => (
          <label class="choice" key={each}>
            <input type="radio" name="level" value={each} checked={each === level} onChange={() => choose(each)} />
            <span>
              <strong>{LEVEL_WORDS[each].title}</strong>
              <small>{LEVEL_WORDS[each].gives}</small>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Consent({ view }: { view: ConsentView }): JSX.Element {
  const isUsable = ({ online, own }: Station): boolean => online && (own || view.proof === 'passkey');
  const usable = view.stations.filter(isUsable);
  const [level, setLevel] = useState(view.levels[0]);
  const [name, setName] = useState(view.name);
  const [outcome, setOutcome] = useState<string>();
  // With several stations, none is given away without being picked.
  const [chosen, setChosen] = useState<Chosen>(
    Object.fromEntries(
      view.stations.length > 1 ? [] : usable.map(({ id, cameras }) => [id, cameras.map(({ id }) => id)]),
    ),
  );
  const picked = usable.filter(
    ({ id, cameras }) => chosen[id] && (!level || cameras.length === 0 || chosen[id].length > 0),
  );

  async function finish(title: string, approved?: unknown): Promise<void> {
    const { next } = await postJson<{ next?: string }>(location.pathname + location.search, { approved });
    setOutcome(title);
    if (next) location.assign(next);
  }

  async function allow({ password }: { password?: string }): Promise<void> {
    const connection = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => (byte % 16).toString(16)).join(
      '',
    );
    // The station checks the signature over the name as it will store it.
    const common = { connection, name: name.normalize('NFC').replace(/\s+/g, ' ').trim() };
    const wanted = picked.map(({ id }) => ({
      station: id,
      action: level ? { type: 'grant', ...common, level, cameras: chosen[id] } : { type: 'terminal', ...common },
    }));
    await finish(`${common.name} is connected`, await approve(view, wanted, password));
  }

  if (outcome) return <Sheet title={outcome} lead="You can close this page." />;
  const lead = level
    ? 'It wants to ask your cameras. You choose which, and how much it gets.'
    : 'It wants to run commands on machines in your home. You approve each terminal session, and can watch and end it. It gets no camera.';
  return (
    <Sheet title={`Connect ${view.name}?`} lead={lead}>
      <Asker {...view} />
      <Form
        label={view.proof === 'passkey' ? 'Allow with your passkey' : 'Allow'}
        act={allow}
        disabled={picked.length === 0}
      >
        {level && <LevelChoice levels={view.levels} level={level} choose={setLevel} />}
        <fieldset>
          <legend>{level ? 'Which cameras' : 'Which stations'}</legend>
          {view.stations.map((station) => (
            <StationChoice
              key={station.id}
              station={station}
              usable={isUsable(station)}
              cameras={chosen[station.id]}
              showCameras={!!level}
              choose={(cameras) => setChosen({ ...chosen, [station.id]: cameras })}
            />
          ))}
          {view.stations.length === 0 && (
            <p class="note">
              Your account has no station. <a href="/pair">Pair one</a>, then reload this page.
            </p>
          )}
          {level && <small>Cameras that you leave out, or add later, stay hidden from it.</small>}
        </fieldset>
        <label class="field">
          List it as
          <input
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
            required
            maxLength={LIMITS.nameCharacters}
          />
          <small>It lasts 90 days. It cannot change your set-up, and you can turn it off at any time.</small>
        </label>
        {view.proof === 'password' && <PasswordField />}
      </Form>
      <Form look="plain" label="Cancel" act={() => finish('Nothing was connected')} />
    </Sheet>
  );
}

export function DeviceCode({ message }: { message: string }): JSX.Element {
  return (
    <Sheet title="Connect a device" lead="Enter the code that your assistant is showing.">
      <Fault message={message} />
      <Form label="Continue" act={({ code = '' }) => location.assign(`/device?user_code=${encodeURIComponent(code)}`)}>
        <CodeField name="code" example="XXXX-XXXX" />
      </Form>
    </Sheet>
  );
}
