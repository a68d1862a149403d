/** Divides a change into the source and what checks it, so that either can be put back alone. */
import type { WorkKind } from "../../model/findings.ts";
import type { ChangedFile } from "../baseline/changes.ts";
import { onlyAddsTests } from "./additions.ts";
import type { CheckedProject } from "./check_scripts.ts";
import { type ChangedPart, partsOf } from "./parts.ts";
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
  return {
    source: pathsOf(source),
    tests: pathsOf(withRole("test")),
    configuration: pathsOf(withRole("configuration")),
    prose: pathsOf(withRole("prose")),
    altered: pathsOf(altered),
    inseparable: pathsOf(parts.filter(({ isInseparable }) => isInseparable)),
    oldTests: reversionOf(checking),
    oldSource: reversionOf(withRole("source")),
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
