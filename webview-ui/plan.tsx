// The parts of a task's page that only a planned task has.
import { Fragment, type VNode } from 'preact';
import type { Poll } from '../src/core/poll';
import { printable } from '../src/core/text';
import type { ProfileRow } from '../src/protocol/plan-view';
import type { TaskView } from '../src/protocol/task-view';
import { Action, MarkIcon } from './parts';
import { Findings, Sentence } from './review';

export function Questions({ poll }: { poll: Poll }): VNode {
  return (
    <>
      {poll.questions.map(({ text }) => (
        <blockquote key={text}>{printable(text)}</blockquote>
      ))}
    </>
  );
}

export function PlanEvidence({ task: { id, criteria, review, comments } }: { task: TaskView }): VNode {
  return (
    <>
      {criteria.length > 0 && <h3>Criteria</h3>}
      <ul class="rows">
        {criteria.map(({ mark, text, detail, tests, evidence }, index) => (
          <li key={index}>
            <div class="row">
              <MarkIcon mark={mark} />
              <span>{printable(text)}</span>
              <span class="detail">{detail}</span>
            </div>
            <ul class="rows">
              {evidence && (
                <li class="row muted">
                  <Sentence id={id} finding={evidence} />
                </li>
              )}
              {tests.map(({ file, line, title, results }) => (
                <li key={title} class="row">
                  <Action look="link" intent={{ type: 'open-file', id, file, line }}>
                    {printable(title)}
                  </Action>
                  <span class="detail">{results}</span>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
      {comments.length > 0 && <h3>Your comments</h3>}
      <Findings id={id} mark="pending" findings={comments.map(({ text, ...place }) => ({ ...place, message: text }))} />
      {review && (
        <>
          <h3>Agent review</h3>
          <Findings id={id} mark="bad" findings={review.failures} />
          <Findings id={id} mark="pending" findings={review.notes} />
          {review.failures.length + review.notes.length === 0 && <p class="muted">No finding.</p>}
        </>
      )}
    </>
  );
}

export function Accounts({ task: { id, pivotPoints, summaries } }: { task: TaskView }): VNode {
  return (
    <>
      {pivotPoints.length > 0 && (
        <>
          <h3>The task's own Pivot Points</h3>
          {pivotPoints.map((name) => (
            <p key={name}>{printable(name)}</p>
          ))}
          <Action look="link" intent={{ type: 'promote', id }}>
            Make them bind every task…
          </Action>
        </>
      )}
      {summaries.length > 0 && <h3>The runners' own accounts</h3>}
      {summaries.map(({ id: key, name, built }) => (
        <Fragment key={key}>
          <span class="muted">{printable(name)}</span>
          <blockquote>{printable(built)}</blockquote>
        </Fragment>
      ))}
    </>
  );
}

export function Profile({ rows }: { rows: ProfileRow[] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {['Session', 'Tokens', 'Cost', 'Time'].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, tokens, cost, time }) => (
          <tr key={name}>
            {[name, tokens, cost, time].map((value, index) => (
              <td key={index}>{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
