import { homedir } from 'node:os';
import { join } from 'node:path';

/** Holds what can be fetched or built again: Node, the models and the demo footage. */
export function cacheFolder(): string {
  return process.env.WATCHFUL_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'watchful');
}

export function defaultDataFolder(): string {
  return process.env.WATCHFUL_DATA ?? join(process.env.XDG_DATA_HOME ?? join(homedir(), '.local', 'share'), 'watchful');
}
