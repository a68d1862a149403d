import type { ChangedFile } from "../baseline/changes.ts";
import { onlyListsSource } from "./build_lists.ts";
import { type CheckedProject, checkScriptsOf } from "./check_scripts.ts";
import { manifestHalves } from "./manifest_halves.ts";
import { type FileRole, roleOf, type RoleSettings } from "./roles.ts";
import { sourceHalves } from "./source_halves.ts";
import { isVersionBump } from "./version_bump.ts";

/** What changed in one file under one role. A file that holds both source and tests can have two parts. */
export interface ChangedPart {
  path: string;
  role: FileRole;
  status: ChangedFile["status"];
  /** The part's text. It is missing where the file is, and for a file that is not text. */
  before?: string;
  after?: string;
  /** The file with only this part put back, where its other part changed too. */
  reverted?: string;
  /** New tests that cannot exist without the new source around them. */
  isInseparable?: boolean;
  /** Only version numbers changed, or what a manifest says about the project. */
  needsNoProof?: boolean;
}

export async function partsOf(
  changes: readonly ChangedFile[],
  settings: RoleSettings,
  project?: CheckedProject,
): Promise<ChangedPart[]> {
  const checkScripts = project && checkScriptsOf(project);
  const parts: ChangedPart[] = [];
  for (const change of changes) {
    const { path, status } = change;
    const role = roleOf(path, settings, checkScripts);
    if (role === "prose") parts.push({ path, role: await altersDoctest(change) ? "test" : role, status });
    else parts.push(...divided({ path, role, status, before: await change.before(), after: await change.after() }));
  }
  return parts.map((part) => onlyListsSource(part, parts) ? { ...part, role: "source" } : part);
}

/** A page with `>>>` examples may be run as a test, and then its expected output can be bent. */
async function altersDoctest(change: ChangedFile): Promise<boolean> {
  const examples = (await change.before())?.match(/^ *>>> .*(?:\r?\n *\S.*)*/gm) ?? [];
  const after = examples.length ? await change.after() ?? "" : "";
  return examples.some((example) => !after.includes(example));
}

function divided(whole: ChangedPart): ChangedPart[] {
  const { path, role, status, before = "", after = "" } = whole;
  if (role !== "source" || status === "removed") return [whole];
  const halves = sourceHalves(path, before, after) ?? manifestHalves(path, before, after);
  const onlyDescribes = halves?.role === "configuration" && halves.source.before === halves.source.after;
  const onlyBumpsVersion = isVersionBump(path, halves?.source.before ?? before, halves?.source.after ?? after);
  const source = { ...whole, needsNoProof: onlyDescribes || onlyBumpsVersion };
  if (!halves || halves.checking.before === halves.checking.after) return [source];
  const checking = { path, role: halves.role, status, ...halves.checking, isInseparable: halves.isInseparable };
  if (halves.source.before === halves.source.after) return [checking];
  // The old source has no such file, and the new source needs it.
  if (status === "added") return [source, { ...checking, before: undefined, reverted: after }];
  return [{ ...source, reverted: halves.withOldSource }, { ...checking, reverted: halves.withOldChecking }];
}

const COPIED_IN =
  /(?:^|\/)(?:vendor|third_party|node_modules|testdata|_*fixtures_*|__snapshots__)\/|\.(?:min\.js|snap)$/;
const GENERATED = /@generated|generated\b.*\bdo not edit/i;

/** False for code that a tool wrote, or that was copied in: nobody chose what it says. */
export function isHandWritten({ path, before, after }: ChangedPart): boolean {
  return !COPIED_IN.test(path) && !GENERATED.test((before ?? after ?? "").slice(0, 500));
}
