import type { VNode } from 'preact';
import { count, printable } from '../src/core/text';
import type { BriefingView } from '../src/protocol/briefings';
import './briefings.css';
import { MarkIcon } from './parts';

export function Briefings({ sessions }: { sessions: BriefingView[] }): VNode {
  return (
    <div class="briefings">
      {sessions.map(({ name, size, advice }, index) => (
        <details key={index} open={sessions.length === 1}>
          <Summary title={name} detail={`${count(advice.length, 'note')} · first message of ${size}`} />
          {advice.length === 0 && <p class="muted">Only its task: nothing in the project's records bore on it.</p>}
          {advice.map(({ title, text, gone, size: own }, place) => (
            <details key={place}>
              <Summary
                title={title}
                detail={gone.length > 0 ? `stale, names ${gone.join(', ')}` : own}
                isStale={gone.length > 0}
              />
              <pre tabIndex={0}>{printable(text)}</pre>
            </details>
          ))}
        </details>
      ))}
    </div>
  );
}

function Summary({ title, detail, isStale }: { title: string; detail: string; isStale?: boolean }): VNode {
  return (
    <summary class="row">
      <span class="codicon codicon-chevron-right twistie" aria-hidden="true" />
      {isStale && <MarkIcon mark="warning" />}
      <span class="finding">{printable(title)}</span>
      <span class="detail">{printable(detail)}</span>
    </summary>
  );
}
