// What Raspberry Pi Imager writes: cloud-init's files, or in version 1 a shell script. It is only read, never run.
import { split } from 'shlex';
import { parse } from 'yaml';
import { z } from 'zod';
import { type CardValues, OPEN_NETWORK } from './card-settings.ts';

const Maybe = z.string().optional();
const Secured = z.object({ password: Maybe });
const AccessPoint = z.union([Secured.extend({ auth: Secured.optional() }), z.literal('')]);
const Device = z.object({ 'regulatory-domain': Maybe, 'access-points': z.record(z.string(), AccessPoint) });
const Network = z.object({ wifis: z.record(z.string(), Device).optional() });

/** Every value is kept as text, so that a password of digits stays what it was. */
const readYaml = (text: string): unknown =>
  parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }) || {};

function fromNetworkConfig(text: string): CardValues {
  const file = Network.extend({ network: Network.optional() }).parse(readYaml(text));
  const [device] = Object.values((file.network ?? file).wifis ?? {});
  const [wifi, point] = Object.entries(device?.['access-points'] ?? {})[0] ?? [];
  const password = point ? point.password || point.auth?.password : undefined;
  return { wifi, wifiPassword: wifi && (password || OPEN_NETWORK), wifiCountry: device?.['regulatory-domain'] };
}

function fromScript(text: string): CardValues {
  const values: CardValues = {};
  for (const [, action, rest = ''] of text.matchAll(/^[ \t]*\S+\/imager_custom set_(hostname|timezone|wlan) (.*)/gm)) {
    if (action !== 'wlan') {
      values[action as 'hostname' | 'timezone'] = split(rest)[0];
      continue;
    }
    // Its flags are never quoted, and a network's name always is.
    const [wifi, password, wifiCountry] = split(rest.replace(/^(\s*--?\w+)*\s*/, ''));
    Object.assign(values, { wifi, wifiPassword: password || OPEN_NETWORK, wifiCountry });
  }
  return values;
}

/** Each file's reader, which throws if the file is malformed. */
export const IMAGER_FILES: Record<string, (text: string) => CardValues> = {
  'cmdline.txt': (text) => ({ wifiCountry: /\bcfg80211\.ieee80211_regdom=(\w+)/.exec(text)?.[1] }),
  'firstrun.sh': fromScript,
  'user-data': (text) => z.object({ hostname: Maybe, timezone: Maybe }).parse(readYaml(text)),
  'network-config': fromNetworkConfig,
  'meta-data': () => ({}),
};
