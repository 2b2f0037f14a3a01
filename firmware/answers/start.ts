// The handlers of `ask` and `findMoments`.
import { LRUCache } from 'lru-cache';
import { type Caller, type Handlers, OWNER } from '../access/caller.ts';
import type { Recorder } from '../history/recorder.ts';
import type { History } from '../history/store.ts';
import type { Answer } from '../protocol/answer.ts';
import { includesLevel } from '../protocol/levels.ts';
import type { answerRequests } from '../protocol/requests-answers.ts';
import { declinedReply } from './answer.ts';
import { carryOut, type Instructions } from './instructions.ts';
import { type Job, type Result, runJob } from './job.ts';
import { Lane } from './lane.ts';
import { withPictures } from './pictures.ts';
import type { Query } from './query.ts';
import { withLine } from './reply.ts';

/** After this long, "and yesterday?" no longer has a question to follow. */
const CONVERSATION_MS = 15 * 60_000;
/** Open coverage reaches the present anyway, so polling need not write to the card each time. */
const FLUSH_EVERY_MS = 3000;

const EXAMPLES =
  'You can ask, for example: “Is anyone home?”, “When did someone last come in?” or “What happened today?”.';

interface Parts {
  history: History;
  appUrl(): string;
  /** Given on a running hub, where assistants' questions leave the main thread. */
  dataFolder?: string;
  recorder?: Pick<Recorder, 'flush' | 'refused' | 'withHeld'>;
  instructions?: Instructions;
}

export interface Answers {
  handlers: Pick<Handlers<typeof answerRequests>, 'ask' | 'findMoments'>;
  close(): Promise<void>;
}

function withExamples(answer: Answer, { id, history }: Caller): Answer {
  const exact = id === OWNER ? '' : ' To search by subject, camera and period exactly, use “find_moments”.';
  return withLine(answer, history, EXAMPLES + exact);
}

export function startAnswers({ history, appUrl, dataFolder, recorder, instructions }: Parts): Answers {
  const lane = dataFolder === undefined ? undefined : new Lane(dataFolder);
  const conversations = new LRUCache<string, { query: Query; atMs: number }>({ max: 256 });
  let flushedMs = -Infinity;

  function flush(nowMs: number): void {
    if (Math.abs(nowMs - flushedMs) < FLUSH_EVERY_MS) return;
    flushedMs = nowMs;
    try {
      recorder?.flush();
    } catch {
      // A full disk is reported by the checkpoint.
    }
  }

  function run(asked: Job['asked'], { id, cameras, history: { asOfMs } }: Caller): Result | Promise<Result> {
    flush(asOfMs);
    const job = { asked, cameras, asOfMs, appUrl: appUrl() };
    // Stored coverage would reach the present for some seconds yet, without the moments that the disk refused.
    if (recorder?.refused) return recorder.withHeld(() => runJob(job, history.db));
    return lane && id !== OWNER ? lane.run(id, job) : runJob(job, history.db);
  }

  const dressed = (answer: Answer, caller: Caller): Answer | Promise<Answer> =>
    includesLevel(caller.level, 'see') ? withPictures(answer, caller, history.files) : answer;

  return {
    handlers: {
      async ask({ question }, caller) {
        // A change of cameras starts afresh, since the last question may name what is now left out.
        const conversation = `${caller.id} ${caller.device} ${caller.cameras}`;
        const atMs = caller.history.asOfMs;
        const last = conversations.get(conversation);
        const previous = last && atMs - last.atMs < CONVERSATION_MS ? last.query : undefined;
        const result = await run({ question, previous }, caller);
        if ('instruction' in result) {
          try {
            return await carryOut(result.instruction, question, caller, instructions);
          } catch (error) {
            return declinedReply(error, caller.history);
          }
        }
        // After a question that was declined, a follow-up must not fall back on the one before it.
        conversations.set(conversation, result.query && { query: result.query, atMs });
        return result.answer.verdict === 'unclear'
          ? withExamples(result.answer, caller)
          : dressed(result.answer, caller);
      },
      async findMoments(search, caller) {
        const { answer } = (await run({ search }, caller)) as { answer: Answer };
        return dressed(answer, caller);
      },
    },
    close: async () => lane?.close(),
  };
}
