import { worktreeHolding } from "../../../../base/repository.ts";
import { foldersFor } from "../../../../harness/places.ts";
import type { GuardContext } from "../../context.ts";
import { firstUnignored } from "../../git/ignored.ts";
import { changedPaths, removedTrees } from "../../path_patterns.ts";
import { projectStores, settingsFiles } from "../../protected.ts";
import { type Action, defineRule } from "../../rule.ts";
import { filesWrittenBy } from "../../script_calls.ts";
import { SCRIPT_QUESTION, shown } from "../../wording.ts";

export const planningEdit = defineRule({
  id: "planning-edit",
  severity: "block",
  why: "The source stays as it is until the plan has been cleared for building.",
  fixtures: {
    given: "planning",
    clean: ["echo trial > ignored/trial.txt", { path: ".belay/plans/a.plan", text: "## Steps" }, {
      path: "tests/slug_test.py",
      text: "assert slug('A') == 'a'",
    }, "echo 'print(1)' > repro.py"],
    flagged: ["sed -i s/a/b/ notes.md", { path: "src/new.ts", text: "export {};" }],
    unknown: ['echo trial > "$OUT"'],
  },
  async judge(action, context) {
    const changed = changedPaths(action);
    if (!changed.length && !action.scripts.length) return;
    const cycle = context.plannedCycle();
    if (!cycle) return;
    const paths = [...changed, ...filesWrittenBy(action.scripts)];
    // An edit in another worktree would take the cycle there.
    const pathsByRoot = Map.groupBy(paths, (path) => worktreeHolding(path, cycle.root));
    for (const [root, inTree] of pathsByRoot) {
      const path = root && await firstSourceFile(root, inTree, action, context);
      if (!path) continue;
      return {
        evidence: changed.includes(path) ? { path } : { match: path, question: SCRIPT_QUESTION },
        happened: `It changes ${shown(path)} while the cycle is in its ${cycle.phase} phase.`,
        report: ["The change waits until the plan is cleared for building."],
        next: "Tests, and throwaway files such as `repro.js` or `scratch/…`, can be written now. " +
          `Finish this phase, then run \`${context.belay()} next\`.`,
        summary: `Belay refused a source edit during the ${cycle.phase} phase. ` +
          "Type `orchestrate build` to skip the plan's gates.",
      };
    }
  },
});

async function firstSourceFile(
  root: string,
  paths: string[],
  action: Action,
  context: GuardContext,
): Promise<string | undefined> {
  const plans = context.harness ? foldersFor("plans", context.harness, root, context.env) : [];
  // The settings are part of planning: they say what the checks are.
  const notSource = [`${root}/.git`, ...projectStores(context), ...settingsFiles(context), ...plans];
  const candidates = paths.filter((path) => !context.paths.isIn(notSource, path));
  if (!candidates.length) return undefined;
  const { reproductionsAmong } = await import("./reproductions.ts");
  const allowed = await reproductionsAmong(root, candidates, action.deletes.map(({ path }) => path), context);
  const others = candidates.filter((path) => !allowed.includes(path));
  if (!others.length) return undefined;
  return await firstUnignored(root, others, removedTrees(action), context.env);
}
