import { Check, Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { toastFault } from './action.tsx';

/** Something to carry elsewhere: a key, an address, a link. */
export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => toastFault('The browser would not copy it. Select it, and copy it yourself.'),
    );
  return (
    <div class="copyable">
      <div>
        <small>{label}</small>
        <code>{text}</code>
      </div>
      <button
        type="button"
        class="icon-button"
        aria-label={copied ? 'Copied' : `Copy: ${label}`}
        onClick={copy}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </button>
    </div>
  );
}
