/** The levels that an assistant can be granted, lowest first. They are also the OAuth scopes. */
export const AGENT_LEVELS = ['ask', 'watch', 'see'] as const;
export type AgentLevel = (typeof AGENT_LEVELS)[number];

/** Each level includes those before it. */
export const LEVELS = [...AGENT_LEVELS, 'owner'] as const;
export type Level = (typeof LEVELS)[number];

export function includesLevel(granted: Level, needed: Level): boolean {
  return LEVELS.indexOf(granted) >= LEVELS.indexOf(needed);
}
