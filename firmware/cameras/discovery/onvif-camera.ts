import { promisify } from 'node:util';
import onvif, { type Cam } from 'onvif';
import type { OnvifLogin } from './onvif-jobs.ts';

const TOKEN_NOT_UNDERSTOOD = /:MustUnderstand\s*</;

/** The library's own methods that depart from the specifications. */
interface Signing {
  _passwordDigest(): unknown;
  _parseChallenge(header: string): { qop?: string };
}

/** The library writes these into its XML as they are. */
export function escapeXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function mendSigning(camera: Cam, password: string): void {
  const { _passwordDigest, _parseChallenge } = camera as unknown as Signing;
  Object.assign(camera, {
    // A user name token's digest is of the password's UTF-8, and the library takes one byte for each character.
    _passwordDigest: () => _passwordDigest.call({ ...camera, password: Buffer.from(password).toString('latin1') }),
    // An HTTP digest's `qop` is a list in any order, with or without spaces.
    _parseChallenge(header) {
      const challenge = _parseChallenge(header);
      return challenge.qop?.split(/\s*,\s*/).includes('auth') ? { ...challenge, qop: 'auth' } : challenge;
    },
  } satisfies Signing);
}

/** Older cameras know only the user name token, and newer ones may know only HTTP digest, and refuse the token. */
export async function connectCamera(login: OnvifLogin, withToken = true): Promise<Cam> {
  const { username = '', password = '' } = login;
  const address = new URL(login.address);
  const camera = new onvif.Cam({
    hostname: address.hostname,
    port: Number(address.port) || undefined,
    path: address.pathname,
    useSecure: address.protocol === 'https:',
    // A camera signs its own certificate, and the password travels only as a digest.
    secureOpts: { rejectUnauthorized: false },
    username: withToken ? escapeXml(username) : username,
    password,
    timeout: 8000,
    // Every request goes to this host, whichever the camera's answers name.
    preserveAddress: true,
    autoconnect: false,
  });
  Object.assign(camera, { useWSSecurity: withToken });
  mendSigning(camera, password);
  let tokenRefused = false;
  camera.on('rawResponse', (xml: string) => {
    tokenRefused ||= withToken && TOKEN_NOT_UNDERSTOOD.test(xml);
  });
  try {
    await promisify(camera.connect).call(camera);
  } catch (error) {
    if (!tokenRefused) throw error;
  }
  return tokenRefused ? connectCamera(login, false) : camera;
}
