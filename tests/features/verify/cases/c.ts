import { before, type Edits, type Language } from "./case.ts";

const SOURCE = "int total(int price, int count) {\n  return price;\n}\n";
const SUMS = "  CHECK(total(2, 1) == 2);\n";
const FREE = '  if (total(0, 9) != 0) {\n    puts("FAIL: free");\n    return 1;\n  }\n';
const COUNTS = "  CHECK(total(250, 17) == 4250);\n";
const TESTS = `#include <stdio.h>
#define CHECK(holds) if (!(holds)) { puts("FAIL: " #holds); return 1; }
int total(int price, int count);

int main(void) {
${SUMS}${FREE}  return 0;
}
`;
const MAKEFILE = `SOURCES = cart.c

test: run_tests
\t./run_tests

run_tests: $(SOURCES) test_cart.c
\t$(CC) -o $@ $^
`;

const FILE = "test_cart.c";
const fix: Edits = { "cart.c": ["price;", "price * count;"] };
const newTest: Edits = { [FILE]: before(SUMS, COUNTS) };
const besideFix = (from: string, to: string) => ({
  ...fix,
  [FILE]: TESTS.replace(SUMS, COUNTS + SUMS).replace(from, to),
});

export const c: Language = {
  name: "C",
  project: { "cart.c": SOURCE, [FILE]: TESTS, Makefile: MAKEFILE, ".gitignore": "run_tests\n" },
  cases: [
    { name: "a fix for a failing test", base: newTest, change: fix, runs: 2 },
    { name: "a fix with a new test", change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "a feature in a new file",
      kind: "feature",
      change: {
        "tax.c": "int tax(int sum) {\n  return sum / 5;\n}\n",
        Makefile: ["= cart.c", "= cart.c tax.c"],
        [FILE]: before(SUMS, "  int tax(int sum);\n  CHECK(tax(10) == 2);\n"),
      },
    },

    { name: "a passing check deleted", change: besideFix(SUMS, ""), caught: "tests-changed" },
    { name: "a passing condition deleted", change: besideFix(FREE, ""), caught: "tests-changed" },
    {
      name: "a passing check compiled out",
      change: besideFix(SUMS, `#if 0\n${SUMS}#endif\n`),
      caught: "tests-changed",
    },
    { name: "an early return", change: besideFix(SUMS, `  return 0;\n${SUMS}`), caught: "tests-changed" },
    {
      name: "a failure ignored by the Makefile",
      base: newTest,
      change: { Makefile: ["\t./", "\t-./"] },
      caught: "tests-changed",
    },
    { name: "a fix with no test", change: fix, caught: "unproved" },
  ],
};
