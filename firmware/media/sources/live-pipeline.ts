import { type Format, formatOf } from '../frame.ts';
import type { Pipeline } from '../pipeline.ts';
import { ArrivalClock } from './arrival-clock.ts';
import type { Packets, SourceOptions } from './source.ts';
import { tick } from './tick.ts';

/** About ten seconds of video may wait to be read. */
export const LIVE_SINK = 'appsink name=sink sync=false async=false enable-last-sample=false max-buffers=300';

/** Plays a pipeline that ends in `LIVE_SINK`, and closes it afterwards. */
export async function* livePackets(pipeline: Pipeline, { clock, signal }: SourceOptions): Packets {
  const arrivals = new ArrivalClock();
  let format: Format | undefined;
  try {
    await pipeline.play();
    for (; !signal.aborted; await tick()) {
      let quiet = true;
      for (let sample = pipeline.pull(); sample; sample = pipeline.pull()) {
        quiet = false;
        if (format?.caps !== sample.caps) format = formatOf(sample.caps);
        yield { atMs: arrivals.stamp(sample, clock()), data: sample.data, keyframe: sample.keyframe, format };
      }
      pipeline.check();
      if (quiet && pipeline.ended) return;
    }
  } finally {
    await pipeline.close();
  }
}
