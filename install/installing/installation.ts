/** Installing: a plan that can be shown, and its execution. */
import { ensureDirSync } from "@std/fs";
import { dirname, join } from "@std/path/posix";
import { dataFolder, type Env, userSettingsPath } from "../../lib/base/env.ts";
import { BelayError, messageOf } from "../../lib/base/errors.ts";
import { setToml } from "../../lib/harness/config/toml_edit.ts";
import { HARNESS_WITH_FLAGS } from "../../lib/harness/feature_flags.ts";
import type { Site } from "../../lib/harness/setup.ts";
import { withLock } from "../../lib/lock.ts";
import { hooksFileOf, ownEntries } from "../sites/entries.ts";
import {
  binFolder,
  type Build,
  linkPath,
  linkState,
  makeLink,
  placeExecutables,
  type Placement,
  planExecutables,
} from "../executables/executables.ts";
import { Footprint } from "../footprint/footprint.ts";
import { addSite, removeSite, type SiteConsent } from "../sites/edits.ts";
import { trustStates } from "../sites/trust.ts";
import { assertWritable, type Writes } from "../footprint/writable.ts";

/** The owner of what serves every site, such as the user's `belay.toml`. */
export const ALL_SITES = "belay";
/** Long enough for another installer to copy the executables. */
const LOCK_WAIT_MS = 60_000;

const READ_ONLY_ADVICE = "Make these writable and try again, or leave a harness out with --harness. " +
  "If a tool such as Home Manager makes a file, add there what `install --dry-run` shows, then install again.";

export interface Consent extends SiteConsent {
  crossRecall: boolean;
  /** A harness's feature flags to keep on; none leaves the setting as it is. */
  features: string[];
}

export const NO_CONSENT: Consent = { trust: false, permissions: false, crossRecall: false, features: [] };

export interface SiteOutcome {
  /** Where the hooks are: the user's site, for a project that it covers. */
  site: Site;
  /** `covered`: a project that the user's own installation serves already. */
  state: "installed" | "updated" | "unchanged" | "covered";
  /** Whether the harness would refuse to run some of the hooks until the user approves them. */
  needsTrust: boolean;
  /** Belay's own files that stay as the user wrote them. */
  kept: string[];
  /** Project installations that gave way to this one. */
  replaced: Site[];
}

export interface InstallPlan {
  footprint: Footprint;
  outcomes: SiteOutcome[];
}

/** Works out every edit. Throws, with nothing changed, if any file cannot be understood. */
export function planInstall(sites: Site[], consent: Consent, env: Env): InstallPlan {
  const footprint = new Footprint(env);
  for (const path of [binFolder(env), linkPath(env)]) footprint.noteFolders(dirname(path));
  const outcomes = sites.map((site) => planSite(footprint, site, consent, env));
  const settings = userSettingsPath(env);
  const set = (table: string, key: string, value: boolean | string[]) =>
    footprint.edit(ALL_SITES, settings, setToml(settings, footprint.draft.read(settings) ?? "", [table], key, value));
  if (consent.crossRecall) set("recall", "cross_harness", true);
  if (consent.features.length) set(HARNESS_WITH_FLAGS, "features", consent.features);
  return { footprint, outcomes };
}

/** All that an installation writes. */
export function installWrites(footprint: Footprint, placements: Placement[], env: Env): Writes {
  const folders = [dataFolder(env)];
  if (placements.length) folders.push(binFolder(env));
  if (linkState(env) === "free") folders.push(dirname(linkPath(env)));
  return { configs: footprint.touchedPaths(), folders };
}

/** Installs a build. The executables come first, so that no configuration names a missing one. */
export function install(build: Build, sites: Site[], consent: Consent, env: Env) {
  const { footprint } = planInstall(sites, consent, env);
  assertWritable(installWrites(footprint, planExecutables(build, binFolder(env)), env), READ_ONLY_ADVICE);
  const { folders } = footprint.ledger;
  return withInstallLock(env, async () => {
    const placements = planExecutables(build, binFolder(env));
    await placeExecutables(placements, binFolder(env));
    if (linkState(env) === "free") makeLink(env);
    // Planned again, as a harness may have written its configuration during the wait and the copy.
    const plan = planInstall(sites, consent, env);
    plan.footprint.ledger.folders = [...new Set([...folders, ...plan.footprint.ledger.folders])];
    plan.footprint.commit();
    return { ...plan, placements };
  });
}

export const installLockPath = (env: Env): string => join(dataFolder(env), "install.lock");

export function withInstallLock<T>(env: Env, work: () => T | Promise<T>): Promise<T> {
  try {
    ensureDirSync(dataFolder(env));
  } catch (cause) {
    throw new BelayError(`Cannot make ${dataFolder(env)}: ${messageOf(cause)}`, { cause });
  }
  return withLock(installLockPath(env), work, LOCK_WAIT_MS);
}

/** A harness adds up the user's and the project's hooks, so only one of the two may hold Belay's. */
function planSite(footprint: Footprint, site: Site, consent: Consent, env: Env): SiteOutcome {
  const { draft, ledger } = footprint;
  const hooksOf = (site: Site) => draft.read(hooksFileOf(site).path);
  const isRegistered = (site: Site) => ownEntries(site, hooksOf(site)).length > 0;
  const user: Site = { harness: site.harness, config: site.config };
  const isCovered = Boolean(site.project) && isRegistered(user);
  const active = isCovered ? user : site;
  const replaced = active.project
    ? []
    : ledger.sites.filter((other) => other.project && other.harness === site.harness && other.config === site.config);
  const wasRegistered = isRegistered(active);
  const pending = JSON.stringify(footprint.changes());

  for (const project of isCovered ? [...replaced, site] : replaced) removeSite(footprint, project, env);
  const kept = addSite(footprint, active, consent, env);

  const needsTrust = trustStates(active, draft).some(({ state }) => state === "untrusted" || state === "modified");
  const outcome = { site: active, needsTrust, kept, replaced };
  if (isCovered) return { ...outcome, state: "covered" };
  if (!wasRegistered) return { ...outcome, state: "installed" };
  const isUnchanged = JSON.stringify(footprint.changes()) === pending;
  return { ...outcome, state: isUnchanged ? "unchanged" : "updated" };
}
