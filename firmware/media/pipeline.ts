import { noteAllocated } from './garbage.ts';
import {
  bufferFlags,
  bufferMs,
  DELTA_UNIT,
  FATAL_PARSE_ERRORS,
  gst,
  type Listeners,
  listen,
  MESSAGE,
  messageType,
  type Pointer,
  read,
  STATE,
  structs,
  takeString,
} from './gstreamer.ts';

/** The longest that a thread of the pool waits before it is given back. */
const WAIT_NS = 100e6;

/** A failure in GStreamer's words. They can quote an address, so they are not for users or logs. */
export class PipelineError extends Error {
  override readonly name = 'PipelineError';
  /** Such as `resource` or `stream`. */
  readonly domain: string;
  readonly code: number;
  readonly detail: string;

  constructor(error: Pointer, detail = '') {
    const { domain, code, message } = read(error, structs.Error);
    super(message);
    this.domain = gst.quarkName(domain).replace(/^gst.|.error(-quark)?$/g, '');
    this.code = code;
    this.detail = detail;
    gst.freeError(error);
  }
}

export interface Sample {
  data: Uint8Array;
  keyframe: boolean;
  caps: string;
  ptsMs?: number;
  dtsMs?: number;
  durationMs?: number;
  /** Pictures before this are there only so that later ones can be decoded. */
  shownFromMs: number;
}

function parse(build: (error: [Pointer | null]) => Pointer | null): Pointer {
  const error: [Pointer | null] = [null];
  const element = build(error);
  if (element) return element;
  throw new PipelineError(error[0] as Pointer);
}

function errorIn(message: Pointer): PipelineError {
  const error: [Pointer | null] = [null];
  const detail: [Pointer | null] = [null];
  gst.parseError(message, error, detail);
  return new PipelineError(error[0] as Pointer, detail[0] ? takeString(detail[0]) : '');
}

/**
 * One GStreamer pipeline, read through its `appsink name=sink`. The description must hold no user's text: addresses,
 * paths and passwords go in through `set`.
 */
export class Pipeline {
  readonly #pipeline: Pointer;
  readonly #bus: Pointer;
  readonly #elements = new Map<string, Pointer>();
  readonly #cleanUps: (() => void)[] = [];
  readonly #inThreads = new Set<Promise<unknown>>();
  #caps: { pointer: Pointer; text: string } | undefined;
  #error: Error | undefined;
  #ended = false;
  #closing: Promise<void> | undefined;

  constructor(description: string) {
    this.#pipeline = parse((error) => gst.launch(description, null, FATAL_PARSE_ERRORS, error));
    this.#bus = gst.busOf(this.#pipeline);
  }

  get closed(): boolean {
    return this.#closing !== undefined;
  }

  /** Whether the stream has ended, and every sample has been pulled. */
  get ended(): boolean {
    return this.closed || gst.hasEnded(this.element('sink')) !== 0;
  }

  element(name: string): Pointer {
    const element = this.#elements.get(name) ?? gst.elementNamed(this.#pipeline, name);
    if (!element) throw new Error(`The pipeline has no element named "${name}".`);
    this.#elements.set(name, element);
    return element;
  }

  set(element: string, property: string, text: string): void {
    gst.setText(this.element(element), property, text);
  }

  on<Name extends keyof Listeners>(element: string, signal: Name, listener: Listeners[Name]): void {
    this.#cleanUps.push(listen(this.element(element), signal, listener));
  }

  /** Joins the sink to the first stream of `element` for which `route` names the elements in between. */
  routeFirstStream(element: string, route: (caps: string) => string | undefined): void {
    let routed = false;
    this.on(element, 'pad-added', (_, pad) => {
      if (routed || this.closed) return;
      const caps = gst.padCaps(pad, null);
      const description = route(takeString(gst.printCaps(caps)));
      gst.unref(caps);
      if (!description) return;
      routed = true;
      try {
        this.#insert(pad, description);
      } catch (error) {
        this.#error = error as Error;
      }
    });
  }

  #insert(pad: Pointer, description: string): void {
    const bin = parse((error) => gst.parseBin(description, 1, null, FATAL_PARSE_ERRORS, error));
    gst.dropOutOfSegment(this.element('sink'), 0);
    gst.add(this.#pipeline, bin);
    gst.link(bin, this.element('sink'));
    gst.followParent(bin);
    const entrance = gst.padOf(bin, 'sink');
    gst.linkPads(pad, entrance);
    gst.unrefObject(entrance);
  }

