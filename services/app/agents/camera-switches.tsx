import type { JSX } from 'preact';
import type { Fields } from '../controls/action.tsx';
import { Switch } from '../controls/fields.tsx';
import { useOverview } from '../session/overview.ts';

const PREFIX = 'camera ';

/** `on` is the cameras that are granted so far. Without it, all that are watched now are offered. */
export function CameraSwitches({ on }: { on?: string[] }): JSX.Element {
  const { everyCamera } = useOverview();
  return (
    <fieldset class="filters" aria-label="Cameras">
      <p class="soft">A camera that is left out does not exist for it. One that you add later starts left out.</p>
      {everyCamera.map(({ id, name, setup }) => (
        <Switch
          key={id}
          label={name}
          name={PREFIX + id}
          on={on ? on.includes(id) : !!setup}
          hint={!setup && 'Only its past'}
        />
      ))}
    </fieldset>
  );
}

export function chosenCameras(fields: Fields): string[] {
  return Object.keys(fields).flatMap((name) => (name.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}
