// The C functions and structures of GStreamer that are in use.
import { promisify } from 'node:util';
import koffi, { type LibraryHandle } from 'koffi';
import { WatchfulError } from '../protocol/errors.ts';

export type Pointer = bigint;

/** How each C type looks from here. Bytes that C reads or fills are passed as a typed array. */
interface Types {
  void: undefined;
  int: number;
  size_t: number;
  uint64: number | bigint;
  str: string;
  pointer: Pointer;
  'pointer?': Pointer | null;
  bytes: ArrayBufferView;
  out: [Pointer | null];
}
type Values<Names extends (keyof Types)[]> = { [Index in keyof Names]: Types[Names[Index]] };

const POINTERS = { pointer: 'void *', 'pointer?': 'void *', bytes: 'void *', out: koffi.out('void **') };
const cType = (name: keyof Types) => (name in POINTERS ? POINTERS[name as keyof typeof POINTERS] : name);

function load(name: string): LibraryHandle {
  try {
    return koffi.load(name);
  } catch (cause) {
    const remedy = 'Run: sudo apt-get install gstreamer1.0-plugins-good gstreamer1.0-plugins-bad gstreamer1.0-libav';
    throw new WatchfulError('unavailable', `GStreamer is not installed (${name} is missing). ${remedy}`, { cause });
  }
}

/** Each bound function also has `inThread`, which runs it on the thread pool. */
function binder(library: LibraryHandle) {
  return <Result extends keyof Types, Names extends (keyof Types)[]>(name: string, result: Result, ...args: Names) => {
    const call = library.func(name, cType(result), args.map(cType));
    return Object.assign(call, { inThread: promisify(call.async) }) as unknown as {
      (...values: Values<Names>): Types[Result];
      inThread(...values: Values<Names>): Promise<Types[Result]>;
    };
  };
}

// Drivers and decoders run in calls on the thread pool, where koffi's own 128 KiB of stack could be too little for them.
koffi.config({ async_stack_size: 2 ** 21, max_async_calls: 1024 });

// A library's handle also finds the symbols of those that it links to, GLib's among them.
const coreLibrary = load('libgstreamer-1.0.so.0');
export const core = binder(coreLibrary);
const app = binder(load('libgstapp-1.0.so.0'));
export const video = binder(load('libgstvideo-1.0.so.0'));
const objectSet = coreLibrary.func('void g_object_set(void *object, const char *name, ...)');

