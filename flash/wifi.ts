import { pbkdf2Sync } from 'node:crypto';
import { type CardValues, isWifiKey, OPEN_NETWORK } from './card-settings.ts';

const hex = (text: string): string => Buffer.from(text).toString('hex');

function security(network: string, password: string): string[] {
  if (password === OPEN_NETWORK) return ['key_mgmt=NONE'];
  // WPA3 needs the password itself, which a key cannot give back.
  if (isWifiKey(password)) return ['key_mgmt=WPA-PSK WPA-PSK-SHA256', 'ieee80211w=1', `psk=${password}`];
  const key = pbkdf2Sync(password, network, 4096, 32, 'sha1').toString('hex');
  return ['key_mgmt=WPA-PSK WPA-PSK-SHA256 SAE', 'ieee80211w=1', `psk=${key}`, `sae_password=${hex(password)}`];
}

/** For wpa_supplicant. The owner's text is written in hexadecimal, so that none of it can be taken for syntax. */
export function wifiConfiguration({ wifi, wifiPassword, wifiCountry }: CardValues): string | undefined {
  if (!wifi || !wifiPassword) return undefined;
  const network = ['network={', `ssid=${hex(wifi)}`, 'scan_ssid=1', ...security(wifi, wifiPassword), '}'];
  return [...(wifiCountry ? [`country=${wifiCountry}`] : []), 'sae_pwe=2', ...network, ''].join('\n');
}
