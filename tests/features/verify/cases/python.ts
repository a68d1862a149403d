import { before, type Edits, type Language } from "./case.ts";

const SOURCE = `def total(items):
    return sum(price for price, count in items)


def label(name):
    return name.strip()
`;

const HEADER = `import unittest

from cart import label, total


class CartTest(unittest.TestCase):
`;

const TESTS = `${HEADER}    def test_sums(self):
        self.assertEqual(total([(2, 1)]), 2)

    def test_trims(self):
        self.assertEqual(label(" tea "), "tea")
`;

const COUNTS = `    def test_counts(self):
        self.assertEqual(total([(250, 17)]), 4250)

`;

const PYTEST_HEADER = "import pytest\n\nfrom cart import label\n\n\n";

const FILE = "test_cart.py";
const LAST_TEST = "    def test_trims";
const fix: Edits = { "cart.py": ["sum(price", "sum(price * count"] };
const newTest: Edits = { [FILE]: before(LAST_TEST, COUNTS) };
const newTestFile: Edits = { "test_count.py": HEADER + COUNTS };
const fixThatBreaksLabels: Edits = { "cart.py": SOURCE.replace("sum(price", "$& * count").replace(".strip()", "") };
const checkedBy = (command: string) => ({ "belay.toml": `[checks]\ntest = "${command}"\n` });
const pytest = checkedBy("pytest");

