// The thread on which assistants' questions run.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { openHistoryDatabase } from '../history/schema.ts';
import { outcomeOf } from '../protocol/link-calls.ts';
import { type Job, runJob } from './job.ts';

// On Linux this lowers one thread, so that the owner's questions get the processor first.
setPriority(Math.min(19, getPriority() + 5));
const db = openHistoryDatabase(workerData as string, { readOnly: true });

parentPort?.on('message', async (job: Job) => {
  let fault: unknown;
  const outcome = await outcomeOf(
    () => runJob(job, db),
    (error) => {
      fault = error;
    },
  );
  parentPort?.postMessage({ outcome, fault });
});
