import { promisify } from 'node:util';
import onvif, { type Cam } from 'onvif';
import type { OnvifLogin } from './onvif-jobs.ts';

/** The library writes these into its XML as they are. */
export function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export async function connectCamera({ address: href, username = '', password = '' }: OnvifLogin): Promise<Cam> {
  const address = new URL(href);
  const camera = new onvif.Cam({
    hostname: address.hostname,
    port: Number(address.port) || undefined,
    path: address.pathname,
    useSecure: address.protocol === 'https:',
    // A camera signs its own certificate, and the password travels only as a digest.
    secureOpts: { rejectUnauthorized: false },
    username: escapeXml(username),
    password,
    timeout: 8000,
    // Every request goes to this host, whichever the camera's answers name.
    preserveAddress: true,
    autoconnect: false,
  });
  await promisify(camera.connect).call(camera);
  return camera;
}
