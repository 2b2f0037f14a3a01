import type { Pushed } from '../../protocol/observations.ts';
import type { Clock } from '../../system/clock.ts';
import { MotionSignal } from '../motion-signal.ts';
import { type Announced, readAnnouncement } from './announcement.ts';
import { type Content, contentOf, type FirmwareRow } from './firmwares.ts';
import { readAddress, readImage, readMotion, readPresence, readVideo } from './payloads.ts';
import type { Message } from './session.ts';

/** Left alone, these cameras send a still a minute or none, which is not watching. */
const ASK_EVERY_MS = { calm: 2000, moving: 1000 };
const HELD_AT_MOST_MS = 7 * 24 * 3600_000;

const PROBLEMS = {
  retained: 'Its pictures are retained, and a retained picture may be old. Turn retain off on the camera.',
  notImage: 'Its last picture was not a JPEG or PNG, raw or in base64.',
  notVideo: 'Its last video message was not an H.264 access unit in Annex B form.',
};

export interface FeedOptions {
  row: FirmwareRow;
  announced: Announced;
  clock: Clock;
  push(pushed: Pushed): void;
  send(topic: string, payload: string): void;
}

function millisecondsIn(topic: string): number | undefined {
  const digits = /\/(\d{1,15})$/.exec(topic)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Turns one camera's MQTT messages into what vision takes. */
export class Feed {
  announced: Announced;
  advertised: string | undefined;
  problem: string | undefined;
  readonly #options: FeedOptions;
  readonly #motion = new MotionSignal((on) => this.#motionChanged(on));
  /** The presence or motion topic that was last heard, while the camera is there. */
  #heardAt: string | undefined;
  #asking: NodeJS.Timeout | undefined;

  readonly #readers: Record<Content, (message: Message) => void> = {
    image: (message) => this.#still(message),
    held: (message) => {
      const ageMs = millisecondsIn(message.topic) ?? Infinity;
      if (ageMs <= HELD_AT_MOST_MS) this.#still(message, this.#options.clock() - ageMs);
    },
    video: ({ topic, payload, retain }) => {
      const video = readVideo(payload);
      this.#picture(retain, video && { ...video, ptsMs: millisecondsIn(topic) }, PROBLEMS.notVideo);
    },
    motion: ({ topic, payload }) => {
      const on = readMotion(payload, this.announced.motionWords);
      if (on === undefined) return;
      this.#heardAt = topic;
      this.#motion.set(on);
    },
    presence: ({ topic, payload }) => {
      const state = readPresence(payload, this.announced.presenceWords);
      if (!state) return;
      this.#heardAt = state === 'online' ? topic : undefined;
      if (state !== 'online') this.#motion.set(false);
      this.#keepAsking();
      this.#options.push({ type: 'presence', state });
    },
    address: ({ payload }) => {
      this.advertised = readAddress(payload, this.#options.row.streamAt) ?? this.advertised;
    },
    announcement: ({ payload }) => {
      this.announced = { ...this.announced, ...readAnnouncement(payload) };
    },
  };

  constructor(options: FeedOptions) {
    this.#options = options;
    this.announced = options.announced;
  }

  receive(message: Message): void {
    const announced = (['image', 'motion', 'presence'] as const).find((key) => this.announced[key] === message.topic);
    const content = announced ?? contentOf(this.#options.row, message.topic);
    if (message.will && content !== 'presence') return;
    // An empty message is how a client clears a retained one.
    if (content && message.payload.length > 0) this.#readers[content](message);
  }

  close(): void {
    this.#heardAt = undefined;
    this.#motion.set(false);
    clearInterval(this.#asking);
  }

  #still({ payload, retain }: Message, takenMs?: number): void {
    const image = readImage(payload);
    // yi-hack retains the picture of each motion. While that motion lasts it is evidence, though never live.
    const ofMotion = retain && this.#motion.on;
    const atMs = takenMs ?? (ofMotion ? this.#options.clock() : undefined);
    this.#picture(retain && !ofMotion, image && { type: 'still', image, atMs }, PROBLEMS.notImage);
  }

  #picture(retained: boolean, picture: Pushed | undefined, unreadable: string): void {
    if (retained) this.problem = PROBLEMS.retained;
    else if (!picture) this.problem = unreadable;
    else {
      this.problem = undefined;
      this.#options.push(picture);
    }
  }

  #motionChanged(on: boolean): void {
    this.#options.push({ type: 'motion', on });
    this.#keepAsking();
  }

  #keepAsking(): void {
    const { send, row } = this.#options;
    clearInterval(this.#asking);
    if (!row.askForStill || !this.#heardAt) return;
    const { replaces, topic, payload } = row.askForStill;
    const command = this.#heardAt.replace(replaces, topic);
    send(command, payload);
    this.#asking = setInterval(() => send(command, payload), ASK_EVERY_MS[this.#motion.on ? 'moving' : 'calm']);
  }
}
