// From what somebody typed to what they want. Nothing here reads moments: only names, the zone and the time.
import type { HistoryView } from '../history/view.ts';
import { type Instruction, readInstruction } from './grammar/instructions.ts';
import { NOT_YET } from './grammar/periods.ts';
import { readQuestion } from './grammar/question.ts';
import { markedSentence, wordsOf } from './grammar/reading.ts';
import { THROUGHOUT } from './grammar/tense.ts';
import { NOT_WATCHING, outlookOf } from './grammar/watching.ts';
import { Declined, type Query } from './query.ts';
import { Sentence } from './words/sentence.ts';

export type Intent = { kind: 'question'; query: Query; mayLookAhead: boolean } | Instruction;

/**
 * `previous` is the conversation's last question, which a follow-up such as "and yesterday?" builds on.
 * Throws `Declined` for what is unclear, what cannot be known, and any change to the set-up.
 */
export function understand(text: string, view: HistoryView, previous?: Query): Intent {
  const words = wordsOf(text, view);
  const instruction = readInstruction(words);
  if (instruction) return instruction;
  const plain = new Sentence(words);
  const mayLookAhead = outlookOf(plain) === 'either';
  try {
    const query = { ...readQuestion(markedSentence(words, view), previous), throughout: plain.has(THROUGHOUT) };
    return { kind: 'question', query, mayLookAhead };
  } catch (error) {
    if (!mayLookAhead || !(error instanceof Declined)) throw error;
    if (error.message === NOT_YET) return { kind: 'watch' };
    throw new Declined(error.verdict, `${error.message}\n${NOT_WATCHING}`);
  }
}
