import { CloudSun, GraduationCap, KeyRound, type LucideIcon, PawPrint, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import type { LessonKind, LessonSummary } from '../../../firmware/protocol/requests-teaching.ts';
import { AskFirst } from '../controls/dialog.tsx';
import { CardHead } from '../controls/list.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Empty, Loaded } from '../controls/states.tsx';
import { withQuery } from '../frame/query.ts';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';
import { counted, dotted, listed } from '../words/counts.ts';

const ICONS: Record<LessonKind, LucideIcon> = { thing: KeyRound, pet: PawPrint, scene: CloudSun };

function Readiness({ worksIn, separation }: LessonSummary): JSX.Element {
  if (worksIn.length === 0) return <Badge tone="warning">Needs more</Badge>;
  if (separation === 'good') return <Badge tone="good">Ready</Badge>;
  return <Badge>{separation === 'fair' ? 'Fair' : 'Untested'}</Badge>;
}

function Lesson({ lesson }: { lesson: LessonSummary }): JSX.Element {
  const { call } = useSession();
  const overview = useOverview();
  const { name, kind, places, examples, counterexamples, advice } = lesson;
  const cameras = listed(places.map(({ camera }) => cameraName(overview, camera)));
  return (
    <article class="card">
      <CardHead
        icon={ICONS[kind]}
        title={name}
        detail={dotted(counted(examples + counterexamples, 'picture'), cameras)}
      >
        <Readiness {...lesson} />
      </CardHead>
      <p class="soft">{advice}</p>
      <div class="buttons start">
        <a class="button small" href={withQuery('/app/teach/picture', { name, cam: places[0]?.camera })}>
          Add a picture
        </a>
        <AskFirst
          button="Undo"
          look="small"
          about={name}
          title="Take back the last picture?"
          label="Take it back"
          act={() => call('forgetLesson', { name, lastPicture: true })}
        />
        <AskFirst
          look="small danger"
          about={name}
          title={`Forget ${name}?`}
          label="Forget"
          act={() => call('forgetLesson', { name })}
        >
          <p>
            {kind === 'pet'
              ? 'Its moments stay in the history, without the name.'
              : 'Its moments are deleted from the history.'}
          </p>
        </AskFirst>
      </div>
    </article>
  );
}

export function Lessons(): JSX.Element {
  const loaded = useRequest('listLessons', {});
  const begin = (look: string): JSX.Element => (
    <a class={`button main ${look}`} href="/app/teach/picture">
      <Plus />
      Teach something
    </a>
  );
  return (
    <Page title="Teaching" back={['Cameras', '/app/cameras']} action={!!loaded.data?.lessons.length && begin('small')}>
      <Loaded from={loaded}>
        {({ lessons }) =>
          lessons.length > 0 ? (
            lessons.map((lesson) => <Lesson key={lesson.name} lesson={lesson} />)
          ) : (
            <Empty icon={GraduationCap} title="Nothing has been taught yet" action={begin('')}>
              Show the station your keys, your pet or the balcony in the rain, and you can then ask about them by name.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
