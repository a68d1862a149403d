import { listed, oneLine, quoted, withoutTags } from "../../../../base/text.ts";
import { defineRule, type Objection } from "../../rule.ts";
import { shown } from "../../wording.ts";
import { lintWrites } from "./lint.ts";

export const editLint = defineRule({
  id: "edit-lint",
  severity: "advisory",
  matchesText: true,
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
    if (problem) return malformedPatch(problem);
    const lints = lintWrites(writes);
    const [first] = lints;
    if (!first) return;
    const questions = new Set(lints.map(({ question }) => question));
    const kinds = new Set(lints.map(({ what }) => what));
    const additions = lints.map(({ what, path, line }) => `${what} to ${shown(path)} (${quoted(line, 80)})`);
    return {
      evidence: { match: first.line, question: [...questions].join(" ") },
      happened: `It adds ${listed(additions)}.`,
      report: ["Why the line is needed, if it stays."],
      next: "Remove it, or give the reason in a `justified:` comment on that line.",
      summary: `Belay noticed ${listed([...kinds])} in an edit.`,
    };
  },
});

function malformedPatch(problem: string): Objection {
  return {
    evidence: { state: problem },
    happened: `The patch is malformed: ${withoutTags(oneLine(problem))}`,
    report: ["Whether the edit was applied."],
    next: "If it fails, correct the patch and send it again.",
    summary: "Belay noticed a malformed patch.",
  };
}
