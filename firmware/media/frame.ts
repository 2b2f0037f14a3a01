export type Codec = 'h264' | 'h265' | 'jpeg' | 'other';

/** What a decoder must know of a stream. Packets share one of these for as long as the stream stays the same. */
export interface Format {
  codec: Codec;
  /** GStreamer's description, with the parameter sets where the packets do not carry them. */
  caps: string;
}

/** One encoded picture, as it came from a camera. */
export interface Packet {
  /** When it was taken, by the hub's clock. With B-frames this is not in the order of arrival. */
  atMs: number;
  data: Uint8Array;
  /** It decodes without any packet before it. */
  keyframe: boolean;
  format: Format;
}

export interface Plane {
  data: Uint8Array;
  /** Bytes from one row to the next. */
  stride: number;
}

/** One decoded picture in I420, with the privacy masks already applied. `u` and `v` are half as wide and high as `y`. */
export interface Frame {
  atMs: number;
  width: number;
  height: number;
  y: Plane;
  u: Plane;
  v: Plane;
  /** Black is 0 and white 255, as in JPEG. Otherwise they are 16 and 235. */
  fullRange?: boolean;
}

const CODECS: Record<string, Codec> = { 'video/x-h264': 'h264', 'video/x-h265': 'h265', 'image/jpeg': 'jpeg' };

export function mediaType(caps: string): string {
  return caps.split(',', 1)[0] ?? '';
}

export function formatOf(caps: string): Format {
  return { codec: CODECS[mediaType(caps)] ?? 'other', caps };
}

/** H.264 in Annex B form, one access unit a packet, with the parameter sets before each keyframe. */
export const ANNEX_B_H264: Format = formatOf('video/x-h264,stream-format=byte-stream,alignment=au');
