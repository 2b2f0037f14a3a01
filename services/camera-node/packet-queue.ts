import type { Packet } from '../../firmware/media/frame.ts';

const WAITING_PACKETS = 90;

/** Works on packets one at a time. A board that cannot keep up skips to the next keyframe. */
export class PacketQueue {
  #work: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #skipping = false;

  add({ keyframe }: Packet, job: () => Promise<void>): void {
    this.#skipping = this.#waiting >= WAITING_PACKETS || (this.#skipping && !keyframe);
    if (this.#skipping) return;
    this.#waiting++;
    // A broken picture costs only itself.
    this.#work = Promise.allSettled([this.#work.then(job)]).then(() => this.#waiting--);
  }

  async drained(): Promise<void> {
    await this.#work;
  }
}
