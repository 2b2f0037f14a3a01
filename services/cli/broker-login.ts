import { LOOPBACK } from '../../firmware/protocol/node-topics.ts';
import type { BrokerLogin } from '../../firmware/protocol/requests-nodes.ts';

/** What to type into a camera or into Home Assistant. */
export function describeLogin({ host, port, username, password, certificate }: BrokerLogin): string {
  return [
    `  Broker:    ${host}`,
    `  Port:      ${port} (${certificate ? 'TLS' : 'plain, so anyone on the network can read along'})`,
    `  User name: ${username}`,
    `  Password:  ${password}`,
    'The password is shown only this once.',
    ...(LOOPBACK.test(host) ? ['Other machines can connect once the hub runs with --host 0.0.0.0.'] : []),
    ...(certificate ? [`The certificate to trust:\n${certificate.trim()}`] : []),
  ].join('\n');
}
