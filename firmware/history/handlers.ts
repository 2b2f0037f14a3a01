import { readFile } from 'node:fs/promises';
import type { Caller, Handlers } from '../access/caller.ts';
import { WatchfulError } from '../protocol/errors.ts';
import { formatTime } from '../protocol/fields.ts';
import type { Moment } from '../protocol/history.ts';
import type { historyRequests, MomentAt } from '../protocol/requests-history.ts';
import { fitPicture, ONE_PICTURE_BYTES, THUMBNAIL_BYTES } from './picture-size.ts';
import type { Recorder } from './recorder.ts';
import type { History } from './store.ts';

/** Answers give clock times to the minute, so a time that is this near a moment still picks it. */
const NEAR_MS = 60_000;
const NO_PICTURE = 'That moment has no picture: none was kept, or it was deleted.';

interface Parts {
  history: History;
  recorder: Recorder;
  playableClip(path: string): Promise<Uint8Array>;
}

type ReadingHandlers = Pick<Handlers<typeof historyRequests>, 'getPicture' | 'getThumbnail' | 'getClip' | 'timeline'>;

export function historyHandlers({ history, recorder, playableClip }: Parts): ReadingHandlers {
  const { files } = history;

  function pick(wanted: MomentAt, caller: Caller): Moment {
    const moment = candidates(wanted, caller).find(
      ({ id }) => caller.level === 'owner' || files.wasShown(caller.id, id),
    );
    if (moment) return moment;
    throw new WatchfulError(
      'not_found',
      'No such moment was returned to this connection. Find it with "ask" or "find_moments" first.',
    );
  }

  const describe = (moment: Moment, caller: Caller): { moment: string; camera: string; at: string } => ({
    moment: moment.id,
    camera: caller.history.camera(moment.camera).name,
    at: formatTime(moment.fromMs),
  });

  return {
    async getPicture(wanted, caller) {
      const moment = pick(wanted, caller);
      const path = files.path(moment.id, 'picture');
      if (path && caller.level === 'owner') return { ...describe(moment, caller), jpeg: await readFile(path) };
      const jpeg = files.givePicture(moment.id);
      if (!jpeg) throw new WatchfulError('not_found', NO_PICTURE);
      return { ...describe(moment, caller), jpeg: await fitPicture(jpeg, ONE_PICTURE_BYTES) };
    },
    async getThumbnail({ moment }) {
      const path = files.path(moment, 'picture');
      if (!path) throw new WatchfulError('not_found', NO_PICTURE);
      return { jpeg: await fitPicture(await readFile(path), THUMBNAIL_BYTES) };
    },
    async getClip({ range, ...wanted }, caller) {
      const moment = pick(wanted, caller);
      const path = files.path(moment.id, 'clip');
      if (!path) {
        const why =
          moment.state === 'open' ? 'yet. Try again in half a minute' : 'on record: none was kept, or it was deleted';
        throw new WatchfulError('not_found', `That moment has no clip ${why}.`);
      }
      const whole = await playableClip(path);
      const mp4 = range ? whole.subarray(range.start, range.start + range.bytes) : whole;
      return { ...describe(moment, caller), mp4, size: whole.length };
    },
    timeline({ camera, limit, ...period }, { history: view }) {
      recorder.flush();
      const cameras = (camera === undefined ? view.cameras : [view.camera(camera)]).map(({ id }) => id);
      const moments = view.latestMoments(cameras, period, limit + 1);
      return {
        moments: moments.slice(0, limit),
        more: moments.length > limit,
        coverage: cameras.flatMap((id) => view.coverage(id, period).map((span) => ({ camera: id, ...span }))),
      };
    },
  };
}

/** The moments that the request could mean, the likeliest first. */
function candidates({ moment, at, camera }: MomentAt, { history: view }: Caller): Moment[] {
  if (moment !== undefined) return [view.moment(moment)].filter((found) => found !== undefined);
  const atMs = Date.parse(at ?? '');
  const cameras = (camera === undefined ? view.cameras : [view.camera(camera)]).map(({ id }) => id);
  const outside = ({ fromMs, toMs }: Moment): number => Math.max(fromMs - atMs - 999, atMs - toMs, 0);
  return view
    .latestMoments(cameras, { fromMs: atMs - NEAR_MS, toMs: atMs + NEAR_MS }, 500)
    .sort((a, b) => outside(a) - outside(b) || Math.abs(a.fromMs - atMs) - Math.abs(b.fromMs - atMs));
}
