import type { VNode } from 'preact';
import type { PhaseNode } from '../src/protocol/phases';
import { Action, MarkIcon } from './parts';

export function Phases({ id, nodes }: { id: string; nodes: PhaseNode[] }): VNode {
  return (
    <ol class="rows">
      {nodes.map(({ id: key, mark, label, detail, evidence, children }) => (
        <li key={key}>
          <div class={`row ${mark === 'pending' ? 'muted' : ''}`}>
            <MarkIcon mark={mark} />
            {evidence === undefined ? (
              <span>{label}</span>
            ) : (
              <Action look="link" intent={{ type: 'open-evidence', id, evidence }}>
                {label}
              </Action>
            )}
            <span class="detail">{detail}</span>
          </div>
          {children && <Phases id={id} nodes={children} />}
        </li>
      ))}
    </ol>
  );
}
