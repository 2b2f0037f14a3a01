import type { Logger } from 'pino';
import type { Message } from '../cameras/mqtt/session.ts';
import type { Cameras } from '../cameras/registry.ts';
import type { History } from '../history/store.ts';
import type { Alert } from '../protocol/history.ts';
import type { Clock } from '../system/clock.ts';
import { repeat } from '../system/repeat.ts';
import type { Channel } from './home-assistant-channels.ts';
import { alertEvent, type Home, retainedMessages, stationTopic } from './home-assistant-entities.ts';
import type { Occupancy } from './home-assistant-occupancy.ts';
import type { Outbox } from './outbox.ts';

/** Nothing announces that a fall was acknowledged elsewhere, or that the station was renamed. */
const RECHECK_MS = 5000;
const HELD_ALERTS = 100;
/** An older alert would set off an automation for something that is long over. A fall is repeated in any case. */
const HELD_FOR_MS = 10 * 60_000;
const PRESS = 'PRESS';

export interface PublisherParts {
  history: History;
  cameras: Cameras;
  occupancy: Occupancy;
  outbox: Outbox;
  clock: Clock;
  log: Logger;
}

/** Keeps one broker up to date, and sends it only what has changed. */
export class Publisher {
  readonly #parts: PublisherParts;
  readonly #channel: Channel;
  readonly #stop: () => void;
  #retained = new Map<string, string>();
  #held: { alert: Alert; sinceMs: number }[] = [];

  constructor(parts: PublisherParts, channel: Channel) {
    this.#parts = parts;
    this.#channel = channel;
    this.#stop = repeat(parts.log, 'Telling Home Assistant', RECHECK_MS, () => this.update());
    this.update();
  }

  get ready(): boolean {
    return this.#channel.ready;
  }

  /** The broker may have lost what it retained. */
  reconnected(): void {
    this.#retained.clear();
    this.update();
  }

  update(): void {
    if (!this.ready) return;
    const home = this.#home();
    this.#retain(retainedMessages(home));
    for (const { alert, sinceMs } of this.#held.splice(0)) {
      if (this.#parts.clock() - sinceMs > HELD_FOR_MS) continue;
      const camera = home.cameras.find(({ id }) => id === alert.camera);
      this.#channel.publish(stationTopic(home.station.id, 'alert'), alertEvent(alert, camera?.name), false);
    }
  }

  alert(alert: Alert): void {
    const others = this.#held.filter((held) => held.alert.id !== alert.id).slice(1 - HELD_ALERTS);
    this.#held = [...others, { alert, sinceMs: this.#parts.clock() }];
    this.update();
  }

  /** The button acknowledges every fall that is waiting, and an alert's id only that one. */
  receive({ topic, payload, retain }: Message): void {
    const { history, outbox } = this.#parts;
    // A retained press would silence every later fall each time that the station reconnected.
    if (retain || topic !== stationTopic(history.station.id, 'acknowledge')) return;
    const wanted = payload.toString().trim();
    for (const { id } of outbox.waitingFalls()) {
      if (wanted.toUpperCase() === PRESS || wanted === id) outbox.acknowledge(id);
    }
    this.update();
  }

  /** Takes the station's entities out of Home Assistant. */
  withdraw(): void {
    if (this.ready) this.#retain(new Map());
  }

  close(): Promise<void> {
    this.#stop();
    return this.#channel.close();
  }

  #retain(wanted: Map<string, string>): void {
    for (const topic of this.#retained.keys()) if (!wanted.has(topic)) this.#channel.publish(topic, '', true);
    for (const [topic, payload] of wanted) {
      if (this.#retained.get(topic) !== payload) this.#channel.publish(topic, payload, true);
    }
    this.#retained = wanted;
  }

  #home(): Home {
    const { history, cameras, occupancy, clock } = this.#parts;
    const view = history.view('all', clock());
    return {
      station: view.station,
      cameras: view.cameras.map((camera) => ({
        ...camera,
        people: occupancy.people(camera.id),
        removed: !cameras.setup(camera.id),
      })),
      fallWaiting: this.#parts.outbox.waitingFalls().length > 0,
    };
  }
}
