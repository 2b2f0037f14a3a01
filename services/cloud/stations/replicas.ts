import { EventEmitter } from 'node:events';
import type { Bus } from '../parts.ts';

export interface StationMessage {
  station: string;
  name: string;
  input: unknown;
  deadlineMs: number;
}

/** How this replica reaches the others. */
export interface Replicas extends Bus {
  /** Has another replica send a message over its link. If that replica is gone, the result is `ifGone`'s. */
  forward(replica: string, message: StationMessage, ifGone: () => Promise<unknown>): Promise<unknown>;
  onForwarded(send: (message: StationMessage) => Promise<unknown>): void;
  isConnected(): boolean;
  close(): Promise<void>;
}

/** For a cloud of one process. */
export function soleReplica(): Replicas {
  const topics = new EventEmitter();
  return {
    publish: async (topic, message) => void topics.emit(topic, message),
    subscribe: (topic, listener) => void topics.on(topic, listener),
    forward: (_replica, _message, ifGone) => ifGone(),
    onForwarded() {},
    isConnected: () => true,
    async close() {},
  };
}
