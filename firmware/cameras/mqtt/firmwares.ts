import type { Firmware } from '../../protocol/requests-nodes.ts';

export type Content = 'image' | 'held' | 'video' | 'motion' | 'presence' | 'address' | 'announcement';

export interface FirmwareRow {
  /**
   * How each topic ends, and what it carries. What comes before is the camera's own choice of prefix and name, which
   * the hub has no need to know. `+` stands for one level.
   */
  topics: Record<string, Content>;
  /** To get a still, `payload` is sent to the camera's presence or motion topic with its ending replaced by `topic`. */
  askForStill?: { replaces: RegExp; topic: string; payload: string };
  /** It sends pictures only on motion, so its silence is no fault. */
  sleeps?: boolean;
  /** For firmware that tells only its IP address: the rest of its stream's address. */
  streamAt?: string;
}

export const FIRMWARE_ROWS: Record<Firmware, FirmwareRow> = {
  watchful: {
    topics: {
      status: 'presence',
      motion: 'motion',
      still: 'image',
      video: 'video',
      'video/+': 'video',
      'held/+': 'held',
      address: 'address',
    },
  },
  'home-assistant': {
    topics: {
      'camera/+/config': 'announcement',
      'camera/+/+/config': 'announcement',
      'binary_sensor/+/config': 'announcement',
      'binary_sensor/+/+/config': 'announcement',
      'device/+/config': 'announcement',
      'device/+/+/config': 'announcement',
    },
  },
  thingino: {
    topics: { 'cameras/+/status': 'presence', 'motion/state': 'motion', 'live_view/image': 'image' },
    askForStill: { replaces: /(status|motion\/state)$/, topic: 'snapshot/set', payload: '1' },
  },
  mjpeg2sd: {
    topics: { lwt: 'presence', motion: 'motion', still: 'image' },
    askForStill: { replaces: /(lwt|motion)$/, topic: 'cmd', payload: 'still' },
  },
  'yi-hack': {
    sleeps: true,
    topics: {
      status: 'presence',
      motion_detection: 'motion',
      ai_human_detection: 'motion',
      motion_detection_image: 'image',
    },
  },
  tasmota: {
    topics: { LWT: 'presence', INFO2: 'address', 'discovery/+/config': 'address' },
    streamAt: ':81/stream',
  },
};

export function contentOf({ topics }: FirmwareRow, topic: string): Content | undefined {
  const levels = topic.split('/');
  const endsWith = (wanted: string[]): boolean =>
    wanted.length <= levels.length &&
    wanted.every((level, index) => level === '+' || level === levels.at(index - wanted.length));
  return Object.entries(topics).find(([ending]) => endsWith(ending.split('/')))?.[1];
}
