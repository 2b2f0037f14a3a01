import querystring from 'node:querystring';
import { z } from 'zod';
import { Name } from '../../protocol/fields.ts';
import type { FoundCamera } from '../../protocol/requests-nodes.ts';
import { type ProbeReply, runOnvifJob } from './onvif-jobs.ts';
import { Text } from './onvif-motion.ts';

const WAIT_MS = 3000;

const Reply = z.object({
  probeMatches: z.object({ probeMatch: z.object({ XAddrs: Text, scopes: Text.catch('') }) }),
});

function cameraIn({ reply, from }: ProbeReply): FoundCamera | undefined {
  const match = Reply.safeParse(reply).data?.probeMatches.probeMatch;
  if (!match) return undefined;
  const urls = match.XAddrs.split(/\s+/).flatMap((text) => (/^https?:/.test(text) && URL.parse(text)) || []);
  const url = urls.find(({ hostname }) => hostname === from) ?? urls[0];
  if (!url) return undefined;
  // Cameras often list a stale address, and the owner's password must go only to the device that answered.
  url.hostname = from;
  const scope = (key: string) => new RegExp(`onvif://www.onvif.org/${key}/(\\S+)`).exec(match.scopes)?.[1] ?? '';
  const [name, hardware] = [querystring.unescape(scope('name')), querystring.unescape(scope('hardware'))];
  const title = Name.safeParse(name.includes(hardware) ? name : `${name} ${hardware}`).data ?? from;
  return { kind: 'onvif', name: title, address: url.origin + url.pathname };
}

/** Asks for ONVIF cameras by WS-Discovery from these addresses of the machine's own. */
export async function probeOnvif(addresses: string[]): Promise<FoundCamera[]> {
  if (addresses.length === 0) return [];
  const replies = await runOnvifJob({ type: 'probe', addresses, waitMs: WAIT_MS });
  const cameras = new Map(replies.flatMap((reply) => cameraIn(reply) ?? []).map((camera) => [camera.address, camera]));
  return [...cameras.values()].sort((a, b) => a.address.localeCompare(b.address, 'en', { numeric: true }));
}
