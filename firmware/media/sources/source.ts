import { WatchfulError } from '../../protocol/errors.ts';
import type { Packet } from '../frame.ts';

export interface SourceOptions {
  transport?: 'tcp' | 'udp';
  /** The hub's time, in milliseconds since the Unix epoch. */
  clock(): number;
  /** Ends the packets, without an error. */
  signal: AbortSignal;
}

/** One connection to a camera. */
export type Packets = AsyncGenerator<Packet, void>;

/** What can go wrong with a camera, as the rest of a sentence that begins with its name. None quotes the address. */
const FAULTS = {
  address: 'has an address that cannot be read. Write it as rtsp://user:password@host:554/path.',
  unreachable: 'cannot be reached. Check its address and port, and that it is on and connected.',
  denied: 'refused the password. Check the user name and password in its address.',
  noLogin: 'needs a password. Put it in the address, as in rtsp://user:password@host/path.',
  path: "has no stream at that path. Check the part of the address after the host in the camera's manual.",
  certificate: 'has a certificate that is not trusted. Use its rtsp:// or http:// address.',
  transport: 'does not offer video over this transport. Switch it between TCP and UDP.',
  refused: 'answered with an error. Restart it, and close other programs that are watching it.',
  notVideo: 'sends nothing that can be watched. Use its H.264, H.265 or MJPEG stream, or its JPEG snapshot.',
  silent: 'sends no video. Check its power and its connection.',
  ended: 'ended its stream. Check its power and its connection.',
  offline: 'has gone offline. Check its power and its connection.',
  noDevice: 'is not plugged in, or may not be opened. Check the cable, and that this user is in the "video" group.',
  busyDevice: 'is in use by another program. Close that program.',
  noLibcamera: 'needs libcamera. Run: sudo apt-get install gstreamer1.0-libcamera',
} as const;
export type Fault = keyof typeof FAULTS;

export class SourceError extends WatchfulError {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super('unavailable', `The camera ${FAULTS[fault]}`);
    this.fault = fault;
  }
}

/** One line for the owner about why a camera gives no video. */
export function explainFailure(error: unknown, cameraName: string): string {
  if (error instanceof SourceError) return `${cameraName} ${FAULTS[error.fault]}`;
  return error instanceof WatchfulError ? error.message : `${cameraName} ${FAULTS.notVideo}`;
}
