// What `ask` does with an instruction.
import type { Caller } from '../access/caller.ts';
import type { Answer } from '../protocol/answer.ts';
import { includesLevel } from '../protocol/levels.ts';
import type { Instruction } from './job.ts';
import { plainReply } from './reply.ts';

/** Standing requests, in words. Each may throw `Declined`. */
export interface Instructions {
  start(text: string, caller: Caller): Answer | Promise<Answer>;
  stop(words: string | undefined, caller: Caller): Answer | Promise<Answer>;
  list(caller: Caller): Answer | Promise<Answer>;
}

const VERBS: Record<Instruction['kind'], string> = {
  watch: 'start a standing request',
  stop: 'stop a standing request',
  list: 'list standing requests',
};

export function carryOut(
  instruction: Instruction,
  text: string,
  caller: Caller,
  instructions?: Instructions,
): Answer | Promise<Answer> {
  if (!includesLevel(caller.level, 'watch')) {
    return plainReply(caller.history, 'refused', [
      `Sorry, I cannot ${VERBS[instruction.kind]} for this connection. That needs the level “watch”, and it has “${caller.level}”.`,
      'The owner can connect it again at that level. Meanwhile I can answer questions about what the cameras saw.',
    ]);
  }
  if (!instructions)
    return plainReply(caller.history, 'refused', [
      `I cannot ${VERBS[instruction.kind]} while the hub is not running. Start it with “watchful up”.`,
    ]);
  if (instruction.kind === 'watch') return instructions.start(text, caller);
  return instruction.kind === 'stop' ? instructions.stop(instruction.words, caller) : instructions.list(caller);
}
