import { assertEquals, assertStringIncludes } from "@std/assert";
import { requireRunners } from "../../support/runners.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inProject } from "./support.ts";

const PYTEST = `import pytest
def test_adds(): print("1 failed, it says")
@pytest.mark.parametrize("sum", ["2 - [1]"])
def test_carries(sum): assert 1 == 2
@pytest.mark.skip(reason="later")
def test_rounds(): pass
@pytest.mark.xfail
def test_known(): assert 0
`;

const UNITTEST = `import unittest
class Sum(unittest.TestCase):
    def test_adds(self):
        "It has a description."
    def test_carries(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n, 0)
    @unittest.skip("later")
    def test_rounds(self): pass
`;

Deno.test("pytest gives each test, whatever the project's own flags", async () => {
  await requireRunners("pytest");
  await inProject({ "test_sum.py": PYTEST, "pytest.ini": "[pytest]\naddopts = -q -rs" }, async (run, root) => {
    const expected = {
      passed: ["test_sum.py::test_adds"],
      skipped: ["test_sum.py::test_known", "test_sum.py::test_rounds"],
      failed: ["test_sum.py::test_carries[2 - [1]]"],
    };
    assertEquals((await run("pytest -s")).outline, expected);
    assertEquals((await run("pytest -ra")).outline, expected);
    assertEquals((await run("PYTEST_ADDOPTS= pytest -rf")).outline, {
      ...expected,
      passed: ["?"],
      skipped: ["?", "?"],
    });
    assertStringIncludes((await run("pytest", {}, { PYTEST_ADDOPTS: "-k nothing" })).printed, "no test ran");

    writeFiles(root, { "test_broken.py": "import missing" });
    const broken = await run("pytest -rE");
    assertEquals(broken.outline.failed, ["test_broken.py (unloaded)"]);
    assertStringIncludes(broken.printed, "No module named 'missing'");
  });
});

Deno.test("unittest gives its counts and failures, and every name when it is verbose", () =>
  inProject({ "test_sum.py": UNITTEST, "test_broken.py": "import missing" }, async (run) => {
    const failed = ["test_broken (unloaded)", "test_sum.Sum.test_carries (n=1)", "test_sum.Sum.test_carries (n=2)"];
    assertEquals((await run("python3 -m unittest")).outline, { passed: ["?"], skipped: ["?"], failed });
    assertEquals((await run("python3 -m unittest -v")).outline, {
      passed: ["test_sum.Sum.test_adds"],
      skipped: ["test_sum.Sum.test_rounds"],
      failed,
    });
  }));

Deno.test("the runners of one command add up", () =>
  inProject({ "test_sum.py": UNITTEST, "a.test.js": `require("node:test")("adds", () => {});` }, async (run) => {
    const { tests, outline } = await run("node --test && python3 -m unittest -v -k adds");
    assertEquals([tests?.runner, outline.passed], ["node:test, unittest", ["adds", "test_sum.Sum.test_adds"]]);
  }));
