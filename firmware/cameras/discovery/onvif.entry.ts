// The thread that speaks ONVIF. It does one job and posts the result.
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import onvif from 'onvif';
import { z } from 'zod';
import { connectCamera, escapeXml } from './onvif-camera.ts';
import type { OnvifJob, OnvifLogin, ProbeReply, Stream } from './onvif-jobs.ts';

const REPLIES = 512;
const PROBES = 3;
const PROFILES = 16;

const Token = z.coerce.string();
const VideoProfile = z.object({
  $: z.object({ token: Token }),
  videoSourceConfiguration: z.object({ sourceToken: Token }).optional(),
  videoEncoderConfiguration: z.object({
    encoding: z.string().default(''),
    resolution: z.object({ width: z.number(), height: z.number() }).default({ width: 0, height: 0 }),
  }),
});

async function probe(devices: string[], waitMs: number): Promise<ProbeReply[]> {
  const replies: ProbeReply[] = [];
  // One device's malformed answer must not hide the others.
  process.on('uncaughtException', () => {});
  onvif.Discovery.on('error', () => {});
  onvif.Discovery.on('device', (reply, { address }) => {
    if (replies.length < REPLIES) replies.push({ reply, from: address });
  });
  // Multicast is often lost on Wi-Fi, so the probe is sent more than once.
  for (let sent = 0; sent < PROBES; sent++) {
    for (const device of devices) onvif.Discovery.probe({ device, resolve: false, timeout: waitMs });
    await sleep(waitMs / PROBES);
  }
  return replies;
}

async function streams(login: OnvifLogin): Promise<Stream[]> {
  const camera = await connectCamera(login);
  // `connect` hides a refused password as an empty list, and asking again brings the refusal out.
  if (!camera.profiles?.length) await promisify(camera.getProfiles).call(camera);
  const profiles = (camera.profiles ?? []).flatMap((profile) => VideoProfile.safeParse(profile).data ?? []);
  const found: Stream[] = [];
  for (const { $, videoSourceConfiguration, videoEncoderConfiguration } of profiles.slice(0, PROFILES)) {
    // A profile that cannot be streamed must not hide those that can.
    const uri = await new Promise<string | undefined>((resolve, reject) => {
      const wanted = { protocol: 'RTSP', profileToken: escapeXml($.token) } as const;
      camera.getStreamUri(wanted, (error, reply) =>
        reply || /SOAP Fault/.test(String(error)) ? resolve(reply?.uri) : reject(error),
      );
    });
    if (!uri) continue;
    const { encoding, resolution } = videoEncoderConfiguration;
    const sensor = videoSourceConfiguration?.sourceToken ?? '';
    found.push({ uri, sensor, encoding, pixels: resolution.width * resolution.height });
  }
  return found;
}

const job: OnvifJob = workerData;
parentPort?.postMessage(job.type === 'probe' ? await probe(job.devices, job.waitMs) : await streams(job));
