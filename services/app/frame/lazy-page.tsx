import type { FunctionComponent } from 'preact';
import { Loaded } from '../controls/states.tsx';
import { useLoading } from '../session/loading.ts';

/** For a page whose script is too large to load with the others. */
export function lazyPage(load: () => Promise<FunctionComponent>): FunctionComponent {
  const explain = (): never => {
    throw new Error('This page could not be fetched. Check the connection, and reload.');
  };
  return function LazyPage() {
    const page = useLoading('page', () => load().catch(explain), { once: true });
    return <Loaded from={page}>{(Current) => <Current />}</Loaded>;
  };
}
