// What a page shows in place of its content, or beside it: loading, empty, failed, and notes.
import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { Loading } from '../session/loading.ts';

const TONE_ICONS = { note: Info, warning: TriangleAlert, fault: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof TONE_ICONS;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone = 'note', action, children }: NoticeProps): JSX.Element {
  const Icon = TONE_ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === 'fault' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon />
      <strong>{title}</strong>
      {children && <p class="soft">{children}</p>}
      {action}
    </div>
  );
}

export function Waiting({ label = 'Loading' }: { label?: string }): JSX.Element {
  return (
    <div class="waiting" role="status">
      <span class="spinner" />
      {label}…
    </div>
  );
}

interface LoadedProps<Data> {
  from: Loading<Data>;
  label?: string;
  inList?: boolean;
  children(data: Data): ComponentChildren;
}

export function Loaded<Data>({ from: { data, error }, label, inList, children }: LoadedProps<Data>): JSX.Element {
  if (data !== undefined) return <>{children(data)}</>;
  const state = error ? <Notice tone="warning">{error.message}</Notice> : <Waiting label={label} />;
  return inList ? <li>{state}</li> : state;
}

export type Tone = 'good' | 'warning' | 'fault' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}
