// The part of a request that only reads, and so can run on any thread.
import { HistoryView } from '../history/view.ts';
import type { Answer } from '../protocol/answer.ts';
import type { MomentSearch } from '../protocol/requests-answers.ts';
import type { Database } from '../system/database.ts';
import { answerQuery, declinedReply } from './answer.ts';
import { NOT_WATCHING } from './grammar/watching.ts';
import { queryOf } from './moment-search.ts';
import type { Query } from './query.ts';
import { withLine } from './reply.ts';
import { type Intent, understand } from './understand.ts';

export interface Job {
  asked: { question: string; previous?: Query } | { search: MomentSearch };
  cameras: readonly string[] | 'all';
  asOfMs: number;
  appUrl: string;
}

export type Instruction = Exclude<Intent, { kind: 'question' }>;

/** `query` is what a follow-up would build on. */
export type Result = { answer: Answer; query?: Query } | { instruction: Instruction };

export function runJob({ asked, cameras, asOfMs, appUrl }: Job, db: Database): Result {
  const view = new HistoryView(db, cameras, asOfMs);
  return db.snapshot(() => {
    try {
      if ('search' in asked) return { answer: answerQuery(queryOf(asked.search, view), view, appUrl) };
      const intent = understand(asked.question, view, asked.previous);
      if (intent.kind !== 'question') return { instruction: intent };
      const answer = answerQuery(intent.query, view, appUrl);
      return { answer: intent.mayLookAhead ? withLine(answer, view, NOT_WATCHING) : answer, query: intent.query };
    } catch (error) {
      return { answer: declinedReply(error, view) };
    }
  });
}
