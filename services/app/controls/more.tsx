import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useInView } from './in-view.ts';

/** Stands at the end of a list, and gives way to the next part once it is scrolled to or pressed. */
export function More({ children }: { children(): ComponentChildren }): JSX.Element {
  const [element, seen] = useInView<HTMLLIElement>({ once: true });
  const [wanted, setWanted] = useState(false);
  useEffect(() => setWanted(seen), [seen]);
  if (wanted) return <>{children()}</>;
  return (
    <li ref={element}>
      <button type="button" class="link more" onClick={() => setWanted(true)}>
        Show more
      </button>
    </li>
  );
}
