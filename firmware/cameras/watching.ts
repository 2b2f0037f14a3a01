import type { Logger } from 'pino';
import type { Recorder } from '../history/recorder.ts';
import type { Observation } from '../protocol/observations.ts';
import type { Cameras } from './registry.ts';

interface Parts {
  cameras: Cameras;
  recorder: Recorder;
  log: Logger;
  trouble(text: string): void;
}

/** Takes what vision observes: notes each camera's health, says when it changes, and has the rest recorded. */
export function observer({ cameras, recorder, log, trouble }: Parts): (observation: Observation) => void {
  const reasons = new Map<string, string | undefined>();

  function noteHealth({ camera: id, health }: Observation & { type: 'health' }): void {
    const camera = cameras.watched().find((each) => each.id === id);
    if (!camera) return;
    cameras.noteHealth(id, health);
    if (health.state === 'watching' && reasons.delete(id)) log.info(`${camera.name} is watching again.`);
    if (health.state !== 'down' || (reasons.has(id) && reasons.get(id) === health.reason)) return;
    reasons.set(id, health.reason);
    log.warn(health.reason ?? `${camera.name} gives no picture.`);
  }

  return (observation) => {
    try {
      if (observation.type === 'health') noteHealth(observation);
      recorder.observe(observation);
    } catch (error) {
      const cause = (error as Error).message.split(',')[0];
      trouble(`Some of what the cameras saw could not be stored (${cause}). Check the station’s disk.`);
    }
  };
}
