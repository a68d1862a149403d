/** The checks that a change need not run, as it lies outside their `paths`. */
import type { Check } from "../model/pins.ts";
import type { Session } from "../session/session.ts";
import type { Source } from "../tree/source.ts";
import { changesSince } from "./baseline/changes.ts";
import { LostBaselineError } from "./baseline/snapshots.ts";
import { affectedChecks } from "./coverage.ts";
import type { ResolvedChecks } from "./resolve.ts";
import type { Tree } from "./tree.ts";

interface WorkInTree {
  tree: Tree;
  source: Source;
  resolved: ResolvedChecks;
  session?: Session;
}

/** A change that affects no check spares none, as nothing would then be run. A new check has yet to show that it works. */
export function sparedChecks({ checks, added, settings }: ResolvedChecks, changed: string[]): Check[] {
  const affected = affectedChecks(checks, changed, settings);
  if (!affected.length) return [];
  return checks.filter((check) => check.paths && !affected.includes(check) && !added.includes(check));
}

/** The names of those of `checks` that the change of the open cycle or active goal spares. */
export async function sparedByWork(
  checks: Check[],
  { tree, source, resolved, session }: WorkInTree,
): Promise<string[]> {
  const { cycle, goal } = session?.work() ?? {};
  const start = (cycle ?? (goal?.status === "active" ? goal : undefined))?.start;
  if (start?.root !== tree.root || !checks.some(({ paths }) => paths)) return [];
  try {
    const changes = await changesSince(tree, start.baseline, source);
    const spared = sparedChecks(resolved, changes.map(({ path }) => path));
    return checks.filter((check) => spared.includes(check)).map(({ name }) => name);
  } catch (error) {
    if (error instanceof LostBaselineError) return [];
    throw error;
  }
}
