// A planner that takes a tool library's register from an idea to its first tasks.
import { DIRECTIONS } from './directions.js';
import { reply } from './turns.js';

export const IDEA = 'a lending register for a tool library';
export const section = (doc, heading, text) => ({ doc: `${doc}.md`, heading, text });

export const DEMAND = {
  text: 'What shows that somebody wants it?',
  options: [
    { label: 'Not known yet' },
    { label: 'Volunteers keep their own lists', description: 'They work around its lack.' },
  ],
};

export const TASKS = [
  {
    id: 'set-up',
    goal: 'Record loans',
    title: 'Set the project up with a loan record',
    prompt:
      'Create package.json with a test script, and lend(tool, member) in src/loans.js. Test it in test/loans.test.js.',
    acceptance: ['lend("drill", "m1") gives an open loan'],
    evidence: ['npm test'],
  },
  {
    id: 'overdue',
    goal: 'Chase tools',
    title: 'List overdue loans',
    prompt: 'Add overdue(loans, today) to src/overdue.js. A loan is overdue after 14 days.',
    acceptance: ['A loan of 15 days ago is listed, and one of 14 is not'],
    evidence: ['npm test'],
    after: ['set-up'],
  },
];

const scores = (score, gap = '') =>
  Object.fromEntries(
    'informationArchitecture states journey distinctiveness systemFit accessibility openDecisions'
      .split(' ')
      .map((name) => [name, name === 'states' ? { score, gap } : { score: 8, gap: '' }]),
  );

/** The planner's docs, by the words that tell one step's prompt from another's. */
const STEPS = {
  'the office hour': ({ prompt, latest }) =>
    (prompt + latest).includes('Asked and answered')
      ? {
          summary: 'A register for the Saturday desk.',
          hasUi: true,
          documents: [
            section('PROJECT', 'Problem', 'Loans are kept on paper, and tools go missing.'),
            section('PROJECT', 'Constraints', '- It works offline.'),
          ],
        }
      : { questions: [DEMAND] },
  'the strategy review': () => ({
    summary: 'Hold the scope.',
    documents: [
      section('PROJECT', 'Problem', 'Loans are kept on paper, and four tools a month go missing.'),
      section('PROJECT', 'Non-goals', 'No payments.'),
    ],
  }),
  'the engineering review': () => ({
    summary: 'One Node process.',
    documents: [
      section('ARCHITECTURE', 'Loans', 'A loan is made in `src/loans.js` (planned).'),
      section('VERIFICATION', 'Manual checks', 'Record a loan in ten seconds.'),
    ],
    commands: [{ command: 'npm test', purpose: 'All tests' }],
  }),
  'the design docs': () => ({
    documents: [
      section('DESIGN', 'Colour', 'Use the primary for the one main action.'),
      section('UIUX', 'Loans screen', 'A list of open loans.'),
    ],
  }),
};

export const planner =
  (steps = {}) =>
  (request) => {
    const [, part] = Object.entries({ ...STEPS, ...steps }).find(([words]) =>
      request.prompt.includes(`Your step: ${words}`),
    );
    return reply(part(request));
  };

export const PLANNING_CAST = {
  planner: planner(),
  'planner-design': () => reply({ directions: DIRECTIONS }),
  'planner-design-review': ({ prompt }) =>
    reply(
      prompt.includes('No loans yet')
        ? { scores: scores(9) }
        : {
            summary: 'The states were missing.',
            scores: scores(2, 'No empty state.'),
            documents: [section('UIUX', 'Loans screen', 'A list of open loans. Empty: "No loans yet".')],
          },
    ),
  'planner-tasks': () => reply({ summary: 'Two tasks.', milestone: 'Saturday desk', tasks: TASKS }),
};
