import { openSource } from '../../media/sources/open.ts';
import { explainFailure } from '../../media/sources/source.ts';
import type { WatchedCamera } from '../../protocol/camera-setup.ts';
import { WatchfulError } from '../../protocol/errors.ts';
import { isPushed } from './pushed-video.ts';

/** Resolves once each of a camera's streams has given video, and otherwise rejects with one line that says why not. */
export async function probeCamera(camera: WatchedCamera, clock: () => number): Promise<void> {
  if (isPushed(camera)) return;
  const { name, source, subSource, transport } = camera;
  const streams = [[source, name], ...(subSource ? [[subSource, `The sub-stream of ${name}`]] : [])] as [
    string,
    string,
  ][];
  for (const [address, called] of streams) {
    try {
      for await (const _ of openSource(address, { transport, clock, signal: new AbortController().signal })) break;
    } catch (error) {
      throw new WatchfulError('invalid', explainFailure(error, called));
    }
  }
}
