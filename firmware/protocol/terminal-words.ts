// Apart from the schemas, so that a browser loads no zod for them.
import type { AskedAction, WantedEndpoint } from './terminal.ts';

export function addressOf({ username, host, port }: WantedEndpoint): string {
  return port === 22 ? `${username}@${host}` : `${username}@${host.includes(':') ? `[${host}]` : host}:${port}`;
}

const WISHES: Record<AskedAction['type'], string> = {
  openTerminal: 'a terminal on',
  createEndpoint: 'to add the machine',
  updateEndpoint: 'to change the machine',
  deleteEndpoint: 'to remove the machine',
};

export function headlineOf({ type, agent, endpoint, before }: AskedAction): string {
  return `${agent} wants ${WISHES[type]} ${(before ?? endpoint).label}`;
}
