// Moves pictures between GStreamer's buffers and frames.
import type { Input } from './feed.ts';
import type { Frame, Plane } from './frame.ts';
import { noteAllocated, noteFreed } from './garbage.ts';
import { alloc, copyOut, gst, type Pointer, read, structs } from './gstreamer.ts';

const [MAP_READ, FULL_RANGE] = [1, 1];
const info: Pointer = alloc(structs.VideoInfo, 1);
const mapped: Pointer = alloc(structs.VideoFrame, 1);

/** Copies the picture of an I420 sample. */
export function copyFrame(sample: Pointer, atMs: number): Frame | undefined {
  if (!gst.videoInfoFromCaps(info, gst.sampleCaps(sample))) return undefined;
  const { width, height, range } = read(info, structs.VideoInfo);
  if (!gst.mapFrame(mapped, info, gst.sampleBuffer(sample), MAP_READ)) return undefined;
  const source = read(mapped, structs.VideoFrame);
  const plane = (index: number, shrink: number): Plane => {
    const stride: number = source.info.strides[index];
    const data = Buffer.allocUnsafeSlow(stride * Math.ceil(height / shrink));
    // The last row need have no padding after it.
    copyOut(data, source.planes[index], data.length - stride + Math.ceil(width / shrink));
    noteAllocated(data.length);
    return { data, stride };
  };
  const frame = {
    atMs,
    width,
    height,
    y: plane(0, 1),
    u: plane(1, 2),
    v: plane(2, 2),
    fullRange: range === FULL_RANGE,
  };
  gst.unmapFrame(mapped);
  return frame;
}

/** Gives a frame's memory back at once, which spares the garbage collector megabytes. It must not be read again. */
export function freeFrame({ y, u, v }: Frame): void {
  for (const { data } of [y, u, v]) {
    noteFreed(data.length);
    (data.buffer as ArrayBuffer).transfer(0);
  }
}

/** The rows of a plane as GStreamer expects them, each padded to four bytes. */
function packed({ data, stride }: Plane, width: number, height: number): Uint8Array {
  const packedStride = Math.ceil(width / 4) * 4;
  if (stride === packedStride && data.length === stride * height) return data;
  const rows = new Uint8Array(packedStride * height);
  for (let row = 0; row < height; row++)
    rows.set(data.subarray(row * stride, row * stride + width), row * packedStride);
  return rows;
}

export function frameInput(frame: Frame, ptsMs: number): Input {
  const { width, height } = frame;
  const [halfWidth, halfHeight] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const chroma = [frame.u, frame.v].map((plane) => packed(plane, halfWidth, halfHeight));
  const colorimetry = frame.fullRange ? '1:4:0:0' : 'bt601';
  return {
    parts: [packed(frame.y, width, 2 * halfHeight), ...chroma],
    caps: `video/x-raw,format=I420,width=${width},height=${height},framerate=0/1,colorimetry=${colorimetry}`,
    keyframe: true,
    ptsMs,
  };
}

/** Caps for the same shape at no more than `maxWidth`, with the even sides that encoders need. */
export function fittedCaps({ width, height }: Frame, maxWidth: number): string {
  const scale = Math.min(1, maxWidth / width);
  const even = (side: number): number => Math.max(2, 2 * Math.floor((side * scale) / 2));
  return `video/x-raw,format=I420,width=${even(width)},height=${even(height)}`;
}
