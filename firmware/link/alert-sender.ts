import type { Logger } from 'pino';
import type { Outbox } from '../alerts/outbox.ts';
import type { AlertDelivery } from '../protocol/requests-alerts.ts';

export type AlertOutbox = Pick<Outbox, 'pending' | 'settle' | 'raise' | 'on' | 'off'>;

/** Alerts of one receiver that may be with the cloud at once. One that is slow holds up no other receiver. */
const WINDOW = 16;
const RETRY_MS = 5000;

interface Parts {
  outbox: AlertOutbox;
  isPaired(): boolean;
  deliver(delivery: AlertDelivery): Promise<unknown>;
  log: Logger;
}

/** Hands the outbox to the cloud for as long as one link lasts. An entry is settled only by the cloud's reply. */
export function sendAlerts({ outbox, isPaired, deliver, log }: Parts): () => void {
  const withCloud = new Map<string, Set<number>>();
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  async function send(delivery: AlertDelivery, open: Set<number>): Promise<void> {
    const { receiver, sequence, notice } = delivery;
    open.add(sequence);
    try {
      // The cloud announced this one itself, while the station was away.
      if (notice.kind !== 'station_offline') await deliver(delivery);
      if (stopped) return;
      outbox.settle(receiver, sequence);
      sendAfter(0);
    } catch (error) {
      if (stopped) return;
      log.warn(`An alert has not been delivered, and will be sent again: ${(error as Error).message}`);
      sendAfter(RETRY_MS);
    } finally {
      open.delete(sequence);
    }
  }

  function sendPending(): void {
    for (const delivery of outbox.pending()) {
      const open = withCloud.get(delivery.receiver) ?? new Set();
      withCloud.set(delivery.receiver, open);
      if (open.size < WINDOW && !open.has(delivery.sequence)) void send(delivery, open);
    }
  }

  function sendAfter(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      try {
        if (isPaired()) sendPending();
        else sendAfter(RETRY_MS);
      } catch (error) {
        log.error({ err: error }, 'The outbox could not be read.');
        sendAfter(RETRY_MS);
      }
    }, delayMs);
  }

  const sendNow = (): void => sendAfter(0);
  outbox.on('pending', sendNow);
  sendNow();
  return () => {
    stopped = true;
    clearTimeout(timer);
    outbox.off('pending', sendNow);
  };
}
