import { execa } from 'execa';
import { CLI } from '../support/watchful.ts';

/** Seconds, and the peak memory in MB. */
export async function command(args) {
  const reportPeak = `data:text/javascript,import fs from "fs";
    process.on("exit", () => console.error(/VmHWM:[^0-9]*([0-9]+)/.exec(fs.readFileSync("/proc/self/status"))[1]))`;
  const { durationMs, stderr } = await execa(process.execPath, ['--import', reportPeak, CLI, ...args], {
    stdout: 'ignore',
  });
  return { seconds: durationMs / 1000, megabytes: Number(stderr.split('\n').at(-1)) / 1024 };
}
