// The thread that speaks ONVIF. It does one job and posts the result.
import { promisify } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { connectCamera, escapeXml } from './onvif-camera.ts';
import type { OnvifJob, OnvifLogin, ProbeReply, Stream } from './onvif-jobs.ts';
import { probeFrom } from './ws-discovery.ts';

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

async function probe(addresses: string[], waitMs: number): Promise<ProbeReply[]> {
  // The parser can throw in place of calling back.
  process.on('uncaughtException', () => {});
  return (await Promise.all(addresses.map((address) => probeFrom(address, waitMs)))).flat();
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
parentPort?.postMessage(job.type === 'probe' ? await probe(job.addresses, job.waitMs) : await streams(job));
