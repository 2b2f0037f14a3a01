import { hash } from 'node:crypto';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { PushMessage } from '../../../firmware/protocol/push.ts';
import type { AlertDelivery } from '../../../firmware/protocol/requests-alerts.ts';
import type { CloudAccess, CloudParts } from '../parts.ts';
import type { Secrets } from '../storage/secrets.ts';
import type { Push } from './push.ts';

type Parts = Pick<CloudParts, 'secrets' | 'stations'> & { access: CloudAccess; push: Push };
type Ticket = [receiver: string, station: string, alert: string];

/** Brings a station's alerts to people, and their acknowledgement of a fall back to it. */
export class Household {
  readonly #parts: Parts;
  readonly #tickets: Secrets;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#tickets = parts.secrets.for('acknowledgements');
  }

  async tell(station: string, { alert, notice }: Pick<AlertDelivery, 'alert' | 'notice'>): Promise<void> {
    const { access, push } = this.#parts;
    const account = await access.accountOf(station);
    if (!account) return;
    const link = URL.parse(notice.link);
    const path = link?.pathname.startsWith('/app/') ? link.pathname + link.search : '/app/';
    const message: PushMessage = {
      kind: notice.kind,
      title: notice.headline,
      body: `${notice.detail} (${notice.station.name})`,
      tag: hash('sha256', `${station} ${alert}`, 'base64url').slice(0, 22),
      urgent: notice.severity === 'urgent',
      atMs: Math.round(notice.ts * 1000),
    };
    const sendings = (await push.receivers.of(account)).map((receiver) => {
      const ticket: Ticket = [receiver.id, station, alert];
      const acknowledge = notice.kind === 'fall' ? this.#tickets.seal(JSON.stringify(ticket)) : undefined;
      return push.send(receiver, { ...message, acknowledge, path: receiver.role === 'owner' ? path : undefined });
    });
    await Promise.all(sendings);
  }

  /** A token is good for one fall, and only while its browser still gets that station's alerts. */
  async acknowledge(token: string): Promise<void> {
    const { access, push, stations } = this.#parts;
    const [id, station, alert] = this.#tickets.read<Ticket>(token) ?? ['', '', ''];
    const receiver = await push.receivers.byId(id);
    if (!receiver || receiver.account !== (await access.accountOf(station))) {
      throw new WatchfulError('forbidden', 'This notification can no longer acknowledge the fall. Use the app.');
    }
    await stations.to(station)('acknowledgeFall', { alert });
  }
}
