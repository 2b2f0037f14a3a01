import { ChevronRight, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { Tone } from './states.tsx';

export function List({ children }: { children: ComponentChildren }): JSX.Element {
  return <ul class="list">{children}</ul>;
}

interface RowProps {
  title: ComponentChildren;
  detail?: ComponentChildren;
  icon?: LucideIcon;
  tone?: Tone;
  /** In place of the icon. */
  picture?: ComponentChildren;
  /** Makes the whole row a link. */
  href?: string;
  /** At the row's end. Buttons go only in a row that is no link. */
  children?: ComponentChildren;
}

export function Row({ title, detail, icon: Icon, tone = 'good', picture, href, children }: RowProps): JSX.Element {
  const Element = href ? 'a' : 'div';
  return (
    <li>
      <Element class="row" href={href}>
        {picture ??
          (Icon && (
            <span class={`disc ${tone}`}>
              <Icon />
            </span>
          ))}
        <div class="words">
          <span>{title}</span>
          {detail && <small>{detail}</small>}
        </div>
        {children && <div class="end">{children}</div>}
        {href && <ChevronRight class="onward" />}
      </Element>
    </li>
  );
}

export function CardHead({ title, detail, icon: Icon, tone = 'good', children }: RowProps): JSX.Element {
  return (
    <div class="row">
      <span class={`disc ${tone}`}>{Icon && <Icon />}</span>
      <div class="words">
        <h2>{title}</h2>
        {detail && <small>{detail}</small>}
      </div>
      {children}
    </div>
  );
}

/** Names and their values. Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
