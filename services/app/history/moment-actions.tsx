import { Ban, PawPrint, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Moment } from '../../../firmware/protocol/history.ts';
import type { Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { NameField, Switch } from '../controls/fields.tsx';
import { toast } from '../controls/toast.tsx';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { kindOf } from '../words/moments.ts';
import { DELETED_IS_A_GAP } from './delete-export.tsx';

/** `leaveTo` is where to go once the moment is no more. */
export function MomentActions({
  moment: { id, label, name, hasPicture },
  leaveTo,
}: {
  moment: Moment;
  leaveTo: string;
}): JSX.Element {
  const { call } = useSession();
  const { taught } = useOverview();
  const { route } = useLocation();

  async function dismiss(): Promise<void> {
    const { learned } = await call('dismissMoment', { moment: id });
    toast(learned ? 'Removed. It will be ignored from now on.' : 'Removed.');
    route(leaveTo, true);
  }
  async function remove({ filesOnly }: Fields): Promise<void> {
    await call('deleteHistory', { moment: id, filesOnly: !!filesOnly });
    if (!filesOnly) route(leaveTo, true);
  }
  async function namePet({ name = '', isNot }: Fields): Promise<void> {
    toast((await call('teach', { name, kind: 'pet', moment: id, shows: !isNot })).advice);
  }
  const pets = taught.filter((lesson) => kindOf(lesson.label) === 'pets').map((lesson) => lesson.name);
  return (
    <div class="buttons start">
      {kindOf(label) === 'pets' && hasPicture && (
        <AskFirst
          button={`Name this ${label}`}
          look="small"
          icon={PawPrint}
          title={`Who is this ${label}?`}
          label="Teach"
          act={namePet}
        >
          <NameField defaultValue={name} suggestions={pets} />
          {pets.length > 0 && (
            <Switch label="It only looks like them" name="isNot" hint={`Such as a neighbour’s ${label}.`} />
          )}
        </AskFirst>
      )}
      <AskFirst look="small" icon={Ban} title="Was nothing there?" label="That’s nothing" act={dismiss}>
        <p>
          For when the station took something else for this, such as a coat on a hook. The moment and its alerts are
          removed, and the same sight in that place is ignored from now on.
        </p>
      </AskFirst>
      <AskFirst
        look="small danger"
        icon={Trash2}
        title="Delete this moment?"
        label="Delete"
        done="Deleted."
        act={remove}
      >
        <p>{DELETED_IS_A_GAP}</p>
        <Switch label="Only its picture and clip" name="filesOnly" />
      </AskFirst>
    </div>
  );
}
