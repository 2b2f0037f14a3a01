import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { CallStation } from '../../../firmware/protocol/requests.ts';
import type { TerminalSession } from '../../../firmware/protocol/terminal.ts';
import { Button } from '../controls/action.tsx';
import { Page } from '../controls/page.tsx';
import { Badge, Notice } from '../controls/states.tsx';
import { useSession } from '../session/session.ts';

/** Keeps a flood from filling the station's uplink. */
const BYTES_PER_MS = 128;
const SHORTEST_REST_MS = 30;
const RETRY_MS = 2000;

interface View {
  session?: TerminalSession;
  fault?: string;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function follow(
  call: CallStation,
  sessionId: string,
  parent: HTMLElement,
  left: AbortSignal,
  tell: (view: View) => void,
) {
  const { openScreen } = await import('./screen.ts');
  if (left.aborted) return;
  const screen = openScreen(parent);
  left.addEventListener('abort', screen.close);
  let afterOffset = 0;
  while (!left.aborted) {
    try {
      const { bytes, missedBytes, endOffset, hasMore, session } = await call('getTerminalOutput', {
        sessionId,
        afterOffset,
      });
      if (left.aborted) return;
      tell({ session, fault: undefined });
      await screen.show(bytes, missedBytes);
      afterOffset = endOffset;
      if (session.status !== 'open' && !hasMore) return;
      await sleep(Math.max(SHORTEST_REST_MS, bytes.length / BYTES_PER_MS));
    } catch (error) {
      const { code, message } = error as WatchfulError;
      if (code === 'not_found') return tell({ fault: 'This session has ended, and its output is no longer kept.' });
      tell({ fault: `This is not live. ${message}` });
      await sleep(RETRY_MS);
    }
  }
}

export function SessionPage({ sessionId }: { sessionId: string }): JSX.Element {
  const { call } = useSession();
  const screen = useRef<HTMLElement>(null);
  const [{ session, fault }, setView] = useState<View>({});
  const tell = (change: View): void => setView((view) => ({ ...view, ...change }));
  useEffect(() => {
    const left = new AbortController();
    follow(call, sessionId, screen.current as HTMLElement, left.signal, tell).catch(() =>
      tell({ fault: 'The terminal could not be fetched. Check the connection, and reload.' }),
    );
    return () => left.abort();
  }, []);

  const isOpen = session?.status === 'open';
  const end = (
    <Button look="danger" act={() => call('endTerminal', { sessionId })}>
      End the session
    </Button>
  );
  return (
    <Page
      wide
      title={session ? `${session.label} (${session.source})` : 'Terminal session'}
      back={['Terminal', '/app/terminal']}
      lead={session && `${session.agent}: ${session.reason}`}
      action={isOpen && end}
    >
      {fault && <Notice tone="warning">{fault}</Notice>}
      {session?.detail && <Notice>{session.detail}</Notice>}
      {isOpen && !fault && <Badge tone="good">Live</Badge>}
      <section class="terminal-screen" aria-label="What the terminal shows" ref={screen} />
    </Page>
  );
}
