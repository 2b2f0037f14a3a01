// Scenes that no public clip shows, composed from PETS 2009: its empty square, and one of its walkers cut out.
import { ensureDemoFootage } from '../../build/demo-footage.ts';
import { ffmpegFile } from './video-files.ts';

const WALKER = { frame: 550, crop: '56:116:626:296' };

export const RATES = {
  variable: '-crf 25',
  constant: '-b:v 1500k -maxrate 1500k -minrate 1500k -bufsize 1500k -x264-params nal-hrd=cbr',
};

/** The median of frames that are far apart holds nobody. A van and a car are parked at the top right. */
export async function emptySquare() {
  const median = String.raw`select=not(mod(n\,50)),tmedian=radius=7,select=eq(n\,0)`;
  return ffmpegFile(['-i', await ensureDemoFootage(), '-vf', `${median},format=rgb24`, '-frames:v', '1'], 'png');
}

async function walker(height: number) {
  const graph = [
    String.raw`[0]select=eq(n\,${WALKER.frame}),setpts=0,crop=${WALKER.crop},format=gbrp,split[body][same]`,
    `[1]crop=${WALKER.crop},format=gbrp[ground]`,
    `[same][ground]blend=all_mode=difference,format=gray,lut=y='255*gt(val,14)',dilation,erosion[outline]`,
    `[body][outline]alphamerge,scale=-1:${height}`,
  ];
  const inputs = ['-i', await ensureDemoFootage(), '-i', await emptySquare()];
  return ffmpegFile([...inputs, '-filter_complex', graph.join(';'), '-frames:v', '1'], 'png');
}

/** A place in fractions of the picture at a time in seconds: that of the feet. */
export type Waypoint = [seconds: number, x: number, y: number];

function along(path: Waypoint[], axis: 1 | 2) {
  const legs = path.slice(1).map((to, index) => {
    const from = path[index] as Waypoint;
    return `${to[axis] - from[axis]}*clip((t-${from[0]})/${to[0] - from[0]},0,1)`;
  });
  return [path[0]?.[axis], ...legs].join('+');
}

/** Each path is one person, in view from its first waypoint to its last. `effect` is an ffmpeg filter. */
export async function composeScene({
  seconds = 10,
  paths = [] as Waypoint[][],
  personPixels = 150,
  effect = 'null',
  noise = 3,
  size = '768:576',
  fps = 10,
  keyframeEveryS = 2,
  encoding = RATES.variable,
}) {
  const people = paths.map((path, index) => {
    const place = `x='W*(${along(path, 1)})-w/2':y='H*(${along(path, 2)})-h'`;
    return `[s${index}][1]overlay=${place}:enable='between(t,${path[0]?.[0]},${path.at(-1)?.[0]})'[s${index + 1}]`;
  });
  const graph = [
    `[0]format=yuv420p,loop=-1:1,settb=1/${fps},setpts=N[s0]`,
    ...people,
    `[s${paths.length}]scale=${size},noise=c0s=${noise}:c0f=t,${effect},format=yuv420p`,
  ];
  const options = `-t ${seconds} -r ${fps} -c:v libx264 -preset superfast -bf 0 -sc_threshold 0 -g ${fps * keyframeEveryS}`;
  const inputs = ['-i', await emptySquare(), '-i', await walker(personPixels)];
  return ffmpegFile([...inputs, '-filter_complex', graph.join(';'), ...`${options} ${encoding}`.split(' ')], 'mkv');
}
