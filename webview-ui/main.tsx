import '@vscode/codicons/dist/codicon.css';
import { render, type VNode } from 'preact';
import { printable } from '../src/core/text';
import { send, useModel } from './host';
import { LearningPage } from './learning-page';
import { Action, Navigation } from './parts';
import { ReportPage } from './report-page';
import './style.css';
import { TaskPage } from './task-page';
import { VerificationPage } from './verification-page';

function Dashboard(): VNode {
  const model = useModel();
  if (!model) return <p class="empty muted">Loading…</p>;
  if (model.page === 'verification') return <VerificationPage view={model.view} />;
  if (model.page === 'learning')
    return (
      <>
        <Navigation current="open-learning" />
        <LearningPage {...model} />
      </>
    );
  if (model.page === 'report')
    return (
      <>
        <Navigation current="open-report" />
        <ReportPage {...model} />
      </>
    );
  const { tasks, selected, problem } = model;
  const start = (look: 'primary' | 'secondary'): VNode => (
    <Action look={look} intent={{ type: 'start' }}>
      Start Task
    </Action>
  );
  if (tasks.length === 0 && problem === null) {
    return (
      <>
        <Navigation current="open-tasks" />
        <main class="empty">
          <h1>No tasks yet</h1>
          <p class="muted">
            Say what should change. MPL has Claude do it in a separate worktree, runs your project's checks, and waits
            for your review.
          </p>
          {start('primary')}
        </main>
      </>
    );
  }
  return (
    <>
      <Navigation current="open-tasks">
        <select
          aria-label="Task"
          value={selected?.task.id}
          onChange={({ currentTarget }) => send({ type: 'select', id: currentTarget.value })}
        >
          {tasks.map(({ id, title, label }) => (
            <option key={id} value={id}>
              {id} · {label} · {printable(title)}
            </option>
          ))}
        </select>
        {start('secondary')}
      </Navigation>
      {problem !== null && (
        <p class="banner mark-bad" role="alert">
          <span class="standing">{printable(problem)}</span>
        </p>
      )}
      {selected && <TaskPage {...selected} />}
    </>
  );
}

render(<Dashboard />, document.body);
