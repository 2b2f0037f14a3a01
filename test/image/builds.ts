import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The images, and each box's serial log, stay here after a run. */
export const OUT = join(import.meta.dirname, '../../out/test-images');
export const KEYS = join(OUT, 'keys');

const MIGRATE_AND_CRASH = `#!/bin/sh
node -e 'new (require("node:sqlite").DatabaseSync)("/data/watchful/history.db").exec("PRAGMA user_version = 999")'
exit 1
`;

/** The kernel simulates two radios. The second is a router, which says when the first has an address from it. */
const WIFI_ROUTER = {
  'etc/modules-load.d/radios.conf': 'mac80211_hwsim\n',
  'etc/router.conf':
    'network={\nssid="Home"\npsk="wifi-secret"\nmode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\nkey_mgmt=WPA-PSK\n}\n',
  'etc/systemd/network/10-router.network': '[Match]\nName=wlan1\n[Network]\nAddress=192.168.77.1/24\nDHCPServer=yes\n',
  'etc/nftables.d/router.conf': 'insert rule inet watchful input udp dport 67 accept\n',
  'etc/systemd/system/watchful-wifi@wlan1.service.d/router.conf': `[Service]
ExecStart=
ExecStart=/usr/sbin/wpa_supplicant -i wlan1 -c /etc/router.conf
ExecStartPost=/usr/lib/systemd/systemd-networkd-wait-online --interface=wlan0:routable --ipv4 --timeout=0
ExecStartPost=/usr/bin/echo The Wi-Fi is joined.
TimeoutStartSec=infinity
StandardOutput=journal+console
`,
};

export const BUILDS = {
  'x86-64': { board: 'x86-64' },
  wifi: { board: 'x86-64', files: WIFI_ROUTER },
  good: { board: 'x86-64', release: '1.1.0' },
  crashing: { board: 'x86-64', release: '1.3.0', files: { 'usr/lib/watchful/start': MIGRATE_AND_CRASH } },
  'arm64-uefi': { board: 'arm64-uefi' },
  rpi4: { board: 'rpi4' },
  rpi5: { board: 'rpi5' },
  'rpi5-vendor': { board: 'rpi5', vendor: true },
  'rpi5-vendor-next': { board: 'rpi5', vendor: true, release: '1.1.0' },
  'jetson-orin': { board: 'jetson-orin' },
  'jetson-vendor': { board: 'jetson-orin', vendor: true },
  'node-rpi4': { board: 'node-rpi4' },
  'node-rpi-zero2': { board: 'node-rpi-zero2' },
};
export type BuildName = keyof typeof BUILDS;

export const resultOf = (name: BuildName) => join(OUT, name, 'result.json');

/** What `watchful image --json` printed. */
export const built = (name: BuildName) => JSON.parse(readFileSync(resultOf(name), 'utf8'));
