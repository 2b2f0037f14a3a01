// Cameras for tests and benchmarks: GStreamer's real RTSP server, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const PAYLOADERS = {
  h264: 'h264parse ! rtph264pay config-interval=-1',
  h265: 'h265parse ! rtph265pay config-interval=-1',
  mjpeg: 'rtpjpegpay',
};
const G711 = 'audiotestsrc is-live=true ! audio/x-raw,rate=8000,channels=1 ! alawenc ! rtppcmapay';

export interface RtspStream {
  /** An MP4 or MKV file, such as `makeVideo` gives. Each connection plays it once, from its start. */
  file: string;
  codec?: keyof typeof PAYLOADERS;
  /** Adds G.711 sound, ahead of the video. */
  sound?: boolean;
}

function launch({ file, codec = 'h264', sound }: RtspStream) {
  const demuxer = file.endsWith('.mkv') ? 'matroskademux' : 'qtdemux';
  const video = `filesrc location="${file}" ! ${demuxer} ! queue ! ${PAYLOADERS[codec]} name=pay${sound ? 1 : 0}`;
  return sound ? `${video} ${G711} name=pay0` : video;
}

/**
 * Serves each stream at `url(name)`. With `login` it asks for digest authentication.
 * To reboot a camera, `stop` it and start another on its `port`.
 */
export async function startRtspCamera(
  streams: Record<string, RtspStream>,
  { port = 0, login }: { port?: number; login?: { user: string; password: string } } = {},
) {
  const mounts = Object.fromEntries(Object.entries(streams).map(([name, stream]) => [`/${name}`, launch(stream)]));
  const program = [join(import.meta.dirname, 'rtsp-server.ts'), JSON.stringify({ port, mounts, login })];
  const server = spawn(process.execPath, program, { stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited.then(() => [])]);
  if (!line) throw new Error('The RTSP server did not start. Is libgstrtspserver-1.0-0 installed?');
  return {
    port: Number(line),
    url: (name: string, credentials = '') => `rtsp://${credentials && `${credentials}@`}127.0.0.1:${line}/${name}`,
    /** Keeps its connections open, and sends nothing. */
    hang: () => server.kill('SIGSTOP'),
    resume: () => server.kill('SIGCONT'),
    async stop() {
      server.kill('SIGKILL');
      await exited;
    },
  };
}
