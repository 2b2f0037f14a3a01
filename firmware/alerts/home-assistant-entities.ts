// What Home Assistant is told, as its MQTT discovery expects it. docs/home-assistant.md lists the topics.
import { severityOf } from '../history/records.ts';
import { formatTime } from '../protocol/fields.ts';
import { type Alert, AlertKind, type Camera, type Station } from '../protocol/history.ts';
import { TOPIC_ROOT } from '../protocol/node-topics.ts';

export const DISCOVERY_PREFIX = 'homeassistant/';

/** Home Assistant's word for a state that is not known. */
const UNKNOWN = 'None';

export interface Home {
  station: Station;
  /** `people` is absent while the camera is blind. */
  cameras: (Camera & { people?: number; removed: boolean })[];
  fallWaiting: boolean;
}

export function stationTopic(stationId: string, topic = ''): string {
  return `${TOPIC_ROOT}station/${stationId}/${topic}`;
}

/** An imported camera's id can hold anything, and a discovery topic only letters, digits, `_` and `-`. */
function topicWord(id: string): string {
  return id.replace(/[^a-z0-9-]/gi, (character) => `_${character.charCodeAt(0)}_`);
}

function entity(stationId: string, component: string, key: string, config: object): [string, string] {
  const node = `watchful_${stationId}`;
  const payload = { unique_id: `${node}_${key}`, origin: { name: 'Watchful' }, ...config };
  return [`${DISCOVERY_PREFIX}${component}/${node}/${key}/config`, JSON.stringify(payload)];
}

function stationMessages({ station: { id, name }, fallWaiting }: Home): [string, string][] {
  const topic = (word: string): string => stationTopic(id, word);
  const device = { identifiers: [`watchful_${id}`], name, manufacturer: 'Watchful', model: 'Station' };
  const own = (component: string, key: string, config: object) =>
    entity(id, component, key, { device, availability_topic: topic('status'), qos: 1, ...config });
  return [
    own('event', 'alert', { name: 'Alert', state_topic: topic('alert'), event_types: AlertKind.options }),
    own('binary_sensor', 'fall', { name: 'Unacknowledged fall', state_topic: topic('fall'), device_class: 'safety' }),
    own('button', 'acknowledge', { name: 'Acknowledge fall', command_topic: topic('acknowledge') }),
    [topic('fall'), fallWaiting ? 'ON' : 'OFF'],
  ];
}

function cameraMessages(stationId: string, { id, name, people, removed }: Home['cameras'][number]): [string, string][] {
  const key = topicWord(id);
  const topic = (word: string): string => stationTopic(stationId, `${key}/${word}`);
  const hub = `watchful_${stationId}`;
  const shared = {
    device: { identifiers: [`${hub}_${key}`], name, manufacturer: 'Watchful', model: 'Camera', via_device: hub },
    availability: [{ topic: stationTopic(stationId, 'status') }, { topic: topic('availability') }],
    availability_mode: 'all',
  };
  const own = (component: string, word: string, config: object) =>
    entity(stationId, component, `${key}_${word}`, { ...shared, state_topic: topic(word), ...config });
  const occupied = people ? 'ON' : 'OFF';
  const messages: [string, string][] = [
    own('binary_sensor', 'occupancy', { name: 'Occupancy', device_class: 'occupancy' }),
    own('sensor', 'people', { name: 'People', state_class: 'measurement' }),
    [topic('availability'), people === undefined ? 'offline' : 'online'],
    [topic('occupancy'), people === undefined ? UNKNOWN : occupied],
    [topic('people'), String(people ?? UNKNOWN)],
  ];
  // An empty retained message deletes the entity.
  return removed ? messages.map(([name]) => [name, '']) : messages;
}

/** Everything that the broker should retain. The status comes last, so that no stale state is shown as current. */
export function retainedMessages(home: Home): Map<string, string> {
  return new Map([
    ...stationMessages(home),
    ...home.cameras.flatMap((camera) => cameraMessages(home.station.id, camera)),
    [stationTopic(home.station.id, 'status'), 'online'],
  ]);
}

export function alertEvent(alert: Alert, camera = ''): string {
  const { id, kind, headline, detail = '', atMs } = alert;
  const severity = severityOf(alert);
  return JSON.stringify({ event_type: kind, id, camera, severity, headline, detail, time: formatTime(atMs) });
}
