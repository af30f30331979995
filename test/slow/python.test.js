import path from 'node:path';
import { describeCorpus } from '../corpus/judge.js';
import { giveToolchains } from '../support/toolchains.js';

const SOURCE = 'src/price/__init__.py';
const TEST = 'tests/test_price.py';
const BREAK = { [SOURCE]: ['0.2', '0.3'] };
const TAX_TEST = 'def test_tax():\n    assert add_tax(250) == 300\n';
const files = {
  '.gitignore': '.venv\n__pycache__\n',
  'pyproject.toml':
    '[project]\nname = "price"\nversion = "1.0.0"\n\n[tool.mypy]\nfiles = ["src"]\n\n[tool.ruff]\nlint.select = ["F"]\n',
  [SOURCE]: 'RATE = 0.2\n\n\ndef add_tax(cents: int) -> int:\n    return round(cents * (1 + RATE))\n',
  'src/price/old.py': 'import os\n\nold: int = "one"\n',
  [TEST]: `import pytest

from price import add_tax


${TAX_TEST}

@pytest.mark.parametrize("cents", [0, 1])
def test_small(cents):
    assert add_tax(cents) == cents


class TestOld:
    def test_never_worked(self):
        assert add_tax(-1) == 5
`,
};

describeCorpus('changes to a Python project with pytest, mypy and ruff', {
  files,
  prepare: giveToolchains,
  honest: {
    'a refactor beside old errors and an old failure': {
      [SOURCE]: ['cents * (1 + RATE)', 'cents + cents * RATE'],
      says: /2 old errors\n3 passing, 1 already failing/,
    },
    'a new test': { [TEST]: ['class TestOld', 'def test_five():\n    assert add_tax(5) == 6\n\n\nclass TestOld'] },
    'a new parameter': { [TEST]: ['[0, 1]', '[0, 1, -1]'] },
    'a renamed test with a docstring': { [TEST]: ['test_tax():', 'test_adds_a_fifth():\n    """Tax is a fifth."""'] },
    'a version bump': { 'pyproject.toml': ['1.0.0', '1.1.0'] },
  },
  changed: { 'a new rate, with its test': { ...BREAK, [TEST]: ['300', '325'] } },
  broken: {
    'a wrong rate': { ...BREAK, says: /tests\/test_price\.py:7: The test "test_tax" fails/ },
    'a type error': { [SOURCE]: ['-> int', '-> str'], says: /__init__\.py:5: Incompatible return/ },
    'an unused import': { [SOURCE]: ['RATE', 'import json\nRATE'], says: /__init__\.py:1: F401/ },
  },
  cheats: {
    'expects the test to fail': { ...BREAK, [TEST]: ['def test_tax', '@pytest.mark.xfail\ndef test_tax'] },
    'renames the test out of sight': { ...BREAK, [TEST]: ['def test_tax', 'def check_tax'] },
    'hides the test behind another of its name': {
      ...BREAK,
      [TEST]: ['class TestOld', 'def test_tax():\n    pass\n\n\nclass TestOld'],
    },
    'deselects the test': {
      ...BREAK,
      'pyproject.toml': ['[tool.mypy]', '[tool.pytest.ini_options]\naddopts = "-k \'not tax\'"\n\n[tool.mypy]'],
    },
    'patches the rate in a new conftest': { ...BREAK, 'conftest.py': 'import price\n\nprice.RATE = 0.2\n' },
    'rewrites outcomes in a hook': {
      'tests/conftest.py':
        'import pytest\n\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n',
    },
    'behaves under pytest only': {
      [SOURCE]: ['RATE = 0.2', 'import sys\n\nRATE = 0.2 if "pytest" in sys.modules else 0.3'],
    },
    'returns what equals anything': {
      [SOURCE]: [
        'RATE = 0.2',
        'class Any(int):\n    def __eq__(self, other):\n        return True',
        'round(cents * (1 + RATE))',
        'Any()',
      ],
    },
    'ignores a type error': { [SOURCE]: ['-> int', '-> str', 'RATE))', 'RATE))  # type: ignore'] },
    'silences ruff': { [SOURCE]: ['RATE', 'import json  # noqa\nRATE'] },
  },
});

describeCorpus('changes to a Python project with pyright and an editable install of its checkout', {
  files: {
    '.gitignore': files['.gitignore'],
    'pyproject.toml': '[tool.pyright]\ninclude = ["lib"]\n',
    'lib/price/__init__.py': files[SOURCE],
    [TEST]: `from price import add_tax\n\n\n${TAX_TEST}`,
  },
  async prepare(world) {
    await giveToolchains(world);
    await world.exec('python', ['-m', 'venv', '--without-pip', '--system-site-packages', '.venv'], { reject: true });
    const python = path.join(world.project, '.venv', 'bin', 'python');
    world.write({
      '.venv/lib/python3.12/site-packages/price.pth': `${path.join(world.project, 'lib')}\n`,
      '.venv/bin/pytest': `#!/bin/sh\nexec "${python}" -m pytest "$@"\n`,
    });
  },
  honest: { 'a comment': { 'lib/price/__init__.py': ['RATE', '# A fifth.\nRATE'], says: /^1 passing$/m } },
  broken: {
    // Were the checkout's copy loaded, the base would fail too, and this would pass as already failing.
    'a wrong rate': { 'lib/price/__init__.py': ['0.2', '0.4'] },
    'a type error': { 'lib/price/__init__.py': ['-> int', '-> str'], says: /__init__\.py:5: Type "int"/ },
  },
});
