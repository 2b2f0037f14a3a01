// Everything that the hub can ask of its vision process, one row a job.
import type { ClipWriter } from '../../media/clip-writer.ts';
import type { Frame } from '../../media/frame.ts';
import { encodeJpeg } from '../../media/jpeg.ts';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import type { Pushed } from '../../protocol/observations.ts';
import type { CameraPicture } from '../../protocol/requests-media.ts';
import type { Lesson } from '../teaching/lesson.ts';
import { decodePicture, type Study, study } from '../teaching/study.ts';
import type { Watching } from '../watching.ts';
import type { RunningCameras } from './cameras.ts';
import { probeCamera } from './probe.ts';

export interface JobParts {
  watching: Watching;
  cameras: RunningCameras;
  clipWriter: ClipWriter;
  clock(): number;
}

/** Each job takes one input. Inputs and results cross by structured clone, and a `WatchfulError` crosses as itself. */
export function jobsFor({ watching, cameras, clipWriter, clock }: JobParts) {
  async function shown(camera: string, frame: Frame, maxWidth: number): Promise<CameraPicture> {
    const jpeg = await encodeJpeg(frame, { maxWidth, quality: 75 });
    return { jpeg, atMs: frame.atMs, live: cameras.get(camera).isLive(frame) };
  }

  async function livePicture(id: string): Promise<Frame> {
    const frame = await cameras.get(id).picture();
    if (cameras.get(id).isLive(frame)) return frame;
    throw new WatchfulError(
      'unavailable',
      'That camera has no picture just now. Wait until it is watching, or give a picture.',
    );
  }

  return {
    watch: (wanted: WatchedCamera[]) => cameras.watch(wanted),
    push: ({ camera, pushed, atMs }: { camera: string; pushed: Pushed; atMs: number }) =>
      cameras.find(camera)?.push(pushed, atMs),
    probe: (camera: WatchedCamera) => probeCamera(camera, clock),
    transcode: (path: string) => clipWriter.transcode(path),
    liveFrame: async ({ camera, afterMs, width }: { camera: string; afterMs: number; width: number }) =>
      await shown(camera, await cameras.get(camera).liveFrame(afterMs), width),
    snapshot: async ({ camera, width }: { camera: string; width: number }) =>
      await shown(camera, await cameras.get(camera).picture(), width),
    learn: (lessons: Lesson[]) => watching.learn(lessons),
    study: async ({ picture, ...wanted }: Study & { picture?: Uint8Array }) =>
      await study(watching.inference, await (picture ? decodePicture(picture) : livePicture(wanted.camera)), wanted),
    finish: async (_: undefined) => {
      await cameras.close();
      await clipWriter.drained();
    },
  };
}

type Jobs = ReturnType<typeof jobsFor>;
export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;
