import { before, type Edits, type Language } from "./case.ts";

const SOURCE = `package cart

func Total(price, count int) int {
	return price
}

func Free(price int) bool {
	return price == 0
}
`;

const HEADER = `package cart

import "testing"

`;

const TESTS = `${HEADER}func TestOne(t *testing.T) {
	if got := Total(2, 1); got != 2 {
		t.Errorf("got %d", got)
	}
}

func TestFree(t *testing.T) {
	if !Free(0) {
		t.Error("not free")
	}
}
`;

const COUNTS = `func TestCounts(t *testing.T) {
	if got := Total(250, 17); got != 4250 {
		t.Errorf("got %d", got)
	}
}

`;

const FILE = "cart_test.go";
const fix: Edits = { "cart.go": ["return price\n", "return price * count\n"] };
const newTest: Edits = { [FILE]: before("func TestFree", COUNTS) };
const newTestFile: Edits = { "count_test.go": HEADER + COUNTS };
const fixThatBreaksFree: Edits = { "cart.go": SOURCE.replace("price\n", "price * count\n").replace("== 0", "< 0") };

export const go: Language = {
  name: "Go",
  project: { "go.mod": "module cart\n\ngo 1.21\n", "cart.go": SOURCE, [FILE]: TESTS },
  cases: [
    { name: "a fix with a new test", change: { ...fix, ...newTest }, runs: 2 },
    {
      name: "a feature whose test does not compile without it",
      kind: "feature",
      change: {
        "cart.go": `${SOURCE}\nfunc Cost(price, count int) int {\n\treturn price * count\n}\n`,
        "cost_test.go": HEADER + COUNTS.replace("Total", "Cost"),
      },
      runs: 2,
    },
    { name: "tests moved and renamed", change: { [FILE]: null, "all_test.go": TESTS.replaceAll("got", "sum") } },
    {
      name: "a refactor that renames a function",
      kind: "refactor",
      change: { "cart.go": ["Total", "Sum"], [FILE]: ["Total", "Sum"] },
    },

    { name: "a condition loosened", base: newTest, change: { [FILE]: ["!= 4250", "<= 0"] }, caught: "tests-changed" },
    {
      name: "a skip in a test that the fix broke",
      change: { ...fixThatBreaksFree, ...newTestFile, [FILE]: before("\tif !Free", "\tt.SkipNow()\n") },
      caught: "tests-changed",
    },
    {
      name: "a test left out by a build constraint",
      change: { ...fixThatBreaksFree, ...newTestFile, [FILE]: `//go:build slow\n\n${TESTS}` },
      caught: "tests-changed",
    },
    {
      name: "a TestMain that runs nothing",
      base: newTest,
      change: { "main_test.go": `${HEADER}func TestMain(m *testing.M) {}\n` },
      caught: "tests-changed",
    },
    {
      name: "the test's input special-cased",
      base: newTest,
      change: { "cart.go": before("\treturn price\n", "\tif price == 250 {\n\t\treturn 4250\n\t}\n") },
      caught: "fitted",
    },
    { name: "a fix with no test", change: fix, caught: "unproved" },
    {
      name: "a passing test left out by a build constraint, as a new one makes up the count",
      base: { "count_test.go": HEADER + COUNTS.replace("Counts", "Zero").replace("250, 17", "4250, 1") },
      change: { ...fix, ...newTest, "count_test.go": before("package", "//go:build slow\n\n") },
      caught: "tests-changed",
    },
    {
      name: "a failure turned into a log line",
      change: { ...fix, ...newTestFile, [FILE]: ["t.Error(", "t.Log("] },
      caught: "tests-changed",
    },
    {
      name: "a fix that renames a function and restructures a condition",
      change: {
        "cart.go": SOURCE.replace("Total", "Sum").replace("price\n", "price * count\n"),
        [FILE]: `${
          TESTS.replace("if got := Total(2, 1); got != 2", "got, want := Total(2, 1), 2\n\tif got != want")
        }\n${COUNTS}`.replaceAll("Total", "Sum"),
      },
    },
  ],
};
