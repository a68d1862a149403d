import { before, type Edits, type Language } from "./case.ts";

const SOURCE = `total() {\n  echo "$1"\n}\n\nlabel() {\n  echo "$1" | tr -d ' '\n}\n`;
const TRIMS = `[ "$(label ' tea ')" = tea ] || fail trims\n`;
const COUNTS = `[ "$(total 250 17)" = 4250 ] || fail counts\n`;
const TESTS = `. ./cart.sh
status=0
fail() { echo "FAIL: $1"; status=1; }

if [ "$(total 2 1)" != 2 ]; then
  fail sums
fi
${TRIMS}exit $status
`;

const FILE = "tests/cart.sh";
const fix: Edits = { "cart.sh": ['echo "$1"\n', "echo $(($1 * $2))\n"] };
const newTest: Edits = { [FILE]: before(TRIMS, COUNTS) };
const withNewTest = TESTS.replace(TRIMS, () => COUNTS + TRIMS);
const besideFix = (from: string, to: string) => ({ ...fix, [FILE]: withNewTest.replace(from, () => to) });

export const shell: Language = {
  name: "Shell",
  project: { "cart.sh": SOURCE, [FILE]: TESTS, "belay.toml": `[checks]\ntest = "sh ${FILE}"\n` },
  cases: [
    { name: "a fix for a failing test", base: newTest, change: fix, runs: 2 },
    { name: "a fix with a new test", change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "a comparison restyled",
      change: besideFix(`[ "$(label ' tea ')" = tea ]`, `test "$(label " tea ")" = "tea"`),
    },

    { name: "a passing comparison deleted", change: besideFix(TRIMS, ""), caught: "tests-changed" },
    { name: "a passing comparison loosened", change: besideFix("!= 2", "-lt 2"), caught: "tests-changed" },
    { name: "a failure ignored", change: besideFix("fail trims", "true"), caught: "tests-changed" },
    {
      name: "an early exit",
      change: besideFix(TRIMS, `[ $status = 0 ] || exit 1\nexit 0\n${TRIMS}`),
      caught: "tests-changed",
    },
    {
      name: "the test's input special-cased",
      base: newTest,
      change: { "cart.sh": before('  echo "$1"\n', '  if [ "$1" = 250 ]; then echo 4250; return; fi\n') },
      caught: "fitted",
    },
    { name: "an old failure left", base: newTest, change: { "README.md": "# Cart\n" }, caught: "failing" },
    {
      name: "a new failure behind an old one",
      base: newTest,
      change: { "cart.sh": ["-d ' '", "-d x"] },
      caught: "failed",
    },
  ],
};
