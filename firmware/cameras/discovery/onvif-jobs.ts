import { Worker } from 'node:worker_threads';

export interface OnvifLogin {
  /** The camera's device service. */
  address: string;
  username?: string;
  password?: string;
}

export type OnvifJob = { type: 'probe'; addresses: string[]; waitMs: number } | ({ type: 'streams' } & OnvifLogin);

/** An answer to a probe, as the library has parsed it. */
export interface ProbeReply {
  reply: unknown;
  from: string;
}

export interface Stream {
  uri: string;
  /** Streams of one sensor show the same view. */
  sensor: string;
  pixels: number;
  encoding: string;
}

interface Results {
  probe: ProbeReply[];
  streams: Stream[];
}

const JOB_WITHIN_MS = 20_000;
/** The library uses `url.parse`, which Node would warn the owner of. */
export const QUIETLY = ['--no-deprecation'];

/** The library throws from its own callbacks when a device answers oddly, so it runs where that ends only a thread. */
export async function runOnvifJob<Job extends OnvifJob>(job: Job): Promise<Results[Job['type']]> {
  const worker = new Worker(new URL(import.meta.resolve('#dist/onvif.js')), { workerData: job, execArgv: QUIETLY });
  const deadline = setTimeout(() => worker.terminate(), JOB_WITHIN_MS);
  try {
    return await new Promise((resolve, reject) => {
      worker.on('message', resolve).on('error', reject);
      worker.on('exit', () => reject(new Error('Network timeout')));
    });
  } finally {
    clearTimeout(deadline);
    await worker.terminate();
  }
}
