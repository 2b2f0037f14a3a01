import { EyeOff, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Moment, Span } from '../../../firmware/protocol/history.ts';
import { lengthOf, STATED_GAP_MS } from '../../../firmware/protocol/spans.ts';
import { useInView } from '../controls/in-view.ts';
import { Row } from '../controls/list.tsx';
import { Jpeg } from '../controls/picture.tsx';
import { useRequest } from '../session/loading.ts';
import { cameraName, useOverview } from '../session/overview.ts';
import { dotted } from '../words/counts.ts';
import { iconOf, momentTitle, pathOf, stayOf } from '../words/moments.ts';
import { duration } from '../words/times.ts';

export type Gap = Span & { camera: string };

function Thumbnail({
  id,
  label,
  hasPicture,
  hasClip,
}: Pick<Moment, 'id' | 'label' | 'hasPicture' | 'hasClip'>): JSX.Element {
  const [element, seen] = useInView<HTMLSpanElement>({ once: true });
  const { data } = useRequest('getThumbnail', seen && hasPicture ? { moment: id } : undefined, { once: true });
  const Icon = iconOf(label);
  return (
    <span ref={element} class="thumbnail">
      {data ? <Jpeg jpeg={data.jpeg} alt="" /> : <Icon />}
      {hasClip && <Play class="has-clip" role="img" aria-label="With a clip" />}
    </span>
  );
}

/** The overview is renewed every few seconds, which must not redraw a thousand rows that say the same. */
export function MomentRow({ moment }: { moment: Moment }): JSX.Element {
  const overview = useOverview();
  const { times, station } = overview;
  const { id, label, hasPicture, hasClip } = moment;
  const [title, href] = [momentTitle(moment), pathOf(station.id, moment)];
  const detail = dotted(times.when(moment.fromMs), cameraName(overview, moment.camera), stayOf(moment));
  return useMemo(
    () => <Row picture={<Thumbnail {...{ id, label, hasPicture, hasClip }} />} {...{ title, detail, href }} />,
    [id, label, hasPicture, hasClip, title, detail, href],
  );
}

export function GapRow({ gap }: { gap: Gap }): JSX.Element {
  const overview = useOverview();
  const { times } = overview;
  const start = times.clock(gap.fromMs);
  const end = times.nowMs - gap.toMs < STATED_GAP_MS / 2 ? 'now' : times.clock(gap.toMs);
  const hatched = (
    <span class="thumbnail gap">
      <EyeOff />
    </span>
  );
  return (
    <Row
      picture={hatched}
      title={`${cameraName(overview, gap.camera)} was not watched`}
      detail={dotted(start === end ? 'All day' : `${start} to ${end}`, duration(lengthOf(gap)))}
    />
  );
}
