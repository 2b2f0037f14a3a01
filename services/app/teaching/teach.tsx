// One more picture for a lesson: the camera's view is held still, and the owner frames what matters in it.
import { RefreshCw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Box, Point } from '../../../firmware/protocol/fields.ts';
import type { LessonKind, LessonSummary } from '../../../firmware/protocol/requests-teaching.ts';
import { NoCameras } from '../cameras/tiles.tsx';
import { Button, type Fields, Form } from '../controls/action.tsx';
import { Drawing, drag, Handle, Outline, shifted } from '../controls/drawing.tsx';
import { Chips, NameField } from '../controls/fields.tsx';
import { Page } from '../controls/page.tsx';
import { Loaded, Notice } from '../controls/states.tsx';
import { useQuery } from '../frame/query.ts';
import { useLoading, useRequest } from '../session/loading.ts';
import { useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';

const KINDS: Record<LessonKind, { words: string; example: string; how: string }> = {
  thing: {
    words: 'A thing',
    example: 'keys',
    how: 'Put it where the camera sees it, and fit the frame closely around it.',
  },
  pet: {
    words: 'A pet',
    example: 'Rex',
    how: 'Fit the frame around your pet. You can also name it from a moment in History.',
  },
  scene: {
    words: 'A scene',
    example: 'rain',
    how: 'Frame the place that changes. It needs pictures with the scene, and without.',
  },
};
const FIRST_BOX = { x: 0.4, y: 0.35, width: 0.2, height: 0.3 };

/** Two opposite corners, in either order. */
type Corners = [Point, Point];

const cornersOf = ({ x, y, width, height }: Box): Corners => [
  { x, y },
  { x: Math.min(1, x + width), y: Math.min(1, y + height) },
];

function boxOf([a, b]: Corners): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

function Framing({
  jpeg,
  corners,
  onChange,
}: {
  jpeg: Uint8Array;
  corners: Corners;
  onChange(to: Corners): void;
}): JSX.Element {
  const [a, b] = corners;
  const grab = (event: PointerEvent): void => drag(event, (by) => onChange(shifted(corners, by) as Corners));
  const frame = (
    <Outline points={[a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }]} class="frame-of chosen" onPointerDown={grab} />
  );
  return (
    <Drawing jpeg={jpeg} shapes={frame}>
      <Handle label="First corner" at={a} onMove={(to) => onChange([to, b])} />
      <Handle label="Second corner" at={b} onMove={(to) => onChange([a, to])} />
    </Drawing>
  );
}

function Teacher({ camera, lesson }: { camera: string; lesson?: LessonSummary }): JSX.Element {
  const { call } = useSession();
  const { times } = useOverview();
  const [, change] = useQuery();
  const [round, setRound] = useState(0);
  const picture = useLoading(`${round}`, () => call('getSnapshot', { camera, width: 1920 }), { once: true });
  const [corners, setCorners] = useState(
    cornersOf(lesson?.places.find((place) => place.camera === camera)?.box ?? FIRST_BOX),
  );
  const [newKind, setNewKind] = useState<LessonKind>('thing');
  const [shows, setShows] = useState('yes');
  const kind = lesson?.kind ?? newKind;

  async function teach({ name = lesson?.name ?? '' }: Fields): Promise<void> {
    if (!picture.data) throw new Error('The camera has given no picture yet.');
    const taught = await call('teach', {
      name,
      kind,
      camera,
      picture: picture.data.jpeg,
      box: boxOf(corners),
      shows: shows === 'yes',
    });
    change({ name: taught.name });
    setRound(round + 1);
  }
  const again = (
    <Button icon={RefreshCw} act={() => setRound(round + 1)}>
      New picture
    </Button>
  );
  return (
    <Form label="Teach" slow="Studying it…" done="Learnt." act={teach} beside={again}>
      {!lesson && (
        <Chips
          label="Kind"
          value={kind}
          onChange={(chosen: LessonKind) => setNewKind(chosen)}
          options={Object.entries(KINDS).map(([value, { words }]) => [value as LessonKind, words])}
        />
      )}
      <p class="soft">{KINDS[kind].how}</p>
      <Loaded from={picture}>{({ jpeg }) => <Framing jpeg={jpeg} corners={corners} onChange={setCorners} />}</Loaded>
      {picture.data?.live === false && (
        <Notice tone="warning">This picture is not the present. It is from {times.when(picture.data.atMs)}.</Notice>
      )}
      {lesson ? (
        <>
          <Chips
            label="What the frame holds"
            value={shows}
            onChange={setShows}
            options={[
              ['yes', `This is ${lesson.name}`],
              ['no', `This is not ${lesson.name}`],
            ]}
          />
          <div role="status">
            <Notice>{lesson.advice}</Notice>
          </div>
        </>
      ) : (
        <NameField label="What do you call it?" placeholder={KINDS[kind].example} />
      )}
    </Form>
  );
}

export function Teach(): JSX.Element {
  const { cameras } = useOverview();
  const [{ name, cam }, change] = useQuery();
  const loaded = useRequest('listLessons', {});
  const camera = cameras.find(({ id }) => id === cam) ?? cameras[0];
  return (
    <Page title={name ? `Teach “${name}”` : 'Teach something'} back={['Teaching', '/app/teach']}>
      {cameras.length > 1 && (
        <Chips
          label="Camera"
          value={camera?.id ?? ''}
          onChange={(cam) => change({ cam })}
          options={cameras.map(({ id, name }) => [id, name])}
        />
      )}
      <Loaded from={loaded}>
        {({ lessons }) =>
          camera ? (
            <Teacher key={camera.id} camera={camera.id} lesson={lessons.find((lesson) => lesson.name === name)} />
          ) : (
            <NoCameras />
          )
        }
      </Loaded>
    </Page>
  );
}
