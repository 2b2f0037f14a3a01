// The optional vision-language model. Nothing waits for it, and while it is off nothing is sent anywhere.
import { readFile } from 'node:fs/promises';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Handlers } from '../access/caller.ts';
import { fitPicture } from '../history/picture-size.ts';
import type { Recorder } from '../history/recorder.ts';
import type { History } from '../history/store.ts';
import { WatchfulError } from '../protocol/errors.ts';
import type { LanguageModelState, languageModelRequests } from '../protocol/requests-language-model.ts';
import type { Settings } from '../system/settings.ts';
import { listModels, modelFailure, type Server } from './api.ts';
import { checkSight, confirms, describe } from './questions.ts';
import { ANSWER_WITHIN_MS, ModelQueue } from './queue.ts';

/** A moment's first picture is soon replaced by a better one. */
const DESCRIBE_AFTER_MS = 5000;
const PICTURE_BYTES = 150_000;

const Setting = z.object({
  server: z.object({ address: z.string(), model: z.string(), key: z.string().optional() }).optional(),
  describeMoments: z.boolean().default(false),
});

interface Parts {
  history: History;
  recorder: Recorder;
  settings: Settings;
  log: Logger;
  trouble(text: string): void;
}

export interface Check {
  /** A later check with the same key takes the place of one that is still waiting. */
  key: string;
  statement: string;
  /** Read when the model is free. Undefined calls the check off. */
  picture(): Promise<Uint8Array | undefined>;
  onYes(): void;
}

export interface LanguageModel {
  handlers: Handlers<typeof languageModelRequests>;
  state(): LanguageModelState;
  check(check: Check): void;
  close(): void;
}

/** Vision masks a picture before it is stored. One that the owner has deleted since is not sent. */
export async function storedPicture({ files }: History, moment: string): Promise<Uint8Array | undefined> {
  const path = files.path(moment, 'picture');
  return path === undefined ? undefined : await readFile(path);
}

export function startLanguageModel({ history, recorder, settings, log, trouble }: Parts): LanguageModel {
  const setting = settings.section('languageModel', Setting);
  const timers = new Map<string, NodeJS.Timeout>();
  let problem: string | undefined;

  function note(error?: Error): void {
    if (error && error.message !== problem) log.warn(error.message);
    problem = error?.message;
  }
  const queue = new ModelQueue(note);

  function state(): LanguageModelState {
    const { server, describeMoments } = setting.get();
    const { address, model, key } = server ?? {};
    const { waiting } = queue;
    return { on: server !== undefined, address, model, hasKey: key !== undefined, describeMoments, problem, waiting };
  }

  function close(): void {
    for (const timer of timers.values()) clearTimeout(timer);
    timers.clear();
    queue.clear();
  }

  function change(value: z.output<typeof Setting>): LanguageModelState {
    setting.set(value);
    close();
    problem = undefined;
    return state();
  }

  function queueDescription(server: Server, id: string): void {
    timers.delete(id);
    queue.add('description', id, async (signal) => {
      const moment = history.view('all', Infinity).moment(id);
      const jpeg = moment && moment.description === undefined && (await storedPicture(history, id));
      if (!jpeg) return;
      const text = await describe(server, moment.label, await fitPicture(jpeg, PICTURE_BYTES), signal);
      if (text && !signal.aborted) history.db.run('UPDATE moments SET description = ? WHERE id = ?', text, id);
    });
  }

  recorder.on('observation', (observation) => {
    const { server, describeMoments } = setting.get();
    if (observation.type !== 'picture' || !server || !describeMoments || timers.has(observation.moment)) return;
    timers.set(observation.moment, setTimeout(queueDescription, DESCRIBE_AFTER_MS, server, observation.moment));
  });

  function check({ key, statement, picture, onYes }: Check): void {
    const { server } = setting.get();
    if (!server) return;
    const unchecked = ({ message }: Error): void => trouble(`A free-form standing request was not checked. ${message}`);
    const fits = queue.add('check', key, async (signal) => {
      const jpeg = await picture();
      try {
        const yes = jpeg && (await confirms(server, statement, await fitPicture(jpeg, PICTURE_BYTES), signal));
        if (yes && !signal.aborted) onYes();
      } catch (error) {
        if (signal.reason?.name !== 'AbortError') unchecked(error as Error);
        throw error;
      }
    });
    if (!fits) unchecked(modelFailure('cannot keep up. Stop some requests, or choose a faster model'));
  }

  const handlers: LanguageModel['handlers'] = {
    describeLanguageModel: state,
    async setLanguageModel({ address, model, key, describeMoments }) {
      const before = setting.get().server;
      const login = { address, key: (key ?? (before?.address === address ? before.key : '')) || undefined };
      const server = { ...login, model: chosenModel(model, await listModels(login)) };
      return change({ server, describeMoments });
    },
    async tryLanguageModel() {
      const { server } = setting.get();
      if (!server) throw new WatchfulError('invalid', 'No language model is set. Give its address first.');
      const startedMs = performance.now();
      await checkSight(server, AbortSignal.timeout(ANSWER_WITHIN_MS));
      note();
      return { tookMs: Math.round(performance.now() - startedMs) };
    },
    turnOffLanguageModel: () => change({ describeMoments: false }),
  };
  return { handlers, state, check, close };
}

/** A server with one model answers to any name for it. */
function chosenModel(wanted: string | undefined, offered: string[]): string {
  const named = offered.find((id) =>
    [wanted, `${wanted}:latest`].some((name) => name?.toLowerCase() === id.toLowerCase()),
  );
  const model = named ?? (offered.length === 1 ? wanted || offered[0] : undefined);
  if (model) return model;
  if (offered.length === 0) throw modelFailure('server has no models. Install one that takes pictures');
  const fault = wanted ? `The server has no model "${wanted}".` : 'The server has several models.';
  throw new WatchfulError('invalid', `${fault} Choose from: ${offered.slice(0, 12).join(', ')}.`);
}
