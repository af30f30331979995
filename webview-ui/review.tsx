import type { VNode } from 'preact';
import type { Finding } from '../src/core/gates';
import { printable } from '../src/core/text';
import { formatLines } from '../src/protocol/format';
import type { GateView } from '../src/protocol/gate-view';
import type { Mark } from '../src/protocol/marks';
import type { TaskView } from '../src/protocol/task-view';
import { Action, MarkIcon } from './parts';

export function Review({ task }: { task: TaskView }): VNode {
  const { id, flags, gates, files, report, notes } = task;
  if (gates.length + files.length + notes.length === 0) {
    return (
      <p class="muted">
        {task.status === 'running' || task.status === 'waiting'
          ? 'The change and its evidence will appear here.'
          : 'There is no change to review.'}
      </p>
    );
  }
  return (
    <>
      {flags.length > 0 && <h3>For you to judge</h3>}
      <Findings id={id} mark="warning" findings={flags} />
      {gates.length > 0 && <h3>What MPL checked</h3>}
      <ul class="rows">
        {gates.map((gate) => (
          <Gate key={gate.name} id={id} gate={gate} />
        ))}
      </ul>
      {files.length > 0 && <h3>Files</h3>}
      <ul class="rows">
        {files.map((file) => (
          <li key={file.path} class="row">
            <span
              class={`codicon codicon-diff-${file.change === 'deleted' ? 'removed' : file.change} muted`}
              role="img"
              aria-label={file.change}
            />
            <Action look="link" intent={{ type: 'open-file', id, file: file.path }}>
              {printable(file.path)}
            </Action>
            <span class="detail">{formatLines(file)}</span>
          </li>
        ))}
      </ul>
      {report && (
        <>
          <h3>The runner's own account</h3>
          <blockquote>{printable(`${report.summary}\n\n${report.notes}`.trim())}</blockquote>
        </>
      )}
      {notes.length > 0 && <h3>Notes</h3>}
      {notes.map((note) => (
        <p key={note}>{printable(note)}</p>
      ))}
    </>
  );
}

function Gate({ id, gate }: { id: string; gate: GateView }): VNode {
  return (
    <li>
      <div class="row">
        <MarkIcon mark={gate.mark} />
        <span>{gate.name}</span>
        <span class="detail">{gate.label}</span>
      </div>
      <Findings id={id} mark="bad" findings={gate.failures} />
      <ul class="rows">
        {gate.checks.map(({ command, detail, evidence, output }) => (
          <li key={evidence}>
            <div class="row">
              <Action look="link" intent={{ type: 'open-evidence', id, evidence }}>
                {command}
              </Action>
              <span class="detail">{detail}</span>
            </div>
            {output && (
              <pre class="output" tabIndex={0}>
                {printable(output)}
              </pre>
            )}
          </li>
        ))}
      </ul>
    </li>
  );
}

function Findings({ id, mark, findings }: { id: string; mark: Mark; findings: Finding[] }): VNode {
  return (
    <ul class="rows">
      {findings.map(({ message, file, line }, index) => (
        <li key={index} class="row">
          <MarkIcon mark={mark} />
          <span>
            {file !== undefined && (
              <Action look="link" intent={{ type: 'open-file', id, file, line }}>
                {printable(line === undefined ? file : `${file}:${line}`)}
              </Action>
            )}{' '}
            {printable(message)}
          </span>
        </li>
      ))}
    </ul>
  );
}
