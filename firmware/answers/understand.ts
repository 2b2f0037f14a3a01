// From what somebody typed to what they want. Nothing here reads moments: only names, the zone and the time.
import type { HistoryView } from '../history/view.ts';
import { type Instruction, readInstruction } from './grammar/instructions.ts';
import { readQuestion } from './grammar/question.ts';
import { markedSentence, wordsOf } from './grammar/reading.ts';
import type { Query } from './query.ts';

export type Intent = { kind: 'question'; query: Query } | Instruction;

/**
 * `previous` is the conversation's last question, which a follow-up such as "and yesterday?" builds on.
 * Throws `Declined` for what is unclear, what cannot be known, and any change to the set-up.
 */
export function understand(text: string, view: HistoryView, previous?: Query): Intent {
  const words = wordsOf(text, view);
  return readInstruction(words) ?? { kind: 'question', query: readQuestion(markedSentence(words, view), previous) };
}
