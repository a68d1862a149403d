/** Divides a change into the source and what checks it, so that either can be put back alone. */
import type { WorkKind } from "../../model/findings.ts";
import type { ChangedFile } from "../baseline/changes.ts";
import { onlyAddsTests } from "./additions.ts";
import type { CheckedProject } from "./check_scripts.ts";
import { type ChangedPart, partsOf } from "./parts.ts";
import { renamedNames, withNewNames } from "./renamed_names.ts";
import { testsThatFollow } from "./renames.ts";
import type { FileRole, RoleSettings } from "./roles.ts";

/** How a copy of the present tree becomes a mixture. */
export interface Reversion {
  /** The paths to put back as they were. */
  fromBaseline: string[];
  /** The text of each file that is put back only in part. */
  contents: Record<string, string>;
}

export interface SplitChange {
  /** The changed paths by role. A file with both source and tests can be in two lists, and a version bump is in none. */
  source: string[];
  tests: string[];
  configuration: string[];
  prose: string[];
  /** The tests and configuration whose edit could have turned a failure into a pass. */
  altered: string[];
  /** Files with new inline tests that `oldSource` has no place for, as their module or function is new. */
  inseparable: string[];
  /** The new source under the old tests and configuration. */
  oldTests: Reversion;
  /** The old source under the new tests and configuration. */
  oldSource: Reversion;
}

export async function splitChanges(
  changes: readonly ChangedFile[],
  settings: RoleSettings,
  project?: CheckedProject,
  kind?: WorkKind,
): Promise<SplitChange> {
  const parts = await partsOf(changes, settings, project);
  const withRole = (...roles: FileRole[]) => parts.filter(({ role }) => roles.includes(role));
  // For a fix, the new tests would fail on the old source for their names alone, and that would pass for proof.
  const following = kind === "refactor" ? testsThatFollow(parts) : [];
  const checking = withRole("test", "configuration").filter(({ path }) => !following.includes(path));
  const source = withRole("source").filter(({ needsNoProof }) => !needsNoProof);
  // With no source to try, the run of the old tests is the only extra one, so no edit is taken on trust.
  const altered = source.length ? checking.filter(mayHideFailure) : checking;
  const renamed = renamedNames(parts);
  return {
    source: pathsOf(source),
    tests: pathsOf(withRole("test")),
    configuration: pathsOf(withRole("configuration")),
    prose: pathsOf(withRole("prose")),
    altered: pathsOf(altered),
    inseparable: pathsOf(parts.filter(({ isInseparable }) => isInseparable)),
    oldTests: await renaming(reversionOf(checking), changes, renamed),
    oldSource: await renaming(reversionOf(withRole("source")), changes, renamed),
  };
}

function pathsOf(parts: ChangedPart[]): string[] {
  return parts.map(({ path }) => path);
}

function mayHideFailure({ path, role, status, before, after }: ChangedPart): boolean {
  if (role === "configuration") return true;
  if (status === "added") return !onlyAddsTests(path, undefined, after ?? "");
  return before === undefined || after === undefined || !onlyAddsTests(path, before, after);
}

function reversionOf(parts: ChangedPart[]): Reversion {
  const inPart = parts.flatMap(({ path, reverted }) => reverted === undefined ? [] : [[path, reverted] as const]);
  return {
    fromBaseline: pathsOf(parts.filter(({ reverted }) => reverted === undefined)),
    contents: Object.fromEntries(inPart),
  };
}

/** Otherwise a rename would fail the old tests for no fault, and fail the old source in a way that passes for proof. */
async function renaming(
  { fromBaseline, contents }: Reversion,
  changes: readonly ChangedFile[],
  renamed: Map<string, string>,
): Promise<Reversion> {
  const texts = { ...contents };
  for (const change of renamed.size ? changes : []) {
    const { path } = change;
    const old = fromBaseline.includes(path) ? await change.before() : contents[path];
    const text = old && withNewNames(path, old, renamed);
    if (text && text !== old) texts[path] = text;
  }
  return { fromBaseline: fromBaseline.filter((path) => !(path in texts)), contents: texts };
}
