// Answers from the history on disk, without a hub.
import { type Caller, OWNER } from '../../firmware/access/caller.ts';
import { storedStanding } from '../../firmware/alerts/standing/stored.ts';
import { withLine } from '../../firmware/answers/reply.ts';
import { startAnswers } from '../../firmware/answers/start.ts';
import { History } from '../../firmware/history/store.ts';
import type { Answer } from '../../firmware/protocol/answer.ts';
import type { AgentLevel } from '../../firmware/protocol/levels.ts';
import { prepareStoredHistory } from './stored-history.ts';

export interface Asking {
  ask(question: string): Promise<Answer>;
  close(): void;
}

const REHEARSAL = 'That was a rehearsal, so nothing is kept. Ask without --level or --as-of to make it real.';
const NO_HUB = 'No hub is running, so nothing is being watched. Standing requests are kept for when you start it.';

export async function storedAnswers(
  dataFolder: string,
  { asOf, level }: { asOf?: string; level?: AgentLevel },
): Promise<Asking> {
  await prepareStoredHistory(dataFolder);
  const history = new History(dataFolder);
  const asOfMs =
    asOf === undefined
      ? undefined
      : (await import('./time-option.ts')).parseTimeOption('--as-of', asOf, history.station.timezone);
  const isRehearsal = asOf !== undefined || level !== undefined;
  const standing = storedStanding(isRehearsal ? undefined : dataFolder);
  const { handlers } = startAnswers({ history, appUrl: () => '', instructions: standing });
  return {
    async ask(question) {
      if (asOfMs === undefined) await prepareStoredHistory(dataFolder);
      const view = history.view('all', asOfMs ?? Date.now());
      const caller: Caller = {
        id: level ? 'command-line' : OWNER,
        name: 'Command line',
        level: level ?? 'owner',
        cameras: 'all',
        history: view,
      };
      const answer = await handlers.ask({ question }, caller);
      return answer.verdict === 'done' ? withLine(answer, view, isRehearsal ? REHEARSAL : NO_HUB) : answer;
    },
    close() {
      standing.close();
      history.close();
    },
  };
}
