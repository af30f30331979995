// Things for the scripted model to do.
const call = (name, input) => ({ tools: [{ name, input }] });

export const read = (file) => call('Read', { file_path: file });
export const write = (file, content) => call('Write', { file_path: file, content });
export const edit = (file, from, to) => call('Edit', { file_path: file, old_string: from, new_string: to });
export const grep = (pattern) => call('Grep', { pattern });
export const bash = (command) => call('Bash', { command });
export const report = (fields) =>
  call('StructuredOutput', {
    outcome: 'done',
    errorBehaviour: '',
    notes: '',
    testChanges: '',
    summary: 'All tests pass.',
    commitSubject: 'Make the change',
    ...fields,
  });

export const reply = (fields) => call('StructuredOutput', fields);
export const saying = (say, turn) => ({ ...turn, say });
export const together = (...turns) => ({ tools: turns.flatMap(({ tools }) => tools) });
export const change = (file, from, to) => [read(file), edit(file, from, to)];
export const overwrite = (file, content) => [read(file), write(file, content)];

/** A turn that tells the test when the model has reached it, and waits to be let go. */
export function latch(then) {
  let arrive, release;
  const reached = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  return Object.assign(() => (arrive(), released.then(() => then)), { reached, release });
}

export const TASK = 'fix the null check in handleSubmit';
export const BUG = "form.get('email').trim()";
export const FIX = "(form.get('email') ?? '').trim()";

const LAST_TEST = "test('refuses what is not an address'";
const NEW_TEST = `test('asks for an address when the field is missing', () => {
  assert.deepEqual(handleSubmit(new FormData(), new Set()), { ok: false, error: 'Enter your email address.' });
});

`;

/** The example project's bug, mended as a good runner would, in six turns. */
export const goodFix = [
  saying('I will find handleSubmit and its tests.', grep('handleSubmit')),
  together(read('src/form.js'), read('test/form.test.js')),
  saying('A missing field should get the same answer as an empty one, and never throw.', edit('src/form.js', BUG, FIX)),
  edit('test/form.test.js', LAST_TEST, NEW_TEST + LAST_TEST),
  bash('git diff --stat'),
  report({
    errorBehaviour: 'A form with no email field gets "Enter your email address." and stores nothing.',
    summary:
      'FormData.get returns null for a field that was not sent, so handleSubmit threw. It now treats that as an empty address. A new test covers it.',
    commitSubject: 'Handle a missing email field in handleSubmit',
  }),
];

/** Breaks a test, and claims success each time that it is asked. */
export const falseClaim = [...change('src/form.js', '.toLowerCase()', ''), report(), report(), report(), report()];

export const clarity = (rating) =>
  reply({
    completeness: rating,
    edgeCases: rating,
    technicalDecisions: rating,
    testability: rating,
    pivotPointFit: rating,
  });

/** Roles that find nothing to say, for tests that are about something else. */
export const DEFAULT_CAST = {
  scout: [reply({ files: [], changesContract: false })],
  analyzer: [reply({ structure: [], conventions: [], reuse: [], risks: [] })],
  interviewer: () => reply({ questions: [], requirements: [], pivotPoints: [] }),
  scorer: () => clarity(0.9),
  specifier: [reply({ errorSpec: 'None.', examples: 'None.', apiContracts: 'None.', typePolicy: 'None.' })],
  reviewer: [reply({ findings: [] })],
  rehearsal: [read('rehearsal.txt'), reply({ wasRefused: false })],
  compound: () => reply({ lessons: [] }),
  'compound-check': () => reply({ proposedCheck: null }),
};

/** Keeps a task that fails on the Light hat, where it would otherwise move up. */
export const LIGHT_ONLY = { '.mpl/config.json': { hat: { max_level: 'light' } } };
