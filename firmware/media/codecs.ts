import { type Codec, type Format, mediaType } from './frame.ts';
import { gst, type Pointer, read, structs, takeString } from './gstreamer.ts';

/** GStreamer lists a hardware element only where it finds the device. */
const HARDWARE_DECODERS: Record<string, string[]> = {
  'video/x-h264': ['v4l2h264dec', 'v4l2slh264dec', 'vah264dec', 'nvh264dec'],
  'video/x-h265': ['v4l2h265dec', 'v4l2slh265dec', 'vah265dec', 'nvh265dec'],
};

/**
 * With one thread, libav hands each picture back at once, and many cameras share the cores evenly. At its strictest it
 * would hold back as many as the stream's level allows.
 */
const SOFTWARE_DECODERS: Record<string, string> = {
  'video/x-h264': 'avdec_h264 max-threads=1 std-compliance=normal',
  'video/x-h265': 'avdec_h265 max-threads=1',
  'image/jpeg': 'jpegdec',
  'image/png': 'pngdec',
  'video/x-raw': 'identity',
};

/** The parameter sets go into the caps, so that any keyframe can be decoded alone. */
export const PARSERS: Partial<Record<Codec, string>> = {
  h264: 'h264parse ! capsfilter caps=video/x-h264,stream-format=avc,alignment=au',
  h265: 'h265parse ! capsfilter caps=video/x-h265,stream-format=hvc1,alignment=au',
};

export function hasElement(name: string): boolean {
  const factory = gst.findFactory(name);
  if (factory) gst.unrefObject(factory);
  return factory !== null;
}

export function hardwareDecoder(format: Format): string | undefined {
  return HARDWARE_DECODERS[mediaType(format.caps)]?.find(hasElement);
}

export function softwareDecoder(format: Format): string | undefined {
  return SOFTWARE_DECODERS[mediaType(format.caps)] ?? installedDecoder(format.caps);
}

const VIDEO_DECODERS = 1n | (1n << 49n) | (1n << 51n);
const [RANK_MARGINAL, SINK_PAD] = [64, 2];

function installedDecoder(capsText: string): string | undefined {
  const caps = gst.parseCaps(capsText);
  if (!caps) return undefined;
  const all = gst.listFactories(VIDEO_DECODERS, RANK_MARGINAL);
  const fitting = gst.filterFactories(all, caps, SINK_PAD, 0);
  const names: string[] = [];
  for (let link: Pointer | null = fitting; link; link = read(link, structs.List).next) {
    names.push(takeString(gst.nameOf(read(link, structs.List).data)));
  }
  for (const list of [fitting, all]) gst.freeFactories(list);
  gst.unref(caps);
  return names.find((name) => name.startsWith('avdec_')) ?? names[0];
}