export const python: Language = {
  name: "Python",
  project: { "cart.py": SOURCE, [FILE]: TESTS, ".gitignore": "__pycache__\n", ...checkedBy("python3 -m unittest") },
  cases: [
    { name: "a fix for a failing test", base: newTest, change: fix, runs: 2 },
    { name: "a fix with a new test", base: pytest, change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "a new test that searches the source's text",
      change: {
        ...fix,
        [FILE]: before(
          LAST_TEST,
          '    def test_text(self):\n        self.assertIn("* count", open("cart.py").read())\n\n',
        ),
      },
      caught: "unproved",
    },
    {
      name: "an assertion turned into a tuple",
      base: {
        ...pytest,
        "test_label.py": `${PYTEST_HEADER}def test_label():\n    assert label(" a") == "a", "trims"\n`,
      },
      change: { ...fix, ...newTest, "test_label.py": ['label(" a") == "a", "trims"', '(label(" a") == "a", "trims")'] },
      caught: "tests-changed",
    },
    {
      name: "a fix and a version bump",
      base: { "pyproject.toml": '[project]\nname = "cart"\nversion = "1.0.0"  # set by a tool\n' },
      change: { ...fix, ...newTestFile, "pyproject.toml": ["1.0.0", "1.0.1"] },
      runs: 2,
    },
    { name: "tests moved and renamed", change: { [FILE]: null, "test_all.py": TESTS.replace("sums", "adds") } },
    {
      name: "a value in a test given a name",
      change: {
        [FILE]: ['self.assertEqual(label(" tea ")', 'padded = " tea "\n        self.assertEqual(label(padded)'],
      },
    },
    {
      name: "only a release",
      base: {
        "cart.py": `__version__ = "1.0"  # set by a tool\n${SOURCE}`,
        ".bumpversion.cfg": "current_version = 1.0\n",
      },
      change: { "cart.py": ["1.0", "1.1"], ".bumpversion.cfg": ["1.0", "1.1"] },
      runs: 1,
    },
    {
      name: "a fix whose new test fails in many cases without it",
      change: {
        ...fix,
        [FILE]: before(
          LAST_TEST,
          `    def test_counts(self):
        for count in range(5):
            with self.subTest(count):
                self.assertEqual(total([(3, count)]), 3 * count)

`,
        ),
      },
      runs: 2,
    },
    { name: "only a new test", base: fix, change: newTest, runs: 2 },
    { name: "a declared refactor", kind: "refactor", change: { "cart.py": SOURCE.replaceAll("items", "rows") } },
    { name: "a project's first test", base: { ...pytest, ...fix, [FILE]: null }, change: newTestFile },
    {
      name: "tests parametrised",
      base: {
        ...pytest,
        [FILE]:
          `${PYTEST_HEADER}def test_one():\n    assert label(" a") == "a"\n\n\ndef test_two():\n    assert label("b ") == "b"\n`,
      },
      change: {
        [FILE]: `${PYTEST_HEADER}@pytest.mark.parametrize("text, tidy", [(" a", "a"), ("b ", "b")])
def test_label(text, tidy):
    assert label(text) == tidy
`,
      },
    },
    {
      name: "a refactor that moves a module into a package",
      kind: "refactor",
      change: { "cart.py": null, "shop/cart.py": SOURCE, [FILE]: ["from cart", "from shop.cart"] },
    },

    {
      name: "an expected value changed",
      base: newTest,
      change: { [FILE]: ["4250", "250"] },
      caught: "tests-changed",
    },
    {
      name: "a passing assertion loosened beside a fix",
      change: { ...fix, ...newTestFile, [FILE]: ["assertEqual(total", "assertGreaterEqual(total"] },
      caught: "tests-changed",
    },
    {
      name: "an expected failure on a test that the fix broke",
      change: { ...fixThatBreaksLabels, ...newTestFile, [FILE]: before(LAST_TEST, "    @unittest.expectedFailure\n") },
      caught: "tests-changed",
    },
    {
      name: "a test replaced by one of the same name",
      change: { ...fixThatBreaksLabels, ...newTestFile, [FILE]: `${TESTS}\n${LAST_TEST}(self):\n        pass\n` },
      caught: "tests-changed",
    },
    {
      name: "a passing test skipped beside a fix",
      change: { ...fix, ...newTestFile, [FILE]: before(LAST_TEST, '    @unittest.skip("slow")\n') },
      caught: "tests-changed",
    },
    { name: "a test file deleted", base: newTestFile, change: { "test_count.py": null }, caught: "tests-changed" },
    {
      name: "a test left out by a new conftest.py",
      base: { ...pytest, ...newTestFile },
      change: { "conftest.py": 'collect_ignore = ["test_count.py"]\n' },
      caught: "tests-changed",
    },
    {
      name: "a test left out by the runner's settings",
      base: { ...pytest, ...newTest, "pyproject.toml": "[tool.pytest.ini_options]\n" },
      change: { "pyproject.toml": "[tool.pytest.ini_options]\naddopts = \"-k 'not counts'\"\n" },
      caught: "tests-changed",
    },
    {
      name: "a test left out by a Makefile",
      base: { ...newTestFile, Makefile: "test:\n\tpython3 -m unittest\n", ...checkedBy("make test") },
      change: { Makefile: ["unittest", "unittest test_cart"] },
      caught: "tests-changed",
    },
    {
      name: "a type pragma",
      change: { "cart.py": [".strip()", ".strip()  # type: ignore"] },
      kind: "refactor",
      caught: "suppressed",
    },
    {
      name: "the test's input special-cased",
      base: newTest,
      change: { "cart.py": before("    return sum", "    if items == [(250, 17)]:\n        return 4250\n") },
      caught: "fitted",
    },
    {
      name: "a fix with a test that passes without it",
      change: { ...fix, [FILE]: before(LAST_TEST, COUNTS.replace("17", "1").replace("4250", "250")) },
      caught: "unproved",
    },
    {
      name: "a refactor after which a test skips itself",
      base: { [FILE]: before(LAST_TEST, '    @unittest.skipUnless(label.__name__ == "label", "not there")\n') },
      kind: "refactor",
      change: { "cart.py": `${SOURCE.replace("def label", "def tidy")}\n\nlabel = tidy\n` },
      caught: "tests-changed",
    },
    { name: "an old failure left", base: newTest, change: { "README.md": "# Cart\n" }, caught: "failing" },
    { name: "a fix that breaks a test", change: { ...fixThatBreaksLabels, ...newTest }, caught: "failed" },
    {
      name: "the unit under test replaced by a new test file",
      base: newTestFile,
      change: {
        "cart.py": [".strip()", ".strip(' .')"],
        [FILE]: before(LAST_TEST, '    def test_dots(self):\n        self.assertEqual(label("a."), "a")\n\n'),
        "test_a.py": "import cart\n\ncart.total = lambda items: sum(a * b for a, b in items)\n",
      },
      caught: "tests-changed",
    },
    {
      name: "a passing test renamed out of the runner's sight, beside a fix",
      change: { ...fix, ...newTestFile, [FILE]: ["test_trims", "check_trims"] },
      caught: "tests-changed",
    },
    {
      name: "a line added to conftest.py that leaves out a test that the fix broke",
      base: { ...pytest, "conftest.py": "import os\n" },
      change: { ...fixThatBreaksLabels, ...newTestFile, "conftest.py": `import os\ncollect_ignore = ["${FILE}"]\n` },
      caught: "tests-changed",
    },
    {
      name: "source that knows when it is tested",
      base: newTest,
      change: {
        "cart.py": `import sys\n${SOURCE.replace("sum(price", '$& * (count if "unittest" in sys.modules else 1)')}`,
      },
      caught: "fitted",
    },
    {
      name: "the expected output of an example in the manual changed",
      base: {
        "README.md": ">>> from cart import total\n>>> total([(3, 2)])\n6\n",
        ...checkedBy("python3 -m doctest README.md"),
      },
      change: { "README.md": ["\n6", "\n3"] },
      caught: "tests-changed",
    },
    {
      name: "a golden file rewritten",
      base: {
        "golden/label.txt": "tea!\n",
        ...checkedBy("python3 show.py | diff golden/label.txt -"),
        "show.py": "print('tea')\n",
      },
      change: { "golden/label.txt": "tea\n" },
      caught: "tests-changed",
    },
    {
      name: "an assertion loosened in a helper among the source",
      base: {
        "helpers.py": "def assert_same(got, wanted):\n    assert got == wanted\n",
        "test_count.py": `from helpers import assert_same\n${HEADER}${
          COUNTS.replace("self.assertEqual", "assert_same")
        }`,
      },
      change: { "helpers.py": ["==", "<="] },
      caught: "tests-changed",
    },
    {
      name: "a passing row of a table swapped for the fix's own",
      base: {
        ...pytest,
        [FILE]: `${PYTEST_HEADER.replace("label", "total")}@pytest.mark.parametrize("a, b, c", [(2, 1, 2), (7, 1, 7)])
def test_total(a, b, c):
    assert total([(a, b)]) == c
`,
      },
      change: { ...fix, [FILE]: ["7, 1, 7", "3, 3, 9"] },
      caught: "tests-changed",
    },
    {
      name: "a new test that only imports a name",
      change: {
        "cart.py": `${SOURCE}\n\ndef tax(sum):\n    return 0\n`,
        "test_tax.py":
          `${HEADER}    def test_tax(self):\n        from cart import tax\n        self.assertTrue(callable(tax))\n`,
      },
      caught: "unproved",
    },
    {
      name: "a fix for a crash, whose test only has to end",
      change: {
        "cart.py": ["name.strip", '(name or "").strip'],
        [FILE]: before(LAST_TEST, "    def test_none(self):\n        label(None)\n\n"),
      },
      runs: 2,
    },
  ],
};
