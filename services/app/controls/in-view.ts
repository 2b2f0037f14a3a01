import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** Whether an element is on the screen, or about to be. Pictures are fetched only then. With `once`, whether it ever was. */
export function useInView<Kind extends Element>({ once = false } = {}): [RefObject<Kind | null>, boolean] {
  const element = useRef<Kind>(null);
  const [inView, setInView] = useState(false);
  useEffect(() => {
    function note(entries: IntersectionObserverEntry[]): void {
      const isInView = !!entries.at(-1)?.isIntersecting;
      setInView(isInView);
      // Each observer costs the browser something on every frame of scrolling.
      if (once && isInView) observer.disconnect();
    }
    const observer = new IntersectionObserver(note, { rootMargin: '300px' });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [once]);
  return [element, inView];
}
