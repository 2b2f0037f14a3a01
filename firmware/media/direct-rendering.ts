// Lets a decoder hand over the very buffer that it decoded into, which spares it a copy of every picture.
import koffi from 'koffi';
import { alloc, core, gst, messageType, type Pointer, read, structs, video } from './gstreamer.ts';

const QueryProbe = koffi.pointer(koffi.proto('int', ['void *', 'void *', 'void *']));
const ProbeInfo = koffi.struct({ type: 'int', id: 'size_t', query: 'void *' });
const [DOWNSTREAM_QUERIES, ALLOCATION_QUERY, PROBE] = [(1 << 9) | (1 << 12), 35846, { pass: 1, handled: 4 }];

const addProbe = core('gst_pad_add_probe', 'size_t', 'pointer', 'int', 'pointer', 'pointer?', 'pointer?');
const parseQuery = core('gst_query_parse_allocation', 'void', 'pointer', 'out', 'pointer?');
const addMeta = core('gst_query_add_allocation_meta', 'void', 'pointer', 'size_t', 'pointer?');
const addPool = core('gst_query_add_allocation_pool', 'void', 'pointer', 'pointer', 'int', 'int', 'int');
const newPool = video('gst_video_buffer_pool_new', 'pointer');
const videoMeta = video('gst_video_meta_api_get_type', 'size_t');
const picture: Pointer = alloc(structs.VideoInfo, 1);

const answerAllocation = koffi.register((_pad: Pointer, info: Pointer) => {
  const { query } = read(info, ProbeInfo);
  if (messageType(query) !== ALLOCATION_QUERY) return PROBE.pass;
  const caps: [Pointer | null] = [null];
  parseQuery(query, caps, null);
  if (!caps[0] || !gst.videoInfoFromCaps(picture, caps[0])) return PROBE.pass;
  addMeta(query, videoMeta(), null);
  // libav's own pool serves only where no rows are cropped, and 1080p is coded as 1088.
  const pool = newPool();
  addPool(query, pool, read(picture, structs.VideoInfo).size, 0, 0);
  gst.unrefObject(pool);
  return PROBE.handled;
}, QueryProbe);

export function acceptPaddedPictures(sink: Pointer): void {
  const pad = gst.padOf(sink, 'sink');
  addProbe(pad, DOWNSTREAM_QUERIES, answerAllocation, null, null);
  gst.unrefObject(pad);
}
