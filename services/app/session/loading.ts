import { useEffect, useRef, useState } from 'preact/hooks';
import type { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { RequestInput, RequestName, RequestOutput } from '../../../firmware/protocol/requests.ts';
import { useSession } from './session.ts';

/** After a failure, `data` is what the last success gave. */
export interface Loading<Data> {
  data?: Data;
  error?: WatchfulError;
}

export interface Pace {
  /** Loads again this long after each result, while the page is in view. */
  everyMs?: number;
  /** For what never changes, such as a clip. */
  once?: boolean;
}

const RETRY_MS = 5000;
const CHANGED = 'watchful:changed';

/** Has everything on the page loaded again. */
export function announceChange(): void {
  dispatchEvent(new Event(CHANGED));
}

/** Loads when `key` changes, and again when the owner changes something or comes back. Without a key it rests. */
export function useLoading<Data>(
  key: string | undefined,
  load: () => Promise<Data>,
  { everyMs, once }: Pace = {},
): Loading<Data> {
  const [state, setState] = useState<Loading<Data> & { key?: string }>({});
  const latest = useRef(load);
  latest.current = load;

  useEffect(() => {
    if (key === undefined) return;
    const ended = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let turns = 0;

    async function run(): Promise<void> {
      clearTimeout(timer);
      if (document.hidden && turns > 0 && !once) return;
      const turn = ++turns;
      const result: Loading<Data> = await latest.current().then(
        (data) => ({ data }),
        (error) => ({ error }),
      );
      if (ended.signal.aborted || turn !== turns) return;
      setState((before) => ({ key, data: before.key === key ? before.data : undefined, ...result }));
      const retryMs = result.error?.code === 'unavailable' ? RETRY_MS : undefined;
      const waitMs = everyMs === undefined ? retryMs : Math.max(everyMs, result.error ? RETRY_MS / 2 : 0);
      if (waitMs !== undefined) timer = setTimeout(run, waitMs);
    }

    if (!once)
      for (const event of [CHANGED, 'online', 'visibilitychange'])
        addEventListener(event, run, { signal: ended.signal });
    void run();
    return () => {
      ended.abort();
      clearTimeout(timer);
    };
  }, [key, everyMs, once]);

  return state.key === key ? state : {};
}

/** Without an input it rests. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name> | undefined,
  pace?: Pace,
): Loading<RequestOutput<Name>> {
  const { call } = useSession();
  return useLoading(input && name + JSON.stringify(input), () => call(name, input as RequestInput<Name>), pace);
}
