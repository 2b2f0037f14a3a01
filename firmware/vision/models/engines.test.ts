import { execaNode } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { ensureDemoFootage } from '../../../build/demo-footage.ts';
import { frameOf } from '../../../test/support/composed-frames.ts';
import { ffmpegFile } from '../../../test/support/video-files.ts';
import { MODELS, modelsFolder } from './catalogue.ts';
import { cropFrame, windowOf } from './crop.ts';
import { onnxEngine } from './engine-onnx.ts';
import { tfjsEngine } from './engine-tfjs.ts';
import { JOINTS } from './inference.ts';
import { startInference } from './start-inference.ts';

const frame = await frameOf(await ffmpegFile(['-i', await ensureDemoFootage(), '-frames:v', '1'], 'png'));
/** One person walks in the middle of this. */
const region = { x: 590 / 768, y: 210 / 576, width: 144 / 768, height: 144 / 576 };
const [onnx, tfjs] = ['onnx', 'tfjs'].map((engine) => startInference({ engine }));
afterAll(() => Promise.all([onnx.close(), tfjs.close()]));

test.each([
  ['detector', 300],
  ['pose', 192],
  ['features', 128],
])('the compiled %s gives what the published graph does, at %i pixels', async (model, side) => {
  const run = async (engine) => await (await engine(modelsFolder(), model))(cropFrame(frame, windowOf(region), side));
  const [compiled, published] = [await run(onnxEngine), await run(tfjsEngine)];
  expect(compiled).toHaveLength(MODELS[model].outputs.length);
  for (const [at, { side, values }] of published.entries()) {
    expect([compiled[at].side, compiled[at].values.length]).toEqual([side, values.length]);
    expect(
      values.reduce((most, value, cell) => Math.max(most, Math.abs(value - compiled[at].values[cell])), 0),
    ).toBeLessThan(0.005);
  }
});

test('both engines find the same person, in the same pose', async () => {
  const [[found], [reference]] = [await onnx.detect(frame, region), await tfjs.detect(frame, region)];
  expect(found.label).toBe('person');
  expect(found.box.x + found.box.width / 2).toBeCloseTo(662 / 768, 1);
  expect(found.score).toBeCloseTo(reference.score, 3);
  for (const [part, value] of Object.entries(reference.box)) expect(found.box[part]).toBeCloseTo(value, 3);
  const [pose, referencePose] = [await onnx.pose(frame, region), await tfjs.pose(frame, region)];
  expect(pose.nose.y).toBeLessThan(pose.leftHip.y);
  expect(pose.leftHip.y).toBeLessThan(pose.leftAnkle.y);
  for (const joint of JOINTS)
    expect(Math.hypot(pose[joint].x - referencePose[joint].x, pose[joint].y - referencePose[joint].y)).toBeLessThan(
      0.001,
    );
});

test('telemetry is off in the real environment by the time that ONNX Runtime loads', async () => {
  const program = new URL('../../../test/support/first-inference.ts', import.meta.url);
  const { stdout } = await execaNode(program, { env: { ORT_DISABLE_TELEMETRY: '0' }, nodeOptions: [] });
  expect(JSON.parse(stdout)).toEqual({ loadedAtStart: false, settingAtStart: '1', loadedAfterUse: true });
});
