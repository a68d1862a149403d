import { assert, assertEquals } from "@std/assert";
import { edited, inProject } from "../project.ts";
import type { Language } from "./case.ts";

/** Judges each hasty and honest change with the real runners. docs/verified.md gives the score. */
export function testCases(language: Language) {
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
