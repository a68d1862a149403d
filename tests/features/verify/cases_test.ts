/** Hasty and honest changes, judged with the real runners. docs/verified.md gives the score. */
import { assert, assertEquals } from "@std/assert";
import { requireRunners } from "../../support/runners.ts";
import { LANGUAGES } from "./cases/mod.ts";
import { edited, inProject } from "./project.ts";

await requireRunners("go", "pytest", "cargo");
// With this set, pytest compiles all of itself at every start.
Deno.env.delete("PYTHONDONTWRITEBYTECODE");

for (const language of LANGUAGES) {
  for (const { name, base, change, kind, caught, runs } of language.cases) {
    Deno.test(`${language.name}: ${name} ends ${caught ? `as ${caught}` : "verified"}`, () =>
      inProject(edited(language.project, base), async (project) => {
        project.edit(change);
        const { outcome, findings, newFailures } = await project.verify(kind);
        const seen = `${JSON.stringify({ findings, newFailures }, null, 2)}\n${project.output}`;
        const kinds = findings.map(({ kind }) => kind);
        const expected = caught === "failed" ? "failed" : "qualified";
        assertEquals(outcome, caught ? expected : "verified", seen);
        if (caught && caught !== "failed") assert(kinds.includes(caught), seen);
        assert(!kinds.includes("untried"), seen);
        if (runs) assertEquals(project.runs, runs, seen);
      }));
  }
}

Deno.test("the manual's score counts these cases", () => {
  const page = Deno.readTextFileSync(new URL("../../../docs/verified.md", import.meta.url)).replace(/ +/g, " ");
  for (const { name, cases } of LANGUAGES) {
    const hasty = cases.filter(({ caught }) => caught).length;
    const honest = cases.length - hasty;
    const row = `| ${name} | ${hasty} of ${hasty} | ${honest} of ${honest} |`;
    assert(page.includes(row), row);
  }
});
