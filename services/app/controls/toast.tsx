import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const TOAST = 'watchful:toast';
const SHOWN_MS = { done: 4000, fault: 10_000 };

interface Toast {
  text: string;
  tone: keyof typeof SHOWN_MS;
}

export function toast(text: string, tone: Toast['tone'] = 'done'): void {
  dispatchEvent(new CustomEvent<Toast>(TOAST, { detail: { text, tone } }));
}

export function Toasts(): JSX.Element {
  const [shown, setShown] = useState<Toast>();
  useEffect(() => {
    const show = (event: Event): void => setShown((event as CustomEvent<Toast>).detail);
    addEventListener(TOAST, show);
    return () => removeEventListener(TOAST, show);
  }, []);
  useEffect(() => {
    const timer = shown && setTimeout(() => setShown(undefined), SHOWN_MS[shown.tone]);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toasts" role="status">
      {shown && <p class={shown.tone}>{shown.text}</p>}
    </div>
  );
}
