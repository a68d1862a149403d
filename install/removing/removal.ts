/** Uninstalling: a plan that can be shown, and its execution. */
import { dirname } from "@std/path/posix";
import { dataFolder, type Env } from "../../lib/base/env.ts";
import { removeIfPresent } from "../../lib/base/files.ts";
import { type Healed, healedDocument } from "../../lib/features/notices/flags/healed.ts";
import { withoutHealed } from "../../lib/features/notices/flags/undo.ts";
import { removeLitter } from "../../lib/harness/config/file.ts";
import { flagFile } from "../../lib/harness/feature_flags.ts";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { binFolder, executableFiles, linkPath, linkState } from "../executables/executables.ts";
import { removeIfEmpty } from "../footprint/folders.ts";
import { Footprint } from "../footprint/footprint.ts";
import { ALL_SITES, installLockPath, withInstallLock } from "../installing/installation.ts";
import { ledgerDocument } from "../footprint/ledger.ts";
import { type Purge, purgeStore } from "./purge.ts";
import { removeSite } from "../sites/edits.ts";
import { removePermit } from "../sites/permits.ts";
import { installedSites, projectSite } from "../sites/sites.ts";
import { assertWritable } from "../footprint/writable.ts";

const READ_ONLY_ADVICE = "Make these writable and try again, or leave a harness out with --harness. " +
  "If a tool such as Home Manager makes a file, remove there what `uninstall --dry-run` shows, then uninstall again.";

/** What to remove. With neither field, everything. */
export interface Selection {
  harnesses?: HarnessName[];
  onlyProject: boolean;
}

export interface RemovalPlan {
  footprint: Footprint;
  removed: Site[];
  /** While there are any, the executables stay. */
  remaining: Site[];
  unhealed: Healed[];
  /** The executables that go, and the link to `belay`. */
  executables: string[];
}

export function planRemoval({ harnesses, onlyProject }: Selection, cwd: string, env: Env): RemovalPlan {
  const footprint = new Footprint(env);
  const sites = installedSites(footprint.ledger.sites, cwd, env);
  const isHere = (site: Site) => site.project && site.project === projectSite(site.harness, cwd, env)?.project;
  const removed = sites.filter((site) => (harnesses?.includes(site.harness) ?? true) && (!onlyProject || isHere(site)));
  const remaining = sites.filter((site) => !removed.includes(site));

  // Flags were healed after the installation, so undoing them first brings back the text that the ledger knows.
  const isServed = HARNESS_NAMES.some((name) => flagFile(name, env) && remaining.some((site) => site.harness === name));
  const unhealed = isServed ? [] : healedDocument(env).readOrEmpty().healed.reverse();
  for (const one of unhealed) footprint.draft.write(one.file, withoutHealed(one, footprint.draft.read(one.file)));
  const isKept = ({ harness, project }: Site) =>
    remaining.some((site) => site.harness === harness && (site.project ?? project) === project);
  const withdrawn = footprint.ledger.permits.filter(({ site }) => !isKept(site));
  for (const permit of withdrawn) removePermit(footprint, permit);
  for (const site of removed) removeSite(footprint, site, env);
  if (!remaining.length) footprint.release(ALL_SITES);
  return { footprint, removed, remaining, unhealed, executables: remaining.length ? [] : installedExecutables(env) };
}

function installedExecutables(env: Env): string[] {
  const files = executableFiles(binFolder(env));
  // A `belay` with no hook beside it and no record of its installation is another program of that name.
  if (files.length === 1 && !ledgerDocument(env).read()) return [];
  return linkState(env) === "ours" ? [linkPath(env), ...files] : files;
}

/** The configurations go first, so that none names a missing executable. */
export async function uninstall(selection: Selection, cwd: string, env: Env, purges: Purge[]): Promise<RemovalPlan> {
  const first = planRemoval(selection, cwd, env);
  const folders = [
    dataFolder(env),
    ...first.executables.map((path) => dirname(path)),
    ...purges.map(({ root }) => root),
  ];
  assertWritable({ configs: first.footprint.touchedPaths(), folders: [...new Set(folders)] }, READ_ONLY_ADVICE);
  first.footprint.noteFolders(dataFolder(env));
  const plan = await withInstallLock(env, async () => {
    const plan = planRemoval(selection, cwd, env);
    plan.footprint.commit();
    if (plan.unhealed.length) await healedDocument(env).update((stored) => void (stored.healed = []));
    plan.executables.forEach(removeIfPresent);
    if (!plan.remaining.length) removeRecords(env);
    return plan;
  });
  purges.forEach(purgeStore);
  first.footprint.removeEmptyFolders();
  return plan;
}

/** The data folder may hold the user's files, or be the state or settings folder too, so it goes only when empty. */
function removeRecords(env: Env): void {
  const ledger = ledgerDocument(env).path;
  removeLitter(ledger);
  removeIfPresent(ledger);
  removeIfPresent(installLockPath(env));
  removeIfEmpty([binFolder(env), dataFolder(env)]);
}
