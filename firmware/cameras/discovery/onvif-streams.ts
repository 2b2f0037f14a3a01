import { WatchfulError } from '../../protocol/errors.ts';
import { type OnvifLogin, runOnvifJob, type Stream } from './onvif-jobs.ts';

/** A smaller picture than this loses people who are far away. */
const LEAST_USEFUL_PIXELS = 640 * 360;
const REFUSED = /authori[sz]|authenticat|password|\b40[13]\b/i;
const UNREACHABLE = /ECONN|EHOST|ENET|ENOTFOUND|EAI_|timeout/i;

type Login = Omit<OnvifLogin, 'address'>;

/** The largest stream is the main one. The sub-stream is the smallest useful one of the same view. */
function chooseStreams(streams: Stream[]): { main?: Stream; sub?: Stream } {
  // MJPEG costs far more to receive and cannot be copied into a clip, so it is the last resort.
  const compressed = streams.filter(({ encoding }) => !/jpeg/i.test(encoding));
  const usable = compressed.length > 0 ? compressed : streams;
  const [main, ...others] = usable
    .filter(({ sensor }) => sensor === usable[0]?.sensor)
    .sort((a, b) => b.pixels - a.pixels);
  const smaller = others.filter(({ pixels, uri }) => pixels < (main?.pixels ?? 0) && uri !== main?.uri);
  return { main, sub: smaller.findLast(({ pixels }) => pixels >= LEAST_USEFUL_PIXELS) ?? smaller[0] };
}

export function serviceAddress(typed: string): URL {
  const url = URL.parse(typed.includes('://') ? typed : `http://${typed}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || typed.includes('@')) {
    const remedy = 'Give its host, such as 192.168.1.20:8000, and the user name and password apart from it.';
    throw new WatchfulError('invalid', `That is not an ONVIF camera's address. ${remedy}`);
  }
  if (url.pathname === '/') url.pathname = '/onvif/device_service';
  return url;
}

/** The password goes only to the device that the owner chose, whatever host its answer names. */
function sourceOf({ uri }: Stream, service: URL, { username = '', password = '' }: Login): string {
  const url = /^rtsps?:/i.test(uri) ? URL.parse(uri) : null;
  if (!url)
    throw new WatchfulError('unavailable', `${service.host} offers no RTSP stream. Turn RTSP on in its settings.`);
  url.hostname = service.hostname;
  if (username) Object.assign(url, { username: encodeURIComponent(username), password: encodeURIComponent(password) });
  return url.href;
}

function explain({ message }: Error, host: string): WatchfulError {
  if (REFUSED.test(message)) {
    const remedy = 'Give those of an ONVIF user, which some cameras keep apart from the others.';
    return new WatchfulError('invalid', `${host} refused the user name or password. ${remedy}`);
  }
  const what = UNREACHABLE.test(message) ? 'did not answer' : 'did not answer as an ONVIF camera does';
  return new WatchfulError('unavailable', `${host} ${what}. Check the address, and that ONVIF is turned on.`);
}

/** Asks an ONVIF camera for its streams. */
export async function onvifSources(service: URL, login: Login): Promise<{ source: string; subSource?: string }> {
  const streams = await runOnvifJob({ type: 'streams', address: service.href, ...login }).catch((error) => {
    throw explain(error, service.host);
  });
  const { main, sub } = chooseStreams(streams);
  if (!main) throw new WatchfulError('unavailable', `${service.host} has no video profile. Make one in its settings.`);
  return { source: sourceOf(main, service, login), subSource: sub && sourceOf(sub, service, login) };
}
