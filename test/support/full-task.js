// A Full task on the example project: an interview, four phases of which two run side by side, a TODO that fails
// and is mended, and a tester that catches a mistake.
import { edit, read, reply, report, saying, write } from './turns.js';

export const FULL_TASK = 'implement an admin area with roles and a subscriber export';

const testFile = (imports, ...tests) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n${imports}\n\n${tests.map(([title, body]) => `test('${title}', () => {\n  ${body.join('\n  ')}\n});\n`).join('\n')}`;

function tester(phase, imports, ...tests) {
  const file = `test/${phase}.acceptance.test.js`;
  return [
    read('test/form.test.js'),
    write(file, testFile(imports, ...tests)),
    reply({ tests: tests.map(([title], index) => ({ file, title, criterion: index + 1 })) }),
  ];
}

const seed = (...todos) => [
  reply({
    todos: todos.map(([text, file, criteria], index) => ({ id: `t${index + 1}`, do: text, files: [file], criteria })),
  }),
];

const REQUIREMENTS = [
  'A user has the role admin, editor or viewer.',
  'Only an admin may export the subscribers.',
  'The export is a CSV file that is safe to open in a spreadsheet.',
];
const PIVOT_POINTS = [
  {
    title: 'Access is denied by default',
    principle: 'An unknown role or action is refused',
    violation: 'A missing user gets data',
    status: 'CONFIRMED',
    paths: ['src/**'],
  },
  {
    title: 'The sign-up form stays as it is',
    principle: 'Subscribers notice nothing',
    violation: 'src/form.js changes',
    status: 'PROVISIONAL',
    protect: ['src/form.js'],
  },
];
const QUESTIONS = [
  {
    text: 'Who may export the subscribers?',
    options: [
      { label: 'Admins only', description: 'Editors and viewers can only read the list.' },
      { label: 'Admins and editors', description: 'More people can take addresses away.' },
    ],
  },
  {
    text: 'What happens to a role that the code does not know?',
    options: [
      { label: 'Refuse everything', description: 'A typo locks the user out, and leaks nothing.' },
      { label: 'Treat it as a viewer', description: 'They can still read the list.' },
    ],
  },
];

const PHASES = [
  {
    id: 'users',
    name: 'Users with roles',
    priority: 'core',
    impact: { create: ['src/users.js'] },
    contract:
      'createUser(email, role) returns { email, role }, and throws RangeError for a bad address or an unknown role.',
    produces: ['src/users.js: createUser(email, role) -> { email, role }'],
    acceptance: ['An address and the role admin give that user', 'The role root is refused'],
    covers: [1],
  },
  {
    id: 'access',
    name: 'Permissions',
    priority: 'extension',
    depends_on: ['users'],
    impact: { create: ['src/access.js'] },
    contract: 'can(user, action) is true for an admin\'s "export" and any role\'s "read", and otherwise false.',
    produces: ['src/access.js: can(user, action) -> boolean'],
    acceptance: ['An admin may export, and an editor may not', 'A missing user may do nothing'],
    covers: [2],
  },
  {
    id: 'csv',
    name: 'CSV export',
    priority: 'extension',
    depends_on: ['users'],
    impact: { create: ['src/csv.js'] },
    contract:
      'toCsv(subscribers) gives the line "email", then the sorted addresses. One that starts with = + - or @ gets a \' before it.',
    produces: ['src/csv.js: toCsv(subscribers) -> string'],
    acceptance: ['Addresses come sorted under a header', 'An address that starts with = is not a formula'],
    covers: [3],
  },
  {
    id: 'admin',
    name: 'The admin handler',
    priority: 'extension',
    depends_on: ['access', 'csv'],
    impact: { create: ['src/admin.js'] },
    contract:
      'handleExport(user, subscribers) gives { ok: true, csv } if the user may export, else { ok: false, error }.',
    requires: ['src/access.js: can(user, action)', 'src/csv.js: toCsv(subscribers)'],
    produces: ['src/admin.js: handleExport(user, subscribers) -> { ok, csv, error }'],
    acceptance: [
      'An admin gets the CSV',
      'A viewer gets no data',
      { human: 'The refusal is worded kindly', severity: 'LOW' },
    ],
    covers: [2, 3],
  },
];

const USERS = `import { isEmail } from './validate.js';

export const ROLES = ['admin', 'editor', 'viewer'];

