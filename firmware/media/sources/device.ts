// Cameras that are plugged into this machine.
import { hasElement } from '../codecs.ts';
import { Pipeline, PipelineError } from '../pipeline.ts';
import { LIVE_SINK, livePackets } from './live-pipeline.ts';
import { type Packets, SourceError, type SourceOptions } from './source.ts';

/** Raw pictures are too large to be kept for seconds, so they are compressed as they come. */
const COMPRESS = 'videorate drop-only=true max-rate=10 ! videoconvert ! video/x-raw,format=I420 ! jpegenc quality=85';

/** What is asked of a device, the cheapest first. */
const MODES = [
  'image/jpeg,width=[640,1280]',
  `video/x-raw,width=[640,1280] ! ${COMPRESS}`,
  'image/jpeg',
  `video/x-raw ! ${COMPRESS}`,
];

const RESOURCE_BUSY = 4;

/** Tries each mode until the device gives pictures in one. `element` is GStreamer's source, with its name `camera`. */
export async function* devicePackets(
  element: string,
  properties: Record<string, string>,
  options: SourceOptions,
  modes = MODES,
): Packets {
  let started = false;
  for (const mode of modes) {
    try {
      const pipeline = new Pipeline(`${element} name=camera ! ${mode} ! ${LIVE_SINK}`);
      for (const [name, value] of Object.entries(properties)) pipeline.set('camera', name, value);
      for await (const packet of livePackets(pipeline, options)) {
        started = true;
        yield packet;
      }
      return;
    } catch (error) {
      if (started) throw new SourceError('noDevice');
      if (!(error instanceof PipelineError) || error.domain !== 'resource') continue;
      if (error.code === RESOURCE_BUSY) throw new SourceError('busyDevice');
      if (/identify|open|not a device|capture device|find/i.test(error.message)) throw new SourceError('noDevice');
    }
  }
  throw new SourceError('notVideo');
}

export function v4l2Packets(device: string, options: SourceOptions): Packets {
  return devicePackets('v4l2src', { device }, options);
}

/** Without a name, libcamera takes the first camera that it finds. */
export function libcameraPackets(name: string, options: SourceOptions): Packets {
  if (!hasElement('libcamerasrc')) throw new SourceError('noLibcamera');
  const modes = ['NV12', 'YUY2'].map((format) => `video/x-raw,format=${format},width=1280,height=720 ! ${COMPRESS}`);
  return devicePackets('libcamerasrc', name ? { 'camera-name': name } : {}, options, modes);
}
