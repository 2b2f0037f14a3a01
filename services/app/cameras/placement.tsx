// The fields that every way of adding a camera asks for, and that its settings show again.
import type { JSX } from 'preact';
import type { Camera } from '../../../firmware/protocol/history.ts';
import type { Fields } from '../controls/action.tsx';
import { Field, NameField, Select, Switch } from '../controls/fields.tsx';

const ROOMS = ['living room', 'kitchen', 'hallway', 'bedroom', 'garage', 'porch', 'garden', 'driveway'];
/** Neither is chosen beforehand: a garden that passed for a room would put passers-by in the home. */
const WHERE = Object.entries({ '': 'Choose…', indoors: 'Indoors', outdoors: 'Outdoors' });

export function PlacementFields({ name, room, outdoor, door }: Partial<Camera>): JSX.Element {
  return (
    <>
      <NameField defaultValue={name} placeholder="Front door" />
      <Field
        label="Room"
        name="room"
        defaultValue={room}
        suggestions={ROOMS}
        maxLength={80}
        optional
        hint="Questions can use the name or the room."
      />
      <Select
        label="Where it is"
        name="where"
        required
        defaultValue={outdoor === undefined ? '' : outdoor ? 'outdoors' : 'indoors'}
        options={WHERE}
        hint="People that it sees outdoors are not taken to be at home."
      />
      <Switch
        label="It watches a door"
        name="door"
        on={door}
        hint="It then counts who comes in, and tells you of callers."
      />
    </>
  );
}

export function placementOf({ name = '', room, where, door }: Fields): Omit<Camera, 'id'> {
  return { name, room: room?.trim() || name.trim().toLowerCase(), outdoor: where === 'outdoors', door: !!door };
}

export function LoginFields({ of }: { of: string }): JSX.Element {
  return (
    <>
      <Field label={`The ${of}’s user name`} name="username" exact optional />
      <Field label={`The ${of}’s password`} name="password" type="password" autocomplete="new-password" optional />
    </>
  );
}

export function loginOf({ username, password }: Fields): { username?: string; password?: string } {
  return { username: username || undefined, password: password || undefined };
}
