import type { VNode } from 'preact';
import { printable } from '../src/core/text';
import type { PhaseNode } from '../src/protocol/phases';
import { Action, MarkIcon } from './parts';

export function Phases({ id, nodes }: { id: string; nodes: PhaseNode[] }): VNode {
  return (
    <ol class="rows">
      {nodes.map((node) => (
        <li key={node.id}>
          {node.children ? (
            <details open={!node.isFolded}>
              <summary class="row">
                <Row id={id} node={node} />
              </summary>
              <Phases id={id} nodes={node.children} />
            </details>
          ) : (
            <div class={`row ${node.mark === 'pending' ? 'muted' : ''}`}>
              <Row id={id} node={node} />
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}

function Row({ id, node: { mark, label, detail, evidence, children } }: { id: string; node: PhaseNode }): VNode {
  return (
    <>
      <MarkIcon mark={mark} />
      {evidence === undefined ? (
        <span>{printable(label)}</span>
      ) : (
        <Action look="link" intent={{ type: 'open-evidence', id, evidence }}>
          {printable(label)}
        </Action>
      )}
      {children && <span class="codicon codicon-chevron-right muted twistie" aria-hidden="true" />}
      <span class="detail">{printable(detail)}</span>
    </>
  );
}
