// The thread that follows ONVIF cameras' own motion events, each through a pull-point subscription.
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import { connectCamera } from './onvif-camera.ts';
import type { MotionReport } from './onvif-events.ts';
import type { OnvifLogin } from './onvif-jobs.ts';
import { readMovement } from './onvif-motion.ts';

const RETRY_MS = { first: 5000, longest: 10 * 60_000 };
/** Some cameras answer at once when they have nothing to say. */
const PULL_EVERY_MS = 500;
/** A subscription lasts two minutes and a pull up to one. */
const RENEW_EVERY_MS = 45_000;
/** The library can throw in place of calling back. */
const REPLY_WITHIN_MS = 90_000;

interface Subscription {
  subscriptionReference: { address: { hostname: string } };
}

function inTime<Result>(reply: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const deadline = setTimeout(() => reject(new Error('Network timeout')), REPLY_WITHIN_MS);
    reply.then(resolve, reject).finally(() => clearTimeout(deadline));
  });
}

async function* notifications(login: OnvifLogin): AsyncGenerator<unknown[]> {
  const camera = await inTime(connectCamera(login));
  // Some cameras open a port for each subscription, so here only the host is kept.
  Object.assign(camera, { preserveAddress: false });
  const subscription = await inTime(promisify(camera.createPullPointSubscription).call(camera));
  (subscription as Subscription).subscriptionReference.address.hostname = new URL(login.address).hostname;
  for (let renewedMs = performance.now(); ; ) {
    const reply = await inTime(promisify(camera.pullMessages).call(camera, { messageLimit: 32 }));
    yield [(reply as { notificationMessage?: unknown } | undefined)?.notificationMessage ?? []].flat();
    await sleep(PULL_EVERY_MS);
    if (performance.now() - renewedMs < RENEW_EVERY_MS) continue;
    renewedMs = performance.now();
    // A camera that cannot renew keeps the subscription alive by its pulls, or fails the next one.
    await inTime(promisify(camera.renew).call(camera)).catch(() => {});
  }
}

async function follow(camera: string, login: OnvifLogin): Promise<never> {
  const moving = new Set<string>();
  const report = (on = moving.size > 0): void => parentPort?.postMessage({ camera, on } satisfies MotionReport);
  for (let retryMs = RETRY_MS.first; ; retryMs = Math.min(2 * retryMs, RETRY_MS.longest)) {
    try {
      for await (const batch of notifications(login)) {
        retryMs = RETRY_MS.first;
        for (const { state, on } of batch.flatMap((notification) => readMovement(notification) ?? [])) {
          if (on && state && moving.size < 64) moving.add(state);
          if (on) report(true);
          else if (state && moving.delete(state)) report();
        }
      }
    } catch {
      // Its video is watched all the same, and reports whatever is wrong with the camera.
      moving.clear();
      report();
    }
    await sleep(retryMs);
  }
}

// One camera's malformed answer must not silence the others.
process.on('uncaughtException', () => {});
const logins: Record<string, OnvifLogin> = workerData;
for (const [camera, login] of Object.entries(logins)) follow(camera, login);
