import { BlockList, isIP } from 'node:net';
import { WatchfulError } from './errors.ts';
import { LINK_PATH } from './link-handshake.ts';

const HOME_NETWORKS = new BlockList();
HOME_NETWORKS.addSubnet('127.0.0.0', 8);
HOME_NETWORKS.addSubnet('10.0.0.0', 8);
HOME_NETWORKS.addSubnet('172.16.0.0', 12);
HOME_NETWORKS.addSubnet('192.168.0.0', 16);
HOME_NETWORKS.addSubnet('::1', 128, 'ipv6');
HOME_NETWORKS.addSubnet('fc00::', 7, 'ipv6');

/** Whether a host name or an address can only mean this machine or its own network. */
export function isAtHome(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  if (isIP(address)) return HOME_NETWORKS.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
  return hostname === 'localhost' || hostname.endsWith('.local');
}

/** Where a cloud takes links. Keys and pictures cross it, so beyond the home it has to be encrypted. */
export function linkAddress(cloudUrl: string): URL {
  const url = URL.parse(LINK_PATH, cloudUrl);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isAtHome(url.hostname))) return url;
  throw new WatchfulError('invalid', "The cloud's address must begin with https://, unless it is on the home network.");
}
