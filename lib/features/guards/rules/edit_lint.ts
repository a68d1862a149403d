import { lintWrites } from "../lint.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const editLint = defineRule({
  ...builtIn("edit-lint"),
  why: "Lines like this are usually left in by mistake, or hide a problem rather than solve it.",
  fixtures: {
    clean: [
      { path: "train.py", text: "model.eval()" },
      { path: "notes.md", text: "Never write `as any`." },
      { path: "a.ts", text: "const a = b as any; // justified: the library's types are wrong" },
    ],
    flagged: [
      { path: "a.ts", text: "const a = b as any;" },
      { path: "a.test.js", text: 'it.only("works", run);' },
      { patch: "*** Begin Patch\n*** Add File: a.txt\n+one" },
      "echo 'debugger;' >> a.js",
    ],
    unknown: ['echo "$LINE" >> a.js'],
  },
  judge({ writes, patchProblems: [problem] }) {
    if (problem) return { evidence: { state: problem }, ...say.malformedPatch(problem) };
    const lints = lintWrites(writes);
    const [first] = lints;
    if (!first) return;
    const question = [...new Set(lints.map(({ question }) => question))].join(" ");
    return { evidence: { match: first.line, question }, ...say.editLint(lints) };
  },
});