export const gst = {
  free: core('g_free', 'void', 'pointer'),
  freeError: core('g_error_free', 'void', 'pointer'),
  quarkName: core('g_quark_to_string', 'str', 'int'),
  connect: core('g_signal_connect_data', 'size_t', 'pointer', 'str', 'pointer', 'pointer?', 'pointer?', 'int'),
  setText: (object: Pointer, name: string, text: string): void => objectSet(object, name, 'str', text, 'void *', null),
  unrefObject: core('gst_object_unref', 'void', 'pointer'),
  /** For buffers, samples, caps and messages. */
  ref: core('gst_mini_object_ref', 'pointer', 'pointer'),
  unref: core('gst_mini_object_unref', 'void', 'pointer'),

  findFactory: core('gst_element_factory_find', 'pointer?', 'str'),
  listFactories: core('gst_element_factory_list_get_elements', 'pointer?', 'uint64', 'int'),
  filterFactories: core('gst_element_factory_list_filter', 'pointer?', 'pointer?', 'pointer', 'int', 'int'),
  freeFactories: core('gst_plugin_feature_list_free', 'void', 'pointer?'),
  nameOf: core('gst_object_get_name', 'pointer', 'pointer'),

  launch: core('gst_parse_launch_full', 'pointer?', 'str', 'pointer?', 'int', 'out'),
  parseBin: core('gst_parse_bin_from_description_full', 'pointer?', 'str', 'int', 'pointer?', 'int', 'out'),
  add: core('gst_bin_add', 'int', 'pointer', 'pointer'),
  elementNamed: core('gst_bin_get_by_name', 'pointer?', 'pointer', 'str'),
  link: core('gst_element_link', 'int', 'pointer', 'pointer'),
  setState: core('gst_element_set_state', 'int', 'pointer', 'int'),
  followParent: core('gst_element_sync_state_with_parent', 'int', 'pointer'),
  busOf: core('gst_element_get_bus', 'pointer', 'pointer'),
  popMessage: core('gst_bus_timed_pop_filtered', 'pointer?', 'pointer', 'uint64', 'int'),
  parseError: core('gst_message_parse_error', 'void', 'pointer', 'out', 'out'),

  padOf: core('gst_element_get_static_pad', 'pointer', 'pointer', 'str'),
  padCaps: core('gst_pad_query_caps', 'pointer', 'pointer', 'pointer?'),
  linkPads: core('gst_pad_link', 'int', 'pointer', 'pointer'),
  chain: core('gst_pad_chain', 'int', 'pointer', 'pointer'),
  sendEvent: core('gst_pad_send_event', 'int', 'pointer', 'pointer'),
  streamStartEvent: core('gst_event_new_stream_start', 'pointer', 'str'),
  capsEvent: core('gst_event_new_caps', 'pointer', 'pointer'),
  segmentEvent: core('gst_event_new_segment', 'pointer', 'pointer'),
  endEvent: core('gst_event_new_eos', 'pointer'),
  flushStartEvent: core('gst_event_new_flush_start', 'pointer'),
  flushStopEvent: core('gst_event_new_flush_stop', 'pointer', 'int'),
  newSegment: core('gst_segment_new', 'pointer'),
  initSegment: core('gst_segment_init', 'void', 'pointer', 'int'),

  parseCaps: core('gst_caps_from_string', 'pointer?', 'str'),
  printCaps: core('gst_caps_to_string', 'pointer', 'pointer'),
  sampleCaps: core('gst_sample_get_caps', 'pointer', 'pointer'),
  sampleBuffer: core('gst_sample_get_buffer', 'pointer', 'pointer'),
  sampleSegment: core('gst_sample_get_segment', 'pointer', 'pointer'),
  newBuffer: core('gst_buffer_new_allocate', 'pointer', 'pointer?', 'size_t', 'pointer?'),
  bufferSize: core('gst_buffer_get_size', 'size_t', 'pointer'),
  fillBuffer: core('gst_buffer_fill', 'size_t', 'pointer', 'size_t', 'bytes', 'size_t'),
  readBuffer: core('gst_buffer_extract', 'size_t', 'pointer', 'size_t', 'bytes', 'size_t'),

  pullSample: app('gst_app_sink_try_pull_sample', 'pointer?', 'pointer', 'uint64'),
  dropOutOfSegment: app('gst_base_sink_set_drop_out_of_segment', 'void', 'pointer', 'int'),
  hasEnded: app('gst_app_sink_is_eos', 'int', 'pointer'),

  videoInfoFromCaps: video('gst_video_info_from_caps', 'int', 'pointer', 'pointer'),
  mapFrame: video('gst_video_frame_map', 'int', 'pointer', 'pointer', 'pointer', 'int'),
  unmapFrame: video('gst_video_frame_unmap', 'void', 'pointer'),
};

export const STATE = { null: 1, playing: 4 } as const;
export const MESSAGE = { end: 1, error: 2 } as const;
export const FATAL_PARSE_ERRORS = 1;
export const DELTA_UNIT = 1 << 13;
export const NO_TIME = 2n ** 64n - 1n;

