import { ChevronLeft } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { Brand } from '../../../firmware/protocol/page-brand.tsx';

interface Titled {
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}

/** Takes the focus when it appears, so that a screen reader says which page this is. */
function Title({ title }: { title: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · Watchful`;
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {title}
    </h1>
  );
}

/** A page on its own, without the app's tabs. */
export function Sheet({ title, lead, step, steps, children }: Titled & { step?: number; steps?: number }): JSX.Element {
  return (
    <main class="sheet">
      <Brand />
      {step && <progress class="steps" aria-label={`Step ${step} of ${steps}`} value={step} max={steps} />}
      <Title title={title} />
      {lead && <p class="soft">{lead}</p>}
      {children}
    </main>
  );
}

interface PageProps extends Titled {
  back?: [label: string, path: string];
  action?: ComponentChildren;
  wide?: boolean;
}

export function Page({ title, lead, back, action, wide, children }: PageProps): JSX.Element {
  return (
    <div class={wide ? 'page wide' : 'page'}>
      <header>
        {back && (
          <a class="back" href={back[1]}>
            <ChevronLeft />
            {back[0]}
          </a>
        )}
        <div class="spread">
          <Title title={title} />
          {action}
        </div>
        {lead && <p class="soft">{lead}</p>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, lead, action, children }: Titled & { action?: ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div class="spread">
        <h2 id={id}>{title}</h2>
        {action}
      </div>
      {lead && <p class="soft">{lead}</p>}
      {children}
    </section>
  );
}
