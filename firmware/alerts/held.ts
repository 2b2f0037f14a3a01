import type { Alert } from '../protocol/history.ts';
import type { AlertDelivery } from '../protocol/requests-alerts.ts';

export interface HeldAlert {
  alert: Alert;
  /** Those of its deliveries that are still to be sent. */
  unsent: AlertDelivery[];
  /** When it was last raised or repeated. */
  toldMs: number;
}

/** A fall has to go out, and be repeated, even when the disk is full. What the disk refused is kept here, by alert id. */
export class HeldAlerts extends Map<string, HeldAlert> {
  #lastSequence = 0;

  /** Stored sequence numbers cannot be drawn, so these deliveries are numbered by the time. */
  hold(alert: Alert, nowMs: number, deliveries: (sequence: number) => AlertDelivery[]): void {
    this.#lastSequence = Math.max(Math.round(nowMs), this.#lastSequence + 1);
    const unsent = this.get(alert.id)?.unsent ?? [];
    const more = deliveries(this.#lastSequence).filter((one) => !unsent.some((each) => each.receiver === one.receiver));
    this.set(alert.id, { alert, unsent: [...unsent, ...more], toldMs: nowMs });
  }

  settle(receiver: string, sequence: number): void {
    for (const held of this.values()) {
      held.unsent = held.unsent.filter((other) => other.receiver !== receiver || other.sequence !== sequence);
    }
  }
}
