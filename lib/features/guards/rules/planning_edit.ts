import { worktreeHolding } from "../../../base/repository.ts";
import { foldersFor } from "../../../harness/places.ts";
import { changedPaths, removedTrees } from "../path_patterns.ts";
import { projectStores, settingsFiles } from "../protected.ts";
import { builtIn, defineRule } from "../rule.ts";
import * as say from "../wording.ts";

export const planningEdit = defineRule({
  ...builtIn("planning-edit"),
  why: "The source stays as it is until the plan has been cleared for building.",
  fixtures: {
    given: "planning",
    clean: ["echo trial > ignored/trial.txt", { path: ".belay/plans/a.plan", text: "## Steps" }],
    flagged: ["sed -i s/a/b/ notes.md", { path: "src/new.ts", text: "export {};" }],
    unknown: ['echo trial > "$OUT"'],
  },
  async judge(action, context) {
    const changed = changedPaths(action);
    const cycle = changed.length || action.scripts.length ? context.plannedCycle() : undefined;
    if (!cycle) return;
    const scripted = action.scripts.length ? (await import("../script_calls.ts")).filesWrittenBy(action.scripts) : [];
    const { phase } = cycle;
    const paths = [...changed, ...scripted];
    // An edit in another worktree would take the cycle there.
    const roots = new Set(paths.flatMap((path) => worktreeHolding(path, cycle.root) ?? []));
    for (const root of roots) {
      const plans = context.harness ? foldersFor("plans", context.harness, root, context.env) : [];
      // The settings are part of planning: they say what the checks are.
      const noSource = [`${root}/.git`, ...projectStores(context), ...settingsFiles(context), ...plans];
      const inTree = paths.filter((path) =>
        worktreeHolding(path, cycle.root) === root && !context.paths.isIn(noSource, path)
      );
      if (!inTree.length) continue;
      const { firstUnignored } = await import("../git/ignored.ts");
      const path = await firstUnignored(root, inTree, removedTrees(action), context.env);
      if (!path) continue;
      const evidence = changed.includes(path) ? { path } : { match: path, question: say.SCRIPT_QUESTION };
      return { evidence, ...say.planningEdit(path, phase, context.belay()) };
    }
  },
});
