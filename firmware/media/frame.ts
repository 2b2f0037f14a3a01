/** One encoded picture, as it came from a camera. */
export interface Packet {
  /** When it was taken, by the hub's clock. With B-frames this is not in the order of arrival. */
  atMs: number;
  data: Uint8Array;
  /** It decodes without any packet before it. */
  keyframe: boolean;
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
}
