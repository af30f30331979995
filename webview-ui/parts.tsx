import type { ComponentChildren, VNode } from 'preact';
import { printable } from '../src/core/text';
import type { Intent } from '../src/protocol/dashboard';
import { MARKS, type Mark, type Standing } from '../src/protocol/marks';
import { send } from './host';

export function MarkIcon({ mark }: { mark: Mark }): VNode {
  const [icon, spin] = MARKS[mark].icon.split('~');
  return (
    <span class={`codicon codicon-${icon} ${spin ? 'codicon-modifier-spin' : ''} mark-${mark}`} aria-hidden="true" />
  );
}

interface ActionProps {
  intent: Intent;
  look: 'primary' | 'secondary' | 'link';
  children: ComponentChildren;
}

export function Action({ intent, look, children }: ActionProps): VNode {
  return (
    <button type="button" class={look} onClick={() => send(intent)}>
      {children}
    </button>
  );
}

const PAGES = { 'open-tasks': 'Tasks', 'open-report': 'Report', 'open-learning': 'Learning' } as const;

/** The dashboard's pages, with the tools of the current one beside them. */
export function Navigation({
  current,
  children,
}: {
  current: keyof typeof PAGES;
  children?: ComponentChildren;
}): VNode {
  return (
    <nav>
      <div class="tabs">
        {(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((type) => (
          <button
            key={type}
            type="button"
            aria-current={type === current ? 'page' : undefined}
            onClick={() => send({ type })}
          >
            {PAGES[type]}
          </button>
        ))}
      </div>
      {children}
    </nav>
  );
}

export function Panel({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: VNode | false;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface BannerProps {
  standing: Standing & { notice: string };
  extra?: VNode | null;
  /** The buttons. */
  children: ComponentChildren;
}

export function Banner({ standing: { mark, label, notice }, extra, children }: BannerProps): VNode {
  return (
    <div class={`banner mark-${mark}`}>
      <div class="standing" role="status">
        <MarkIcon mark={mark} />
        <div>
          <strong>{label}</strong>
          <p>{printable(notice)}</p>
          {extra}
        </div>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}
