import type { AgentLevel } from './levels.ts';

/** What each level gives, in the owner's words. */
export const LEVEL_WORDS: Record<AgentLevel, { title: string; gives: string }> = {
  ask: { title: 'Ask', gives: 'Answers and alerts in words, such as whether anyone came to the door. No pictures.' },
  watch: {
    title: 'Ask and watch',
    gives: 'Can also start and stop standing requests, such as “tell me when the dog goes out”.',
  },
  see: {
    title: 'Ask, watch and see',
    gives: 'Can also get pictures and short clips of the moments it asks about. Never live video.',
  },
};
