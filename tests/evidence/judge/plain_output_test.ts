import { assertEquals } from "@std/assert";
import { testsLeftOut } from "../../../lib/evidence/judge/compare.ts";
import { failsInNewWay, statedCounts } from "../../../lib/evidence/judge/plain_output.ts";

const printing = (tail) => ({ name: "test", command: "test", exitCode: 1, ms: 0, tail: `${tail}\n` });

Deno.test("a runner's totals are read without a reader for it", () => {
  const cases = [
    ["3 examples, 1 failure, 1 pending", { ran: 2, failed: 1 }],
    ["3 runs, 4 assertions, 1 failures, 1 errors, 0 skips", { ran: 3, failed: 2 }],
    ["OK (1 test, 2 assertions)", { ran: 1, failed: 0 }],
    ["Tests: 4, Assertions: 3, Failures: 1, Skipped: 1.", { ran: 3, failed: 1 }],
    ["Found 3 errors in 2 files", undefined],
  ];
  for (const [line, counts] of cases) assertEquals(statedCounts(printing(line)), counts, line);
});

Deno.test("fewer tests in the totals are a finding", () => {
  const leftOut = (now, before) => testsLeftOut({ present: printing(now), mixed: printing(before) }, () => false);
  assertEquals(leftOut("2 examples, 0 failures", "3 examples, 0 failures").kind, "tests-changed");
  assertEquals(leftOut("4 examples, 0 failures", "3 examples, 0 failures"), undefined);
});

Deno.test("a check that names no test fails anew only if it says so", () => {
  const cases = [
    ["3 examples, 2 failures", "3 examples, 1 failure", true],
    ["3 examples, 1 failure", "3 examples, 2 failures", false],
    ["t: t.c:4: main: Assertion `sum(1)' failed.", "t: t.c:5: main: Assertion `tax(1)' failed.", true],
    ["FAIL: sums in /tmp/a.Xy (3 ms)", "FAIL: sums in /tmp/a.Zq (12 ms)\nFAIL: trims", false],
  ];
  for (const [now, before, isNew] of cases) assertEquals(failsInNewWay(printing(now), printing(before)), isNew, now);
});
