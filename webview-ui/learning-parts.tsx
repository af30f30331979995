import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LearningAction } from '../src/core/memory';
import { oneLine } from '../src/core/text';
import { send } from './host';
import { Action } from './parts';

const LISTED = 8;

interface LearnProps {
  action: LearningAction;
  look: 'primary' | 'secondary' | 'link';
  /** What it acts on, for a screen reader, where many buttons have the same word. */
  about?: string;
  children: string;
}

export function Learn({ action, look, about, children }: LearnProps): VNode {
  return (
    <button
      type="button"
      class={look}
      aria-label={about && `${children}: ${oneLine(about, 60)}`}
      onClick={() => send({ type: 'learn', action })}
    >
      {children}
    </button>
  );
}

export function TaskLink({ task }: { task: string }): VNode {
  return (
    <Action look="link" intent={{ type: 'select', id: task }}>
      task {task}
    </Action>
  );
}

interface ListingProps<Item> {
  items: Item[];
  /** What would be here, for when nothing is. */
  none: string;
  /** Where it is given, each item can be forgotten. */
  nameOf?: (item: Item) => string;
  children: (item: Item) => ComponentChildren;
}

export function Listing<Item extends { id: string }>({ items, none, nameOf, children }: ListingProps<Item>): VNode {
  const [shown, setShown] = useState(LISTED);
  if (items.length === 0) return <p class="muted">{none}</p>;
  return (
    <>
      <ul class="items">
        {items.slice(0, shown).map((item) => (
          <li key={item.id}>
            {children(item)}
            {nameOf && (
              <Learn look="link" action={{ verb: 'delete', id: item.id }} about={nameOf(item)}>
                Forget
              </Learn>
            )}
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 50)}>
          Show more ({items.length - shown} left)
        </button>
      )}
    </>
  );
}
