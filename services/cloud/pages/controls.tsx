import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Brand } from '../../../firmware/protocol/page-brand.tsx';

export function Sheet({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  document.title = `${title} · Watchful`;
  return (
    <main>
      <Brand />
      <h1>{title}</h1>
      {lead && <p class="lead">{lead}</p>}
      {children}
    </main>
  );
}

export function wordsFor(error: unknown): string {
  const { name, message } = error as Error;
  if (name === 'NotAllowedError' || name === 'AbortError') return 'No passkey was used. Try again when you are ready.';
  return name === 'SecurityError' ? 'This browser offers no passkeys at this address.' : message;
}

interface FormProps {
  /** The button's words. */
  label: string;
  act(fields: Record<string, string | undefined>): unknown;
  look?: 'main' | 'plain' | 'small';
  /** What the button acts on, for those who cannot see the row that it is in. */
  about?: string;
  disabled?: boolean;
  children?: ComponentChildren;
}

/** Fields and one button. It shows when it is busy, and why it failed. */
export function Form({ label, act, look = 'main', about, disabled, children }: FormProps): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [fault, setFault] = useState('');
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    setBusy(true);
    setFault('');
    try {
      await act(fields as Record<string, string>);
    } catch (error) {
      setFault(wordsFor(error));
    }
    setBusy(false);
  }
  return (
    <form onSubmit={submit} class={look}>
      {children}
      <Fault message={fault} />
      <button type="submit" disabled={busy || disabled} aria-busy={busy} aria-label={about && `${label} ${about}`}>
        {label}
      </button>
    </form>
  );
}

export function Fault({ message }: { message?: string }): JSX.Element | null {
  return message ? (
    <p class="fault" role="alert">
      {message}
    </p>
  ) : null;
}

export function PasswordField({ fresh }: { fresh?: boolean }): JSX.Element {
  return (
    <label class="field">
      {fresh ? 'New password for the station' : 'The station’s password'}
      <input
        type="password"
        name="password"
        required
        minLength={fresh ? 10 : 1}
        autocomplete={fresh ? 'new-password' : 'current-password'}
      />
      {fresh && <small>At least 10 characters. It also signs you in at home.</small>}
    </label>
  );
}

export function CodeField({ name, example }: { name: string; example: string }): JSX.Element {
  return (
    <label class="field">
      Code
      <input
        class="code"
        name={name}
        required
        placeholder={example}
        autocomplete="one-time-code"
        autocapitalize="characters"
        spellcheck={false}
      />
    </label>
  );
}
