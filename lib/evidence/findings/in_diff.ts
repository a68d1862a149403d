/** The findings that need no run. */
import { join } from "@std/path/posix";
import { lstatOf, readText } from "../../base/files.ts";
import type { WorkFinding } from "../../model/findings.ts";
import type { ChangedFile } from "../baseline/changes.ts";
import type { CheckedProject } from "./check_scripts.ts";
import { fittedFindings } from "./fitted.ts";
import { type ChangedPart, partsOf } from "./parts.ts";
import { roleOf, type RoleSettings } from "./roles.ts";
import { suppressedFindings } from "./suppressed.ts";
import type { TestText } from "./test_inputs.ts";

/** A larger file is a dump of data, which nobody fits code to by hand. */
const MAX_TEST_BYTES = 500_000;

/** `files` are all the paths of the tree. Without them, only the tests that changed are searched for inputs. */
export async function findingsInDiff(
  changes: readonly ChangedFile[],
  settings: RoleSettings,
  project?: CheckedProject & { files?: Iterable<string> },
): Promise<WorkFinding[]> {
  const parts = await partsOf(changes, settings, project);
  const readTests = () => [...changedTests(parts), ...project ? unchangedTests(parts, settings, project) : []];
  return [...suppressedFindings(parts), ...fittedFindings(parts, readTests)];
}

function changedTests(parts: ChangedPart[]): TestText[] {
  return parts.flatMap(({ path, role, after }) => role === "test" && after ? [{ path, text: after }] : []);
}

function unchangedTests(
  parts: ChangedPart[],
  settings: RoleSettings,
  { root, files = [] }: { root: string; files?: Iterable<string> },
): TestText[] {
  const changed = new Set(parts.map(({ path }) => path));
  const paths = [...files].filter((path) => !changed.has(path) && roleOf(path, settings) === "test");
  return paths.flatMap((path) => {
    const info = lstatOf(join(root, path));
    const text = info?.isFile && info.size <= MAX_TEST_BYTES ? readText(join(root, path)) : undefined;
    return text && !text.includes("\0") ? [{ path, text }] : [];
  });
}
