// The hub's side of "That's nothing" and of the station's questions. Corrections reach vision in the camera's set-up.
import { readFile } from 'node:fs/promises';
import type { Handlers } from '../../access/caller.ts';
import type { Cameras } from '../../cameras/registry.ts';
import type { Recorder } from '../../history/recorder.ts';
import type { History } from '../../history/store.ts';
import { Correction } from '../../protocol/camera-setup.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Box } from '../../protocol/fields.ts';
import type { visionRequests } from '../../protocol/requests-vision.ts';
import type { Clock } from '../../system/clock.ts';
import { Doubts } from './doubts.ts';
import { patternOf } from './pattern.ts';

/** Past this the oldest gives way, since the things in a home move on. */
const MOST_FOR_A_CAMERA = 64;
const PATTERN_FROM_PIXELS = 192;

interface Parts {
  history: History;
  recorder: Recorder;
  cameras: Cameras;
  clock: Clock;
}

async function patternIn(jpeg: Uint8Array, box: Box): Promise<string> {
  const { default: sharp } = await import('sharp');
  const grey = sharp(jpeg).resize(PATTERN_FROM_PIXELS).greyscale().raw();
  const { data, info } = await grey.toBuffer({ resolveWithObject: true });
  return Buffer.from(patternOf({ columns: info.width, rows: info.height, y: data }, box)).toString('base64');
}

export function startCorrections({ history, recorder, cameras, clock }: Parts): {
  handlers: Handlers<typeof visionRequests>;
} {
  const doubts = new Doubts();

  function revise(camera: string, change: (corrections: Correction[]) => Correction[]): void {
    const setup = cameras.setup(camera);
    const revised = setup && { ...setup, corrections: change(setup.corrections).slice(-MOST_FOR_A_CAMERA) };
    if (revised) cameras.change(camera, revised);
  }

  function remove(moment: string): void {
    history.db.run('DELETE FROM alerts WHERE moment = ?', moment);
    history.removeMoment(moment);
  }

  recorder.on('observation', (observation) => {
    if (observation.type === 'moment') {
      // A report that was already on its way must not bring a dismissed moment back.
      const { id, camera } = observation.moment;
      if (cameras.setup(camera)?.corrections.some((correction) => correction.id === id)) remove(id);
    } else if (observation.type === 'unsure') {
      const watched = cameras.watched();
      const camera = watched.find(({ id }) => id === observation.camera);
      doubts.list(watched, clock());
      if (camera) doubts.add(observation, camera);
    }
  });

  const listCorrections = (): (Correction & { camera: string })[] =>
    cameras
      .watched()
      .flatMap(({ id, corrections }) => corrections.map((correction) => ({ ...correction, camera: id })));

  return {
    handlers: {
      async dismissMoment({ moment: id }, caller) {
        const moment = caller.history.moment(id);
        if (!moment) throw new WatchfulError('not_found', `There is no moment "${id}". It may be removed already.`);
        const path = history.files.path(id, 'picture');
        const pattern = path && moment.box && (await patternIn(await readFile(path), moment.box));
        const { data: correction } = Correction.safeParse({ ...moment, atMs: clock(), real: false, pattern });
        if (correction) revise(moment.camera, (earlier) => [...earlier.filter((it) => it.id !== id), correction]);
        remove(id);
        return { learned: Boolean(correction?.pattern && cameras.setup(moment.camera)) };
      },
      listDoubts: () => ({ doubts: doubts.list(cameras.watched(), clock()) }),
      async answerDoubt({ doubt: id, real }) {
        const doubt = doubts.list(cameras.watched(), clock()).find((open) => open.id === id);
        if (!doubt)
          throw new WatchfulError('not_found', `There is no open question "${id}". It may be answered already.`);
        doubts.remove(id);
        const { label, box, jpeg } = doubt;
        const correction = { id, atMs: clock(), label, box, real, pattern: await patternIn(jpeg, box) };
        revise(doubt.camera, (earlier) => [...earlier, correction]);
        return {};
      },
      listCorrections: () => ({ corrections: listCorrections().map(({ pattern: _, ...correction }) => correction) }),
      undoCorrection({ correction: id }) {
        const correction = listCorrections().find((made) => made.id === id);
        if (!correction)
          throw new WatchfulError('not_found', `There is no correction "${id}". It may be undone already.`);
        revise(correction.camera, (earlier) => earlier.filter((made) => made.id !== id));
        return {};
      },
    },
  };
}
