/** The `unshipped` finding: what was checked is not what others will get. */
import { uncommittedChanges } from "../../base/git.ts";
import { listed, quoted } from "../../base/text.ts";
import type { Baseline } from "../../model/baseline.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { headCommit } from "../../tree/changed.ts";
import { differingPaths } from "../../tree/source.ts";
import { type ChangedFile, compareWithBaseline } from "../baseline/changes.ts";
import { isRepositoryTop } from "../baseline/commits.ts";
import { type MixtureOptions, runMixture } from "../mixture/run.ts";
import type { CommandResult } from "../receipts.ts";
import { newFailures } from "../results/failures.ts";
import type { Tree } from "../tree.ts";
import { newIgnoredFiles } from "./ignored_files.ts";
import { partsOf } from "./parts.ts";
import { roleOf, type RoleSettings } from "./roles.ts";

export interface ShippingTrial extends Pick<MixtureOptions, "checks" | "deadline" | "progress"> {
  tree: Tree;
  baseline: Baseline;
  /** The checks' results on the real tree. */
  present: readonly CommandResult[];
}

/** It runs the checks once more only if the work left a new file that git ignores. */
export async function unshippedFindings(
  changes: readonly ChangedFile[],
  settings: RoleSettings,
  trial: ShippingTrial,
): Promise<WorkFinding[]> {
  if (!isRepositoryTop(trial.tree.root)) return [];
  const changed = changes.map(({ path }) => path).filter((path) => roleOf(path, settings) !== "prose");
  return [...await leftOutOfCommit(changed, trial), ...await neededButIgnored(changes, settings, trial)];
}

async function leftOutOfCommit(changed: string[], { tree, baseline }: ShippingTrial): Promise<WorkFinding[]> {
  const { root, env } = tree;
  const head = await headCommit(root, env);
  if (!head || head === baseline.commit) return [];
  const uncommitted = (await uncommittedChanges(root, env)).map(({ path }) => path);
  const isUncommitted = (path: string) =>
    uncommitted.some((entry) => entry === path || (entry.endsWith("/") && path.startsWith(entry)));
  const leftOut = changed.filter(isUncommitted);
  if (!leftOut.length) return [];

  // HEAD also moves with a pull, but then the baseline has moved with it.
  const { before, contents } = await compareWithBaseline(tree, baseline);
  const [atStart, atHead] = await Promise.all([contents.commits.files(baseline.commit), contents.commits.files(head)]);
  const committed = new Set(differingPaths(atStart, atHead).filter((path) => atHead.get(path) !== before.get(path)));
  if (!changed.some((path) => committed.has(path))) return [];
  const message = `The work was committed, but the commit differs from what was checked in ${named(leftOut)}. ` +
    "Commit the rest, or delete what is not needed.";
  return [{ kind: "unshipped", path: leftOut[0], message }];
}

async function neededButIgnored(
  changes: readonly ChangedFile[],
  settings: RoleSettings,
  { tree, baseline, checks, present, deadline, progress }: ShippingTrial,
): Promise<WorkFinding[]> {
  const { after } = await compareWithBaseline(tree, baseline);
  const parts = await partsOf(changes, settings);
  const ignored = await newIgnoredFiles(tree, { parts, files: after.keys(), since: baseline.takenAt });
  if (!ignored.length || !checks.length) return [];
  const label = "the tree without its new ignored files";
  const recipe = { fromBaseline: [], withoutIgnored: ignored };
  const run = await runMixture(tree, baseline, { ...recipe, checks, deadline, progress, label });
  if (!run.trusted) {
    const message = `Belay could not tell whether the checks need ${named(ignored)}, which git ignores. ${run.why}`;
    return [{ kind: "untried", path: ignored[0], message }];
  }
  const needsThem = run.results.some((result) => {
    const withThem = present.find(({ name }) => name === result.name);
    return withThem && newFailures(result, withThem).length > 0;
  });
  if (!needsThem) return [];
  const message = `The checks fail without ${named(ignored)}, which git ignores. ` +
    "Move what they need to a path that git tracks, or have a check make it.";
  return [{ kind: "unshipped", path: ignored[0], message }];
}

function named(paths: string[]): string {
  return listed(paths.map((path) => quoted(path)));
}
