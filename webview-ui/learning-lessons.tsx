import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MAX_LESSON_CHARACTERS } from '../src/core/memory';
import { oneLine, printable } from '../src/core/text';
import { KIND_LABELS, type LearningView } from '../src/protocol/learning-view';
import { send } from './host';
import { Learn, Listing } from './learning-parts';
import { Action, Panel } from './parts';

type Lesson = LearningView['lessons'][number];

const SEARCHED_FROM = 9;

export function Lessons({ lessons, hasFile }: { lessons: Lesson[]; hasFile: boolean }): VNode {
  const [query, setQuery] = useState('');
  const wanted = query.trim().toLowerCase();
  const aside = (
    <div class="actions">
      {(lessons.length >= SEARCHED_FROM || query !== '') && (
        <input
          type="search"
          aria-label="Filter lessons"
          placeholder="Filter"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      )}
      {hasFile && (
        <Action look="link" intent={{ type: 'open-learnings' }}>
          Open learnings.md
        </Action>
      )}
    </div>
  );
  return (
    <Panel title="Lessons" aside={aside}>
      <Listing
        items={lessons.filter(({ id, text }) => `${id} ${text}`.toLowerCase().includes(wanted))}
        none={
          wanted
            ? 'No lesson has those words.'
            : 'None yet. They come from tasks that had a fix loop, a rejection or a discovery.'
        }
      >
        {(lesson) => <LessonRow lesson={lesson} />}
      </Listing>
    </Panel>
  );
}

function LessonRow({ lesson }: { lesson: Lesson }): VNode {
  const { id, kind, text, source, record, isPinned, status } = lesson;
  const [isEditing, setEditing] = useState<boolean>();
  const box = useRef<HTMLTextAreaElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => (isEditing === undefined ? undefined : (isEditing ? box : opener).current?.focus()), [isEditing]);
  const save = (event: Event): void => {
    event.preventDefault();
    send({ type: 'learn', action: { verb: 'edit', id, text: box.current?.value ?? text } });
    setEditing(false);
  };
  return (
    <>
      <span class="kind">{KIND_LABELS[kind]}</span>
      {isEditing ? (
        <form class="body" onSubmit={save} onKeyDown={({ key }) => key === 'Escape' && setEditing(false)}>
          <textarea
            ref={box}
            aria-label="Lesson"
            required
            rows={3}
            maxLength={MAX_LESSON_CHARACTERS}
            defaultValue={text}
          />
          <div class="actions">
            <button class="primary">Save</button>
            <button type="button" class="secondary" onClick={() => setEditing(false)}>
              Cancel
            </button>
          </div>
        </form>
      ) : (
        <>
          <div class="body">
            <p class={status === 'active' ? '' : 'muted'}>{printable(text)}</p>
            <p class="muted">
              {isPinned && (
                <strong>
                  <span class="codicon codicon-pinned" aria-hidden="true" /> Pinned ·{' '}
                </strong>
              )}
              {source} · {record}
            </p>
          </div>
          <div class="actions">
            <button
              ref={opener}
              type="button"
              class="link"
              aria-label={`Edit: ${oneLine(text, 60)}`}
              onClick={() => setEditing(true)}
            >
              Edit
            </button>
            <Learn look="link" action={{ verb: isPinned ? 'unpin' : 'pin', id }} about={text}>
              {isPinned ? 'Unpin' : 'Pin'}
            </Learn>
            <Learn look="link" action={{ verb: 'delete', id }} about={text}>
              Delete
            </Learn>
          </div>
        </>
      )}
    </>
  );
}
