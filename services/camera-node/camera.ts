import { setTimeout as sleep } from 'node:timers/promises';
import type { Packet } from '../../firmware/media/frame.ts';
import { localCameras } from '../../firmware/media/local-devices.ts';
import { stayConnected } from '../../firmware/media/sources/reconnect.ts';
import { explainFailure } from '../../firmware/media/sources/source.ts';
import { Converter } from './converter.ts';
import { PacketQueue } from './packet-queue.ts';

const LOOK_FOR_CAMERA_EVERY_MS = 5000;

interface CameraOptions {
  /** Without it, the first camera that is plugged in. */
  source?: string;
  signal: AbortSignal;
  /** H.264 in Annex B form, or a JPEG, stamped by the monotonic clock. */
  onPacket(packet: Packet): void;
  onSeeing(seeing: boolean): void;
  onProblem(problem: string): void;
}

async function firstCamera({ signal, onProblem }: CameraOptions): Promise<string | undefined> {
  while (!signal.aborted) {
    const [camera] = await localCameras();
    if (camera) return camera.address;
    onProblem('No camera is plugged in. Connect one, or name it with --source.');
    await sleep(LOOK_FOR_CAMERA_EVERY_MS, undefined, { signal }).catch(() => {});
  }
  return undefined;
}

/** Reads the node's camera until the signal is given, in a form that the hub takes. */
export async function runCamera(options: CameraOptions): Promise<void> {
  const { signal, onPacket, onSeeing, onProblem } = options;
  const source = options.source ?? (await firstCamera(options));
  if (!source) return;
  const [converter, queue] = [new Converter(), new PacketQueue()];
  const finish = (): Promise<void> => queue.drained().then(() => converter.close());
  await stayConnected(
    source,
    { clock: () => performance.now(), signal },
    {
      packet(packet) {
        onSeeing(true);
        queue.add(packet, async () => {
          for await (const converted of converter.convert(packet)) onPacket(converted);
        });
      },
      lost(cause) {
        onSeeing(false);
        onProblem(explainFailure(cause, 'The camera'));
        return finish();
      },
    },
  );
  await finish();
}
