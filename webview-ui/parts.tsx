import type { ComponentChildren, VNode } from 'preact';
import type { Intent } from '../src/protocol/dashboard';
import { MARKS, type Mark } from '../src/protocol/marks';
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
