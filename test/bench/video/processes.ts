// What a program and all its descendants cost, from /proc.
import { globSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

export function family(pid: number): number[] {
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap((path) => {
    try {
      return readFileSync(path, 'utf8').match(/\d+/g) ?? [];
    } catch {
      // The thread has ended since it was listed.
      return [];
    }
  });
  return [pid, ...children.flatMap((child) => family(Number(child)))];
}

/** User and system time, with that of children that have ended. */
export function cpuSeconds(pids: number[]) {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15),
  );
  return ticks.reduce((sum, text) => sum + Number(text), 0) / TICKS_PER_SECOND;
}

/** What they have sent to storage, in whole pages. */
export function writtenBytes(pids: number[]) {
  const of = (pid: number) => Number(/^write_bytes: (\d+)/m.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))?.[1]);
  return pids.reduce((sum, pid) => sum + of(pid), 0);
}

/**
 * Proportional set size in MB, as it would be if these processes ran alone. The kernel's own figure is lower, because it
 * charges a part of Node and GStreamer to the benchmark and its cameras.
 */
export function memoryMb(pids: number[]) {
  let ownKb = 0;
  const filesKb = new Map<string, number>();
  for (const pid of pids) {
    // A mapping that grows while the list is being read appears in it twice.
    const listed = readFileSync(`/proc/${pid}/smaps`, 'utf8').split(/\n(?=[0-9a-f]+-)/);
    for (const mapping of new Map(listed.map((text) => [text.split('-', 1)[0], text])).values()) {
      const kb = (name: string) => Number(new RegExp(`^${name}: +(\\d+)`, 'm').exec(mapping)?.[1]);
      const [, , offset, , inode] = mapping.split(/\s+/, 5);
      const part = `${inode} ${offset}`;
      ownKb += kb('Anonymous');
      filesKb.set(part, Math.max(filesKb.get(part) ?? 0, kb('Rss') - kb('Anonymous')));
    }
  }
  return ([...filesKb.values()].reduce((sum, kb) => sum + kb, ownKb) * 1024) / 1e6;
}
