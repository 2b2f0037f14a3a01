// The pictures that go with an answer, for those who may see.
import { readFile } from 'node:fs/promises';
import type { Caller } from '../access/caller.ts';
import type { MomentFiles } from '../history/files.ts';
import { fitPicture, ONE_OF_FOUR_PICTURES_BYTES, ONE_PICTURE_BYTES } from '../history/picture-size.ts';
import type { Answer } from '../protocol/answer.ts';
import { withLine } from './reply.ts';
import { listOf } from './sentences/grammar.ts';
import { TimeWords } from './sentences/times.ts';

const ATTACHED = 4;
const DATED = 6;

export async function withPictures(
  answer: Answer,
  { id, level, history: view }: Caller,
  files: MomentFiles,
): Promise<Answer> {
  const pictured = answer.moments
    .filter((moment) => moment.picture_available)
    .sort((a, b) => Date.parse(b.from) - Date.parse(a.from));
  const fetchable = answer.moments.filter(
    (moment) => moment.picture_available || moment.clip_available || moment.state === 'open',
  );
  if (level !== 'owner' && fetchable.length > 0)
    files.markShown(
      id,
      fetchable.map((moment) => moment.id),
    );
  if (pictured.length === 0) return answer;

  const maxBytes = pictured.length === 1 ? ONE_PICTURE_BYTES : ONE_OF_FOUR_PICTURES_BYTES;
  const read = async (moment: string): Promise<Uint8Array | undefined> => {
    if (level === 'owner') {
      const path = files.path(moment, 'picture');
      return path === undefined ? undefined : readFile(path);
    }
    const whole = files.givePicture(moment);
    return whole && fitPicture(whole, maxBytes);
  };
  const loading = pictured.slice(0, ATTACHED).map(async ({ id: moment, camera, from: at }) => {
    // A damaged picture must not cost the answer.
    const jpeg = await read(moment).catch(() => undefined);
    return jpeg ? [{ moment, camera, at, jpeg }] : [];
  });
  const pictures = (await Promise.all(loading)).flat();
  const others = pictured.slice(ATTACHED);
  if (others.length === 0 || level === 'owner') return { ...answer, pictures };
  const times = new TimeWords(view.station.timezone, view.asOfMs);
  const when = listOf(
    others
      .slice(0, DATED)
      .map(({ from }) => times.time(Date.parse(from)))
      .concat(others.length > DATED ? ['earlier'] : []),
  );
  const more = others.length === 1 ? 'is 1 more' : `are ${others.length} more`;
  const line = `The latest ${pictures.length} pictures are attached. There ${more} in this answer, from ${when}: “get_picture” with “at” fetches one.`;
  return withLine({ ...answer, pictures }, view, line);
}