export function createUser(email, role) {
  if (!isEmail(email)) throw new RangeError('That is not an email address.');
  return { email, role };
}
`;
const ROLE_CHECK = "  if (!ROLES.includes(role)) throw new RangeError('That is not a role.');\n  return {";

export const FULL_CAST = {
  scout: [
    read('src/form.js'),
    reply({
      files: ['src/users.js', 'src/access.js', 'src/csv.js', 'src/admin.js', 'src/validate.js', 'src/form.js'],
      changesContract: true,
    }),
  ],
  interviewer: ({ prompt, turn }) =>
    turn === 0 && !prompt.includes('Asked and answered')
      ? reply({ questions: QUESTIONS, requirements: REQUIREMENTS.slice(0, 1), pivotPoints: [] })
      : reply({ questions: [], requirements: REQUIREMENTS, pivotPoints: PIVOT_POINTS }),
  analyzer: [
    read('src/form.js'),
    reply({
      structure: ['src/form.js exports handleSubmit, which adds to a Set of addresses.'],
      conventions: ['Handlers return { ok, error } and do not throw (src/form.js).'],
      reuse: ['isEmail in src/validate.js.'],
      risks: ['isEmail accepts an address that starts with =.'],
    }),
  ],
  specifier: [
    reply({
      errorSpec:
        '- A bad address or an unknown role: createUser throws RangeError.\n- A user who may not export: { ok: false, error }, with no data.',
      examples: "- toCsv(new Set(['b@x.io', 'a@x.io'])) is 'email\\na@x.io\\nb@x.io\\n'",
    }),
  ],
  decomposer: [reply({ title: 'Add an admin area with roles and a CSV export', phases: PHASES })],

  'decomposer-seed users': seed(
    ['Write createUser, with a test', 'src/users.js', [1]],
    ['Refuse unknown roles', 'src/users.js', [2]],
  ),
  'runner users': [
    write('src/users.js', USERS.replace('./validate.js', './validation.js')),
    write(
      'test/users.test.js',
      testFile("import { createUser } from '../src/users.js';", [
        'refuses a bad address',
        ["assert.throws(() => createUser('nobody', 'admin'), RangeError);"],
      ]),
    ),
    report({ summary: 'createUser makes a user.' }),
    saying('The module is called validate.js.', edit('src/users.js', './validation.js', './validate.js')),
    report({ summary: 'createUser makes a user.' }),
    edit('src/users.js', '  return {', ROLE_CHECK),
    report({
      summary: 'createUser makes a user with one of three roles, and refuses a bad address or any other role.',
      interfaces: ['src/users.js: createUser(email, role)', 'src/users.js: ROLES'],
      decisions: [
        {
          title: 'Roles are lower-case strings',
          detail: 'ROLES in src/users.js is the one list of them.',
          files: ['src/users.js'],
        },
      ],
    }),
  ],
  'tester users': tester(
    'users',
    "import { createUser } from '../src/users.js';",
    ['makes an admin', ["assert.deepEqual(createUser('a@x.io', 'admin'), { email: 'a@x.io', role: 'admin' });"]],
    ['refuses an unknown role', ["assert.throws(() => createUser('a@x.io', 'root'), RangeError);"]],
  ),

  'decomposer-seed access': seed(['Write can, denying by default', 'src/access.js', [1, 2]]),
  'runner access': [
    read('src/users.js'),
    write(
      'src/access.js',
      "import { ROLES } from './users.js';\n\nexport function can(user, action) {\n  if (action === 'read') return ROLES.includes(user?.role);\n  return action === 'export' && user?.role === 'admin';\n}\n",
    ),
    report({
      summary: 'can says what a role may do, and denies all else.',
      interfaces: ['src/access.js: can(user, action)'],
    }),
  ],
  'tester access': tester(
    'access',
    "import { can } from '../src/access.js';",
    [
      'lets only an admin export',
      [
        "assert.equal(can({ role: 'admin' }, 'export'), true);",
        "assert.equal(can({ role: 'editor' }, 'export'), false);",
      ],
    ],
    ['lets a missing user do nothing', ["assert.equal(can(undefined, 'read'), false);"]],
  ),

  'decomposer-seed csv': seed(['Write toCsv', 'src/csv.js', [1, 2]]),
  'runner csv': [
    write(
      'src/csv.js',
      "export function toCsv(subscribers) {\n  const rows = [...subscribers].sort();\n  return ['email', ...rows, ''].join('\\n');\n}\n",
    ),
    report({ summary: 'toCsv lists the addresses.' }),
    saying('The tester is right: a spreadsheet would run such an address as a formula.', read('src/csv.js')),
    edit('src/csv.js', '.sort();', '.sort().map((email) => email.replace(/^[=+\\-@]/, "\'$&"));'),
    report({
      summary: 'toCsv lists the addresses in order, and keeps a spreadsheet from reading one as a formula.',
      interfaces: ['src/csv.js: toCsv(subscribers)'],
    }),
  ],
  'tester csv': tester(
    'csv',
    "import { toCsv } from '../src/csv.js';",
    ['sorts under a header', ["assert.equal(toCsv(new Set(['b@x.io', 'a@x.io'])), 'email\\na@x.io\\nb@x.io\\n');"]],
    ['defuses a formula', ["assert.equal(toCsv(new Set(['=1+1@x.io'])), \"email\\n'=1+1@x.io\\n\");"]],
  ),

  'decomposer-seed admin': seed(['Write handleExport from can and toCsv', 'src/admin.js', [1, 2, 3]]),
  'runner admin': [
    write(
      'src/admin.js',
      "import { can } from './access.js';\nimport { toCsv } from './csv.js';\n\nexport function handleExport(user, subscribers) {\n  if (!can(user, 'export')) return { ok: false, error: 'Ask an admin for this list.' };\n  return { ok: true, csv: toCsv(subscribers) };\n}\n",
    ),
    report({ summary: 'handleExport gives an admin the CSV, and anybody else a refusal.' }),
  ],
  'tester admin': tester(
    'admin',
    "import { handleExport } from '../src/admin.js';",
    [
      'gives an admin the list',
      ["assert.deepEqual(handleExport({ role: 'admin' }, ['a@x.io']), { ok: true, csv: 'email\\na@x.io\\n' });"],
    ],
    [
      'gives a viewer nothing',
      [
        "const { ok, csv } = handleExport({ role: 'viewer' }, ['a@x.io']);",
        'assert.deepEqual([ok, csv], [false, undefined]);',
      ],
    ],
  ),

  reviewer: [
    read('src/admin.js'),
    reply({
      findings: [
        {
          kind: 'code',
          severity: 'note',
          file: 'src/csv.js',
          line: 2,
          message: 'An address with a comma would spill into a second column.',
        },
      ],
      pivotPoints: [{ id: 'PP-1', holds: true, why: 'can gives false unless a rule allows the action.' }],
    }),
  ],
};
