import type { Packet } from '../../firmware/media/frame.ts';
import { HoldingTerms } from '../../firmware/protocol/node-holding.ts';
import { type NodeTopic, nodeTopic } from '../../firmware/protocol/node-topics.ts';
import type { Connection } from './connection.ts';
import type { Held, HeldStill } from './held.ts';

/** On a slow network video is skipped rather than queued, since late video would pass for live. */
const BACKLOG_BYTES = 512 * 1024;
/** Leaves the network and the hub's detector time for what is happening now. */
const HELD_EVERY_MS = 250;
/** A hub gives its terms only once it is sure of the time, and clocks drift. */
const HELLO_EVERY_MS = 60_000;

/** Everything that a node says over one connection to its hub. */
export class Sender {
  readonly #id: string;
  readonly #connection: Connection;
  readonly #held: Held;
  readonly #queue: HeldStill[] = [];
  #awaitingKeyframe = true;
  #moving = false;

  constructor(id: string, connection: Connection, held: Held, onTerms: (terms: HoldingTerms) => void) {
    this.#id = id;
    this.#connection = connection;
    this.#held = held;
    this.#askForTerms(onTerms);
    this.sendHeld(held.stills);
  }

  presence(state: 'online' | 'offline'): void {
    this.#publish('status', state, () => {});
  }

  picture({ atMs, data, keyframe, format }: Packet): void {
    const congested = this.#connection.socket.writableLength > BACKLOG_BYTES;
    this.#awaitingKeyframe = congested || (this.#awaitingKeyframe && !keyframe);
    if (!this.#awaitingKeyframe) this.#publish(format.codec === 'h264' ? `video/${Math.round(atMs)}` : 'still', data);
  }

  /**
   * `still` shows the motion. A hub that has vanished is noticed only after some seconds, so the picture stays held
   * until the hub answers this message, which proves that it has the video before it.
   */
  motion(still: HeldStill): void {
    const sentLive = !this.#awaitingKeyframe;
    this.#moving = true;
    this.#publish('motion', 'ON', () => (sentLive ? this.#held.release(still) : this.sendHeld([still])));
  }

  calm(): void {
    if (this.#moving) this.#publish('motion', 'OFF', () => {});
    this.#moving = false;
  }

  /** One run of stills follows another, since the hub would make several moments of two that were mixed. */
  sendHeld(stills: readonly HeldStill[]): void {
    if (this.#queue.push(...stills) === stills.length) this.#sendNext();
  }

  #askForTerms(onTerms: (terms: HoldingTerms) => void): void {
    const { client, closed } = this.#connection;
    client.on('message', (_, payload) =>
      Promise.try(() => onTerms(HoldingTerms.parse(JSON.parse(String(payload))))).catch(() => {}),
    );
    const ask = (): void => this.#publish('hello', '');
    client.subscribe(nodeTopic(this.#id, 'terms'), { qos: 1 }, ask);
    const timer = setInterval(ask, HELLO_EVERY_MS);
    void closed.then(() => clearInterval(timer));
  }

  #sendNext(): void {
    const [still] = this.#queue;
    if (!still) return;
    this.#publish(`held/${Math.round(performance.now() - still.atMs)}`, still.jpeg, () => {
      this.#held.release(still);
      setTimeout(() => this.#queue.shift() && this.#sendNext(), HELD_EVERY_MS).unref();
    });
  }

  /** With `onConfirmed`, the hub is asked to acknowledge the message. */
  #publish(topic: NodeTopic, payload: string | Uint8Array, onConfirmed?: () => void): void {
    const { client } = this.#connection;
    if (!client.connected) return;
    const body =
      typeof payload === 'string' ? payload : Buffer.from(payload.buffer, payload.byteOffset, payload.length);
    client.publish(nodeTopic(this.#id, topic), body, { qos: onConfirmed ? 1 : 0 }, (error) => {
      if (!error) onConfirmed?.();
    });
  }
}
