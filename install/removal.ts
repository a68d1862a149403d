/** Uninstalling: a plan that can be shown, and its execution. */
import { join } from "pathe";
import { dataFolder, type Env, stateFolder } from "../lib/base/env.ts";
import { entriesOf, lstatOf, readText, removeIfPresent } from "../lib/base/files.ts";
import { parseJsonLine } from "../lib/base/lines.ts";
import { type Healed, healedDocument } from "../lib/flags/healed.ts";
import { withoutHealed } from "../lib/flags/undo.ts";
import { flagFile } from "../lib/harness/feature_flags.ts";
import { HARNESS_NAMES, type HarnessName } from "../lib/harness/names.ts";
import { textAt } from "../lib/harness/payload.ts";
import type { Site } from "../lib/harness/registration.ts";
import { PROJECT_STORE } from "../lib/state/store.ts";
import { linkPath, linkState } from "./executables.ts";
import { Footprint } from "./footprint.ts";
import { ALL_SITES, withInstallLock } from "./installation.ts";
import { removeSite } from "./site_edits.ts";
import { installedSites, projectSite } from "./sites.ts";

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
  for (const site of removed) removeSite(footprint, site, env);
  if (!remaining.length) footprint.release(ALL_SITES);
  return { footprint, removed, remaining, unhealed };
}

/** The configurations go first, so that none names a missing executable. */
export async function uninstall(selection: Selection, cwd: string, env: Env, purged: string[]): Promise<RemovalPlan> {
  const first = planRemoval(selection, cwd, env);
  first.footprint.noteFolders(dataFolder(env));
  const plan = await withInstallLock(env, async () => {
    const plan = planRemoval(selection, cwd, env);
    plan.footprint.commit();
    if (plan.unhealed.length) await healedDocument(env).update((stored) => void (stored.healed = []));
    if (!plan.remaining.length && linkState(env) === "ours") Deno.removeSync(linkPath(env));
    if (!plan.remaining.length) removeIfPresent(dataFolder(env));
    return plan;
  });
  purged.forEach(removeIfPresent);
  first.footprint.removeEmptyFolders();
  return plan;
}

/** The home store, and the project store of each session that it records. */
export function storedData(env: Env): string[] {
  const sessions = join(stateFolder(env), "sessions");
  const stores = entriesOf(sessions).flatMap(({ name }) => {
    const folder = textAt(parseJsonLine(readText(`${sessions}/${name}/session.json`) ?? ""), "launchFolder");
    return folder?.startsWith("/") ? [`${folder}/${PROJECT_STORE}`] : [];
  });
  return [...new Set(stores), stateFolder(env)].filter((path) => lstatOf(path));
}
