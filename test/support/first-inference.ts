// Reports when ONNX Runtime's library comes into a fresh process, and what it can read of its environment then.
import { readFileSync } from 'node:fs';
import koffi from 'koffi';
import { startInference } from '../../firmware/vision/models/start-inference.ts';

const getenv = koffi.load('libc.so.6').func('const char *getenv(const char *)');
const isLoaded = () => readFileSync('/proc/self/maps', 'utf8').includes('libonnxruntime');

const inference = startInference();
const [loadedAtStart, settingAtStart] = [isLoaded(), getenv('ORT_DISABLE_TELEMETRY')];
const plane = { data: new Uint8Array(64 * 64), stride: 64 };
await inference.features({ width: 64, height: 64, y: plane, u: plane, v: plane }, { x: 0, y: 0, width: 1, height: 1 });
console.log(JSON.stringify({ loadedAtStart, settingAtStart, loadedAfterUse: isLoaded() }));
await inference.close();
