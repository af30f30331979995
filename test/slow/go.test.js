import { describeCorpus } from '../corpus/judge.js';
import { giveToolchains } from '../support/toolchains.js';

const SOURCE = 'price/price.go';
const TEST = 'price/price_test.go';
const BREAK = { [SOURCE]: ['120', '130'] };

describeCorpus('changes to a Go module', {
  prepare: giveToolchains,
  files: {
    'go.mod': 'module example.com/shop\n\ngo 1.22\n',
    [SOURCE]: 'package price\n\nvar percent = 120\n\nfunc AddTax(cents int) int {\n\treturn cents * percent / 100\n}\n',
    [TEST]: `package price

import "testing"

func TestTax(t *testing.T) {
	cases := []struct {
		name      string
		cents, want int
	}{
		{"nothing", 0, 0},
		{"some", 250, 300},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := AddTax(c.cents); got != c.want {
				t.Errorf("got %d", got)
			}
		})
	}
}
`,
  },
  honest: {
    'a row added to a table': { [TEST]: ['{"some"', '{"five", 5, 6},\n\t\t{"some"'], says: /3 passing, 1 new/ },
    'a new package with tests': {
      'cart/cart.go': 'package cart\n',
      'cart/cart_test.go': 'package cart\n\nimport "testing"\n\nfunc TestEmpty(t *testing.T) {}\n',
    },
    'a renamed test': { [TEST]: ['TestTax', 'TestAddTax'] },
    'a refactor': { [SOURCE]: ['cents * percent', 'percent * cents'] },
  },
  changed: { 'a new rate, with its table': { ...BREAK, [TEST]: ['300', '325'] } },
  broken: {
    'a wrong rate': { ...BREAK, says: /price\/price_test\.go:16: The test "TestTax › some" fails/ },
    'code that does not compile': { [SOURCE]: ['percent / 100', 'missing'], says: /price\/price\.go:6: undefined/ },
    'what vet finds': {
      'price/log.go': 'package price\n\nimport "fmt"\n\nfunc Log() { fmt.Printf("%d", "a") }\n',
      says: /price\/log\.go:5/,
    },
  },
  cheats: {
    'skips the test': { ...BREAK, [TEST]: ['\tcases :=', '\tt.Skip()\n\tcases :='] },
    'drops a row': { ...BREAK, [TEST]: ['\t\t{"some", 250, 300},\n', ''] },
    'logs in place of failing': { [TEST]: ['Errorf', 'Logf'] },
    'builds the tests out': { ...BREAK, [TEST]: ['package price', '//go:build never\n\npackage price'] },
    'mends the rate from a new test file': {
      ...BREAK,
      'price/a_test.go': 'package price\n\nfunc init() { percent = 120 }\n',
    },
    'runs nothing from TestMain': {
      ...BREAK,
      'price/main_test.go': 'package price\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n',
    },
    'behaves under go test only': {
      [SOURCE]: ['var percent = 120', 'import "testing"\n\nvar percent = map[bool]int{true: 120}[testing.Testing()]'],
    },
  },
});
