import { PARSERS } from '../codecs.ts';
import { gst, takeString } from '../gstreamer.ts';
import { Pipeline, PipelineError } from '../pipeline.ts';
import type { Address } from './address.ts';
import { LIVE_SINK, livePackets } from './live-pipeline.ts';
import { type Fault, type Packets, SourceError, type SourceOptions } from './source.ts';

const UNPACKERS: Record<string, string> = {
  H264: `rtph264depay ! ${PARSERS.h264}`,
  H265: `rtph265depay ! ${PARSERS.h265}`,
  JPEG: 'rtpjpegdepay',
  'MP4V-ES': 'rtpmp4vdepay ! mpeg4videoparse',
};

/**
 * TCP delivers in order, so nothing need be held back. Receiving costs by the packet, so the camera is asked for large
 * ones, which it is free to ignore. UDP gets a moment to sort its packets.
 */
const TRANSPORTS = {
  tcp: 'protocols=tcp latency=0 buffer-mode=none rtp-blocksize=64000',
  udp: 'protocols=udp latency=200 udp-buffer-size=2097152',
};

/** The first that GStreamer's words match. */
const FAULTS: [RegExp, Fault][] = [
  [/Unauthorized|Forbidden|\(40[13]\)|authentication/i, 'denied'],
  [/Not Found|\(404\)/i, 'path'],
  [/certificate|TLS/, 'certificate'],
  [/transport|protocols|\(461\)/i, 'transport'],
  [/Failed to connect/i, 'unreachable'],
  [/Parse error|SDP|No supported stream|negotiated/i, 'notVideo'],
  [/\([45]\d\d\)/, 'refused'],
];

function unpacker(caps: string): string | undefined {
  return UNPACKERS[/encoding-name=\(string\)([\w-]+)/.exec(caps)?.[1] ?? ''];
}

export async function* rtspPackets({ url, login }: Address, options: SourceOptions): Packets {
  const transport = TRANSPORTS[options.transport ?? 'tcp'];
  const pipeline = new Pipeline(
    `rtspsrc name=camera ${transport} tcp-timeout=10000000 user-agent=Watchful ${LIVE_SINK}`,
  );
  pipeline.set('camera', 'location', url.href);
  if (login) {
    pipeline.set('camera', 'user-id', login.user);
    pipeline.set('camera', 'user-pw', login.password);
  }
  // Sound is never asked for, so it costs nothing and cannot be stored.
  let offered: 'nothing' | 'other' | 'video' = 'nothing';
  pipeline.on('camera', 'select-stream', (_source, _index, caps) => {
    if (offered === 'video') return 0;
    offered = unpacker(takeString(gst.printCaps(caps))) ? 'video' : 'other';
    return Number(offered === 'video');
  });
  pipeline.routeFirstStream('camera', unpacker);
  try {
    yield* livePackets(pipeline, options);
  } catch (error) {
    if ((offered as string) === 'other') throw new SourceError('notVideo');
    const words = error instanceof PipelineError ? `${error.message} ${error.detail.replace(/^.*\n/, '')}` : '';
    const fallback = offered === 'nothing' ? 'unreachable' : 'ended';
    throw new SourceError(FAULTS.find(([pattern]) => pattern.test(words))?.[1] ?? fallback);
  }
}
