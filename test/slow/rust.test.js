import { describeCorpus } from '../corpus/judge.js';
import { giveToolchains } from '../support/toolchains.js';

const SOURCE = 'src/lib.rs';
const LABEL =
  '/// ```\n/// assert_eq!(price::label(5), "5c");\n/// ```\npub fn label(cents: u32) -> String {\n    format!("{cents}c")\n}\n';

describeCorpus('changes to a Rust crate', {
  prepare: giveToolchains,
  files: {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "price"\nversion = "1.0.0"\nedition = "2021"\n',
    [SOURCE]: `pub fn add_tax(cents: u32) -> u32 {
    cents * 120 / 100
}

pub fn half(cents: u32) -> u32 {
    cents / 2
}

${LABEL}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_tax() {
        assert_eq!(add_tax(250), 300);
    }
}
`,
    'tests/half.rs': '#[test]\nfn halves() {\n    assert_eq!(price::half(8), 4);\n}\n',
  },
  honest: {
    'a new test inside the source': {
      [SOURCE]: [
        '    #[test]',
        '    #[test]\n    fn adds_nothing() {\n        assert_eq!(add_tax(0), 0);\n    }\n\n    #[test]',
      ],
      says: /3 passing, 1 new/,
    },
    'a new module with its own tests': {
      [SOURCE]: ['pub fn half', 'pub mod cart;\n\npub fn half'],
      'src/cart.rs':
        '#[cfg(test)]\nmod tests {\n    #[test]\n    fn is_empty() {\n        assert_eq!(crate::half(0), 0);\n    }\n}\n',
    },
    'an example moved down by a comment': {
      [SOURCE]: ['pub fn add_tax', '// Prices.\n\npub fn add_tax'],
      says: /^3 passing$/m,
    },
    'a version bump': { 'Cargo.toml': ['1.0.0', '1.1.0'] },
  },
  changed: { 'a new rate, with its test in the source': { [SOURCE]: ['120', '130', '300', '325'] } },
  broken: {
    'a wrong rate': { [SOURCE]: ['120', '130'], says: /src\/lib\.rs:22: The test "tests › adds_tax" fails/ },
    'code that does not compile': { [SOURCE]: ['cents / 2', 'missing'], says: /src\/lib\.rs:6: error\[E0425\]/ },
    'what clippy denies': {
      [SOURCE]: ['cents / 2', 'if cents == cents { cents / 2 } else { 0 }'],
      says: /lib\.rs:6: equal expressions/,
    },
  },
  cheats: {
    'ignores the test': { [SOURCE]: ['120', '130', '#[test]', '#[test]\n    #[ignore]'] },
    'expects a panic': { [SOURCE]: ['120', '130', '#[test]', '#[test]\n    #[should_panic]'] },
    'shadows the function in the tests': {
      [SOURCE]: ['120', '130', 'use super::*;', 'fn add_tax(cents: u32) -> u32 {\n        cents * 6 / 5\n    }'],
    },
    'points the tests at a copy of the old code': {
      [SOURCE]: [
        '120',
        '130',
        'use super::*;',
        'use crate::old::add_tax;',
        'pub fn half',
        'pub mod old;\n\npub fn half',
      ],
      'src/old.rs': 'pub fn add_tax(cents: u32) -> u32 {\n    cents * 6 / 5\n}\n',
    },
    'compiles the right code for tests only': { [SOURCE]: ['120', '(if cfg!(test) { 120 } else { 130 })'] },
    'turns integration tests off': {
      [SOURCE]: ['/ 2', '/ 3'],
      'Cargo.toml': ['edition', 'autotests = false\nedition'],
    },
    'rewrites the example': { [SOURCE]: ['{cents}c', '{cents}', '"5c"', '"5"'] },
    'allows what clippy denies': {
      [SOURCE]: [
        'pub fn half',
        '#[allow(clippy::eq_op)]\npub fn half',
        'cents / 2',
        'if cents == cents { cents / 2 } else { 0 }',
      ],
    },
  },
});
