// What a camera node and the hub say to each other over MQTT. docs/nodes.md describes each payload.

export const MQTT_TLS_PORT = 8883;
export const MQTT_PLAIN_PORT = 1883;

/** Every topic of ours begins with this, and no other firmware may use it. */
export const TOPIC_ROOT = 'watchful/';

/** A node that has not been approved yet logs in as this, followed by its id. */
export const JOIN_USER_PREFIX = 'join-';

/** A broker that listens here cannot be reached from another machine. */
export const LOOPBACK = /^(127\.|::1$|localhost$)/;

export const NODE_ID = /^[0-9a-f]{12}$/;

export type NodeTopic =
  | 'join'
  | 'welcome'
  | 'hello'
  | 'terms'
  | 'status'
  | 'motion'
  | 'still'
  | `video/${number}`
  | 'address'
  | `held/${number}`;

export function nodeTopic(id: string, topic: NodeTopic | '' = ''): string {
  return `${TOPIC_ROOT}${id}/${topic}`;
}
