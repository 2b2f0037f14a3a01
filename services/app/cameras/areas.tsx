// Privacy masks, zones and the door line, drawn on the camera's picture.
import { ArrowUpDown, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_DOOR_LINE } from '../../../firmware/protocol/door-line.ts';
import type { Point } from '../../../firmware/protocol/fields.ts';
import { livePath } from '../../../firmware/protocol/links.ts';
import type { CameraChanges } from '../../../firmware/protocol/requests-cameras.ts';
import { Button, Form } from '../controls/action.tsx';
import { AskFirst, DialogForm } from '../controls/dialog.tsx';
import { Chips, NameField } from '../controls/fields.tsx';
import { Facts } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Loaded, Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import { counted } from '../words/counts.ts';
import { AreasPicture, type Shape } from './areas-picture.tsx';
import type { CameraProps } from './chosen.tsx';

const NEW_OUTLINE = [
  { x: 0.35, y: 0.3 },
  { x: 0.65, y: 0.3 },
  { x: 0.65, y: 0.7 },
  { x: 0.35, y: 0.7 },
];
const EXPLAINED = {
  'Privacy mask': 'Blanked before anything is seen, stored or shown. No fall is noticed behind it.',
  Zone: 'If there are any, only those who stand in one are recorded.',
  'Door line': 'Whoever’s feet cross it has come in or gone out. Put it on the threshold.',
};

function shapesOf({ camera, setup: { masks, zones, doorLine = DEFAULT_DOOR_LINE, flipDoor } }: CameraProps): Shape[] {
  const ends = [doorLine.from, doorLine.to];
  const shapes: Omit<Shape, 'id'>[] = [
    ...zones.map(({ name, outline }) => ({ kind: 'zone' as const, name, points: outline })),
    ...masks.map((points, index) => ({ kind: 'mask' as const, name: `Mask ${index + 1}`, points })),
    ...(camera.door ? [{ kind: 'door' as const, name: 'Door line', points: flipDoor ? ends.toReversed() : ends }] : []),
  ];
  return shapes.map((shape, id) => ({ ...shape, id }));
}

/** A door line that was not touched stays as it is, since the station treats the default one more warily. */
function changesOf(shapes: Shape[], before: Shape[]): CameraChanges {
  const door = (among: Shape[]): Point[] => among.find(({ kind }) => kind === 'door')?.points ?? [];
  const [from, to] = door(shapes);
  const isMoved = from && to && JSON.stringify(door(shapes)) !== JSON.stringify(door(before));
  return {
    masks: shapes.filter(({ kind }) => kind === 'mask').map(({ points }) => points),
    zones: shapes.filter(({ kind }) => kind === 'zone').map(({ name, points }) => ({ name, outline: points })),
    ...(isMoved && { doorLine: { from, to }, flipDoor: false }),
  };
}

export function Areas(props: CameraProps): JSX.Element {
  const { call, stationId } = useSession();
  const { id: camera, name, door } = props.camera;
  const picture = useRequest('getSnapshot', { camera }, { everyMs: 5000 });
  const [shapes, setShapes] = useState(() => shapesOf(props));
  const [chosenId, setChosenId] = useState<number>();
  const [unmasked, setUnmasked] = useState(0);
  const chosen = shapes.find(({ id }) => id === chosenId) ?? shapes.at(-1);
  const before = shapesOf(props);
  const isChanged = JSON.stringify(changesOf(shapes, before)) !== JSON.stringify(changesOf(before, before));

  function change(shape: Shape): void {
    setShapes((all) => all.map((other) => (other.id === shape.id ? shape : other)));
    setChosenId(shape.id);
  }
  function add(kind: Shape['kind'], name: string): void {
    const id = Math.max(-1, ...shapes.map((shape) => shape.id)) + 1;
    setShapes([...shapes, { id, kind, name, points: NEW_OUTLINE }]);
    setChosenId(id);
  }
  const save = async (): Promise<void> =>
    setUnmasked((await call('changeCamera', { camera, ...changesOf(shapes, before) })).unmaskedFiles);
  const masks = shapes.filter(({ kind }) => kind === 'mask').length;
  return (
    <Page
      title="Masks and zones"
      back={[name, livePath(stationId, camera)]}
      lead="Drag a shape or its corners. Tap a small dot to add a corner."
    >
      <div class="filters">
        <Loaded from={picture}>
          {({ jpeg }) => <AreasPicture jpeg={jpeg} shapes={shapes} chosen={chosen} onChange={change} />}
        </Loaded>
        {shapes.length > 1 && (
          <Chips
            label="Shape"
            value={`${chosen?.id}`}
            onChange={(id) => setChosenId(Number(id))}
            options={shapes.map(({ id, name }) => [`${id}`, name])}
          />
        )}
        <div class="buttons start">
          <Button look="small" icon={Plus} disabled={!picture.data} act={() => add('mask', `Mask ${masks + 1}`)}>
            Privacy mask
          </Button>
          <AskFirst
            button="Zone"
            look="small"
            icon={Plus}
            title="Add a zone"
            label="Add the zone"
            act={({ name = '' }) => add('zone', name)}
          >
            <NameField
              placeholder="Path"
              hint="Once a camera has a zone, whatever is outside its zones is not recorded."
            />
          </AskFirst>
          {chosen?.kind === 'door' && (
            <Button
              look="small"
              icon={ArrowUpDown}
              act={() => change({ ...chosen, points: chosen.points.toReversed() })}
            >
              Swap sides
            </Button>
          )}
          {chosen && chosen.kind !== 'door' && (
            <Button
              look="small danger"
              icon={Trash2}
              about={chosen.name}
              act={() => setShapes(shapes.filter((shape) => shape !== chosen))}
            >
              Remove
            </Button>
          )}
        </div>
      </div>
      <Form label="Save" done="Saved." act={save}>
        {isChanged && <Notice tone="warning">These changes are not saved yet.</Notice>}
      </Form>
      <div class="card">
        <Facts
          facts={
            door
              ? EXPLAINED
              : { ...EXPLAINED, 'Door line': 'Turn on “It watches a door” in the camera’s settings to draw one.' }
          }
        />
      </div>
      {unmasked > 0 && (
        <DialogForm
          title="Delete the earlier pictures?"
          label="Delete them"
          cancel="Keep them"
          look="danger"
          done="Deleted."
          close={() => setUnmasked(0)}
          act={() => call('deleteHistory', { camera, filesOnly: true })}
        >
          <p>
            The mask is in force. It does not cover {counted(unmasked, 'picture or clip', 'pictures and clips')} that
            this camera stored before.
          </p>
        </DialogForm>
      )}
    </Page>
  );
}
