// Controls that change something. Each shows that it is busy and why it failed, and has the page loaded again.
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { announceChange } from '../session/loading.ts';
import { Notice } from './states.tsx';
import { toast } from './toast.tsx';

export type Look = 'main' | 'plain' | 'small' | 'danger' | 'small danger' | 'small main';
export type Fields = Record<string, string | undefined>;

/** `done` is said once the work has succeeded. */
export function useAction(
  fail: (message: string) => void,
  done?: string,
): [boolean, (work: () => unknown) => Promise<void>] {
  const [busy, setBusy] = useState(false);
  async function run(work: () => unknown): Promise<void> {
    if (busy) return;
    setBusy(true);
    try {
      await work();
      announceChange();
      if (done) toast(done);
    } catch (error) {
      fail((error as Error).message);
    }
    setBusy(false);
  }
  return [busy, run];
}

export const toastFault = (message: string): void => toast(message, 'fault');

interface ButtonProps {
  act(): unknown;
  look?: Look;
  icon?: LucideIcon;
  done?: string;
  /** What it acts on, for those who cannot see the row that it is in. */
  about?: string;
  disabled?: boolean;
  children: string;
}

export function Button({ act, look = 'plain', icon: Icon, done, about, disabled, children }: ButtonProps): JSX.Element {
  const [busy, run] = useAction(toastFault, done);
  const label = about && `${children}: ${about}`;
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-busy={busy}
      aria-label={label}
      disabled={disabled}
      onClick={() => run(act)}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface FormProps {
  /** The button's words. */
  label: string;
  act(fields: Fields, form: HTMLFormElement): unknown;
  look?: Look;
  done?: string;
  /** Said while it is busy, where that can be long. */
  slow?: string;
  /** More buttons, in front of its own. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ label, act, look = 'main', done, slow, beside, children }: FormProps): JSX.Element {
  const [fault, setFault] = useState('');
  const [busy, run] = useAction(setFault, done);
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => void (fault && buttons.current?.scrollIntoView({ block: 'nearest' })), [fault]);
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    setFault('');
    void run(() => act(Object.fromEntries(new FormData(form)) as Fields, form));
  }
  return (
    <form onSubmit={submit}>
      {children}
      {fault && <Notice tone="fault">{fault}</Notice>}
      <div class="buttons" ref={buttons}>
        {beside}
        <button type="submit" class={`button ${look}`} aria-busy={busy}>
          {(busy && slow) || label}
        </button>
      </div>
    </form>
  );
}