  /** Keeps the pipeline from being freed while a thread of the pool is inside it. */
  async guard<Result>(work: Promise<Result>): Promise<Result> {
    this.#inThreads.add(work);
    try {
      return await work;
    } finally {
      this.#inThreads.delete(work);
    }
  }

  async play(): Promise<void> {
    const started = await this.guard(gst.setState.inThread(this.#pipeline, STATE.playing));
    this.check();
    if (!started) throw new Error('The pipeline did not start.');
  }

  /** Throws the first error that an element has reported. */
  check(): void {
    while (!this.closed && this.#note(gst.popMessage(this.#bus, 0, MESSAGE.end | MESSAGE.error)));
    if (this.#error) throw this.#error;
  }

  #note(message: Pointer | null): boolean {
    if (!message) return false;
    if (messageType(message) === MESSAGE.end) this.#ended = true;
    else this.#error ??= errorIn(message);
    gst.unref(message);
    return true;
  }

  /** Hands the next waiting sample to `use`, and frees it afterwards. */
  borrow<Result>(use: (sample: Pointer) => Result): Result | undefined {
    return this.closed ? undefined : this.#use(gst.pullSample(this.element('sink'), 0), use);
  }

  #use<Result>(sample: Pointer | null, use: (sample: Pointer) => Result): Result | undefined {
    if (!sample) return undefined;
    try {
      return use(sample);
    } finally {
      gst.unref(sample);
    }
  }

  /** The next sample, if one is waiting. */
  pull(): Sample | undefined {
    return this.borrow(this.#copy);
  }

  /** Waits for the next sample. Undefined at the end of the stream or of the patience, or once the pipeline is closed. */
  async next(patienceMs = Infinity): Promise<Sample | undefined> {
    let sample = this.pull();
    for (let waitedMs = 0; !sample; waitedMs += WAIT_NS / 1e6) {
      this.check();
      if (this.ended || waitedMs >= patienceMs) return undefined;
      const waiting = gst.pullSample.inThread(this.element('sink'), WAIT_NS);
      sample = await this.guard(waiting.then((pointer) => this.#use(pointer, this.#copy)));
    }
    return sample;
  }

  /** Waits until the end of the stream has reached every sink. */
  async finished(): Promise<void> {
    for (this.check(); !this.#ended && !this.closed; this.check()) {
      this.#note(await this.guard(gst.popMessage.inThread(this.#bus, WAIT_NS, MESSAGE.end | MESSAGE.error)));
    }
  }

  readonly #copy = (sample: Pointer): Sample => {
    const buffer = gst.sampleBuffer(sample);
    const data = Buffer.allocUnsafeSlow(gst.bufferSize(buffer));
    gst.readBuffer(buffer, 0, data, data.length);
    noteAllocated(data.length);
    return {
      data,
      keyframe: (bufferFlags(buffer) & DELTA_UNIT) === 0,
      caps: this.#describe(gst.sampleCaps(sample)),
      ptsMs: bufferMs(buffer, 'pts'),
      dtsMs: bufferMs(buffer, 'dts'),
      durationMs: bufferMs(buffer, 'duration'),
      shownFromMs: Number(read(gst.sampleSegment(sample), structs.Segment).start) / 1e6,
    };
  };

  /** Caps are printed only when they change. Holding them keeps their address from being used for others. */
  #describe(pointer: Pointer): string {
    if (this.#caps?.pointer !== pointer) {
      if (this.#caps) gst.unref(this.#caps.pointer);
      this.#caps = { pointer: gst.ref(pointer), text: takeString(gst.printCaps(pointer)) };
    }
    return this.#caps.text;
  }

  close(): Promise<void> {
    this.#closing ??= this.#free();
    return this.#closing;
  }

  async #free(): Promise<void> {
    await Promise.allSettled(this.#inThreads);
    await gst.setState.inThread(this.#pipeline, STATE.null);
    for (const cleanUp of this.#cleanUps) cleanUp();
    if (this.#caps) gst.unref(this.#caps.pointer);
    for (const element of this.#elements.values()) gst.unrefObject(element);
    gst.unrefObject(this.#bus);
    await gst.unrefObject.inThread(this.#pipeline);
  }
}
