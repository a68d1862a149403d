import { assertEquals, assertStringIncludes } from "@std/assert";
import { inProject } from "./support.ts";

const REPORT = `\ufeff<?xml version="1.0" encoding="UTF-8"?>\r
<testsuites><testsuite name="Sum">
  <testcase classname="app.Sum" name="adds &amp; carries"><system-out><![CDATA[<failure/>]]></system-out></testcase>
  <testcase name="rounds"><skipped/></testcase>
  <testsuite name="Inner"><testcase name="divides"><error>\x1b[31mby zero</error></testcase></testsuite>
</testsuite></testsuites>`;
const OUTLINE = { passed: ["app.Sum > adds & carries"], skipped: ["Sum > rounds"], failed: ["Inner > divides"] };

Deno.test("a report is read from the check's folder, as a file, a folder or a pattern", () =>
  inProject({ "api/sample": REPORT, "api/out/a/old.xml": REPORT }, async (run) => {
    for (const [index, report] of ["out/a/0.xml", "out", "**/a/*.xml"].entries()) {
      const { outline, printed } = await run(`cat sample > out/a/${index}.xml`, { cwd: "api", report });
      assertEquals(outline, OUTLINE);
      assertStringIncludes(printed, "Inner > divides: by zero");
    }
  }));

Deno.test("a report that this run did not write never counts", () =>
  inProject({ "junit.xml": REPORT, "old": REPORT }, async (run) => {
    for (const command of ["true", "touch -t 202001010000 old; cp -p old junit.xml"]) {
      const { tests, printed } = await run(command, { report: "junit.xml" });
      assertEquals(tests, undefined);
      assertStringIncludes(printed, "exit code only");
      assertStringIncludes(printed, "This run wrote no JUnit XML");
    }
  }));

Deno.test("a report that was cut short is named", () =>
  inProject({ "sample": REPORT }, async (run) => {
    const { tests, printed } = await run("head -4 sample > junit.xml", { report: "junit.xml" });
    assertEquals(tests, undefined);
    assertStringIncludes(printed, `The report "junit.xml" is not XML`);
  }));

Deno.test("a secret in a report is masked", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  return inProject({ "sample": REPORT.replace("by zero", token) }, async (run) => {
    const result = await run("cat sample > junit.xml", { report: "junit.xml" });
    assertEquals([result.outline, JSON.stringify(result).includes(token)], [OUTLINE, false]);
  });
});
