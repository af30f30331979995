// A small plan in each format that can be imported.

export const SPEC_KIT = `# Tasks: Wish lists

## Phase 1: Setup

- [X] T001 Create the wishes folder
- [ ] T002 [P] Add the wishes table in db/wishes.sql
- [ ] T003 Seed two wishes in db/seed.sql (depends on T002)

## Phase 2: User Story 1 - Save a wish (Priority: P1)

**Independent Test**: A saved wish is listed after a reload

### Tests for User Story 1

- [ ] T004 [P] [US1] Test saving in test/save.test.js

### Implementation for User Story 1

- [ ] T005 [US1] Write saveWish in src/save.js

## Before release

- [ ] **FR-1**: Wishes are private
`;

export const KIRO = `# Implementation Plan

- [x] 3. Storage
  - [x] 3.1 Write the table
    - _Requirements: 1.1_
  - [ ]* 3.2 Test the table

- [ ] 4. Sharing
  - Links never expire
  - [ ] 4.1 Show a shared list
    - Hide the prices
  - [-] 4.10 Make the link

- [ ] 5. Checkpoint
  - Ensure all tests pass

\`\`\`json
{ "waves": [{ "id": 0, "tasks": ["3.1", "3.2", 4.10] }, { "id": 1, "tasks": ["4.1"] }] }
\`\`\`
`;

export const OPENSPEC = `## 1. Parser

- [x] 1.1 Read the header
- [ ] 1.2 Read rows that have
      a quoted comma

## 2. Docs

- [ ] 2.1 Describe the format
`;

export const CHECKLIST = `# Shop

Prices are whole cents.

## Basket

- [x] Show the basket
- [ ] Let a buyer remove an item
  - keep the total right
    - also with a coupon
- [ ] ~~Offer gift wrap~~

## 메일

- [ ] 영수증 보내기
`;

const entry = (id, title, status, dependencies = [], subtasks = []) => ({ id, title, status, dependencies, subtasks });
export const TASK_MASTER = {
  tasks: [
    entry(1, 'Set up', 'done', [], [entry(1, 'Forgotten', 'pending')]),
    entry(
      '2',
      'Report',
      'pending',
      [1, '3'],
      [entry(1, 'Draw', 'pending', [3]), entry(2, 'Load', 'done'), entry(3, 'Sum', 'pending')],
    ),
    {
      ...entry(3, 'Collect', 'in-progress', [4]),
      details: 'Poll each minute.',
      testStrategy: 'Stop the clock.',
      tier: 2,
    },
    entry(4, 'Export', 'deferred'),
  ],
};

const mpmTask = (id, title, fields) => ({
  id,
  title,
  prompt: `add the note ${id}`,
  goal: `${id}.md exists`,
  created: '2603041500',
  parent_goal: 'g1',
  ...fields,
});
const judged = (verdict, comment) => ({ human_review: { verdict, comment, at: '2603051230' } });
export const MPM = {
  '.mpm/data/phases.json': {
    phases: [
      { id: 'p1', name: 'Pilot', goals: [{ id: 'g1', title: 'Misc' }] },
      {
        id: 'p2',
        name: 'Launch',
        goals: [
          { id: 'g2', title: 'Misc' },
          { id: 'g3', title: 'Empty' },
        ],
      },
    ],
  },
  '.mpm/data/past/260305.json': JSON.stringify([
    mpmTask('won', 'Won', judged('success', '')),
    mpmTask('lost', 'Lost', judged('rejected', 'Too slow')),
    mpmTask('gone', 'Gone', judged('discard', '')),
  ]),
  '.mpm/data/review/one.json': mpmTask('one', 'First in review', { result: 'It is written.' }),
  '.mpm/data/review/two.json': mpmTask('two', 'Second in review'),
  '.mpm/data/current/session.json': mpmTask('now', 'Under way', { parent_goal: 'g2', verification: 'npm test' }),
  '.mpm/data/current/session.reviewed': '',
  '.mpm/data/future.json': JSON.stringify([
    mpmTask('next', 'Dangling', { parent_goal: 'g9', verification: 'npm test; rm -r src' }),
    mpmTask('last', 'Alone', { parent_goal: null, verification: 'npm test passes' }),
  ]),
  '.mpm/data/FEEDBACK_HISTORY.md': '### [REJECTED] Lost\n- Date: 2026-03-05 12:30\n- Comment: Too slow\n',
  '.mpm/docs/PROJECT.md': '# Theirs\n',
  '.mpm/docs/tokens/tokens.css': ':root {}\n',
};

/** Task Master's, since each of its tasks stays one. Most need the one before. */
export function manyTasks(length) {
  const task = (_, index) => ({
    ...entry(index + 1, `Handle case ${index + 1}`, 'pending', index % 10 === 0 ? [] : [index]),
    details: 'Read the input, check it, and say what is wrong with it. '.repeat(8),
  });
  return { master: { tasks: Array.from({ length }, task) } };
}
