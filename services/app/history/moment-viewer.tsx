import { Download, ImageOff, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Moment } from '../../../firmware/protocol/history.ts';
import { Button } from '../controls/action.tsx';
import { download } from '../controls/download.ts';
import { Boxed, useBlobUrl } from '../controls/picture.tsx';
import { Empty, Loaded, Notice } from '../controls/states.tsx';
import { useRequest } from '../session/loading.ts';
import { useSession } from '../session/session.ts';
import { momentTitle } from '../words/moments.ts';

function Clip({ mp4 }: { mp4: Uint8Array }): JSX.Element {
  const [failed, setFailed] = useState(false);
  const url = useBlobUrl(mp4, 'video/mp4');
  if (failed)
    return <Notice tone="warning">This browser cannot play the clip. Save it, and open it in a video player.</Notice>;
  return (
    <div class="viewer">
      <video
        src={url}
        aria-label="The moment’s clip"
        controls
        autoplay
        muted
        playsInline
        onError={() => setFailed(true)}
      />
    </div>
  );
}

/** The picture, and in its place the clip once that is asked for. */
export function MomentViewer({ moment }: { moment: Moment }): JSX.Element {
  const { call } = useSession();
  const { id, box, state, fromMs, hasPicture, hasClip } = moment;
  const [mp4, setMp4] = useState<Uint8Array>();
  const picture = useRequest(
    'getPicture',
    hasPicture ? { moment: id } : undefined,
    state === 'open' ? { everyMs: 10_000 } : { once: true },
  );
  const fetchClip = async (): Promise<Uint8Array> => mp4 ?? (await call('getClip', { moment: id })).mp4;
  const save = (bytes: Uint8Array, extension: string, type: string): void =>
    download(
      `watchful-${new Date(fromMs).toISOString().replace(/:|\.\d+/g, '')}.${extension}`,
      [bytes as Uint8Array<ArrayBuffer>],
      type,
    );
  const jpeg = picture.data?.jpeg;
  return (
    <div class="filters">
      {mp4 ? (
        <Clip mp4={mp4} />
      ) : hasPicture ? (
        <Loaded from={picture}>{({ jpeg }) => <Boxed jpeg={jpeg} box={box} alt={momentTitle(moment)} />}</Loaded>
      ) : (
        <Empty icon={ImageOff} title="No picture">
          None was kept, or it has been deleted. Pictures are kept for less time than words.
        </Empty>
      )}
      <div class="buttons start">
        {hasClip && !mp4 && (
          <Button look="small main" icon={Play} act={() => fetchClip().then(setMp4)}>
            Play the clip
          </Button>
        )}
        {hasClip && (
          <Button look="small" icon={Download} act={async () => save(await fetchClip(), 'mp4', 'video/mp4')}>
            Save clip
          </Button>
        )}
        {jpeg && (
          <Button look="small" icon={Download} act={() => save(jpeg, 'jpg', 'image/jpeg')}>
            Save picture
          </Button>
        )}
      </div>
    </div>
  );
}