const MiniObject = koffi.struct({
  type: 'size_t',
  counts: koffi.array('int', 2),
  flags: 'uint',
  functions: koffi.array('void *', 3),
  privateCount: 'uint',
  privateData: 'void *',
});
const GstBuffer = koffi.struct({ head: MiniObject, pool: 'void *', pts: 'uint64', dts: 'uint64', duration: 'uint64' });
const VideoInfo = koffi.struct({
  formatInfo: 'void *',
  interlacing: 'int',
  flags: 'int',
  width: 'int',
  height: 'int',
  size: 'size_t',
  views: 'int',
  chromaSite: 'int',
  range: 'int',
  colourAndRates: koffi.array('int', 7),
  offsets: koffi.array('size_t', 4),
  strides: koffi.array('int', 4),
  reserved: koffi.array('void *', 4),
});

export const structs = {
  VideoInfo,
  VideoFrame: koffi.struct({
    info: VideoInfo,
    flags: 'int',
    buffer: 'void *',
    meta: 'void *',
    id: 'int',
    planes: koffi.array('void *', 4),
    mapsAndReserved: koffi.array('size_t', 64),
  }),
  Segment: koffi.struct({
    flags: 'int',
    rates: koffi.array('double', 2),
    format: 'int',
    base: 'uint64',
    offset: 'uint64',
    start: 'uint64',
  }),
  Error: koffi.struct({ domain: 'int', code: 'int', message: 'str' }),
  List: koffi.struct({ data: 'void *', next: 'void *' }),
};

const [FLAGS, TIMES] = [koffi.offsetof(MiniObject, 'flags'), koffi.offsetof(GstBuffer, 'pts')];

export const bufferFlags = (buffer: Pointer): number => koffi.decode(buffer, FLAGS, 'uint');
export const setBufferFlags = (buffer: Pointer, flags: number): void => koffi.encode(buffer, FLAGS, 'uint', flags);
export const messageType = (message: Pointer): number => koffi.decode(message, koffi.sizeof(MiniObject), 'int');

const TIME_FIELDS = { pts: TIMES, dts: TIMES + 8, duration: TIMES + 16 };

export function bufferMs(buffer: Pointer, field: keyof typeof TIME_FIELDS): number | undefined {
  const ns: number | bigint = koffi.decode(buffer, TIME_FIELDS[field], 'uint64');
  return ns === NO_TIME ? undefined : Number(ns) / 1e6;
}

export function setBufferMs(buffer: Pointer, field: keyof typeof TIME_FIELDS, ms: number): void {
  koffi.encode(buffer, TIME_FIELDS[field], 'uint64', Math.round(ms * 1e6));
}

/** Reads a string that the caller owns, and frees it. */
export function takeString(pointer: Pointer): string {
  const text = koffi.decode.string(pointer);
  gst.free(pointer);
  return text;
}

export const { alloc, decode: read } = koffi;
export const copyOut = core('memcpy', 'void', 'bytes', 'pointer', 'size_t');

const SIGNALS = {
  'pad-added': koffi.pointer(koffi.proto('void', ['void *', 'void *', 'void *'])),
  'select-stream': koffi.pointer(koffi.proto('int', ['void *', 'uint', 'void *', 'void *'])),
};

export interface Listeners {
  'pad-added': (element: Pointer, pad: Pointer) => void;
  'select-stream': (element: Pointer, index: number, caps: Pointer) => number;
}

/** GStreamer's thread waits while `listener` runs on the event loop, so no call made on the loop may wait for it. */
export function listen<Name extends keyof Listeners>(
  element: Pointer,
  name: Name,
  listener: Listeners[Name],
): () => void {
  const callback = koffi.register(listener, SIGNALS[name]);
  gst.connect(element, name, callback, null, null, 0);
  return () => koffi.unregister(callback);
}

const oldestFrame = video('gst_video_decoder_get_oldest_frame', 'pointer?', 'pointer');
const unrefFrame = video('gst_video_codec_frame_unref', 'void', 'pointer');

/** Whether a decoder has taken pictures that it has not yet given back. */
export function holdsPictures(decoder: Pointer): boolean {
  const frame = oldestFrame(decoder);
  if (frame) unrefFrame(frame);
  return frame !== null;
}

core('gst_init', 'void', 'pointer?', 'pointer?')(null, null);
