import type { JSX } from 'preact';

export function Brand(): JSX.Element {
  return (
    <p class="brand">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <path d="M2 16C6 9 10.5 6.5 16 6.5S26 9 30 16c-4 7-8.5 9.5-14 9.5S6 23 2 16Z" />
        <circle cx="16" cy="16" r="4.5" />
      </svg>
      Watchful
    </p>
  );
}
