/** What the user must still know or do after an installation. */
import { dirname, join } from "@std/path/posix";
import type { Env } from "../../lib/base/env.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { isInside, realPath } from "../../lib/base/folders.ts";
import { askGit, GitError } from "../../lib/base/git.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import { whyDropped } from "../../lib/harness/hook_config.ts";
import { HARNESS_TITLES } from "../../lib/harness/names.ts";
import { SETUPS, type Site } from "../../lib/harness/setup.ts";
import { faultOf } from "../doctor/probe.ts";
import type { Draft, FileEdit } from "../footprint/draft.ts";
import { hooksFileOf } from "../sites/entries.ts";
import { binFolder, linkPath, linkState } from "../executables/executables.ts";
import type { SiteOutcome } from "./installation.ts";
import { trustHint } from "../sites/sites.ts";

/** The user's own switches, which the installer names and never flips. */
export function obstacleWarnings(site: Site, env: Env): string[] {
  return SETUPS[site.harness].obstacles(site, site.project, env).map(({ what, remedy }) => `${what}. ${remedy}`);
}

export function outcomeWarnings(outcome: SiteOutcome, draft: Draft, hint: (words: string) => string): string[] {
  const { site, needsTrust, kept } = outcome;
  const { path } = hooksFileOf(site);
  const dropped = whyDropped(CONTRACTS[site.harness], draft.read(path) ?? "{}");
  const warnings = kept.map((file) => `${file} has your own text, so it stays as it is.`);
  if (dropped) warnings.push(`${path}, line ${dropped.line}: no hook loads from this file, as ${dropped.reason}.`);
  const trust = SETUPS[site.harness].hookTrust;
  if (trust && needsTrust) {
    warnings.push(
      `${HARNESS_TITLES[site.harness]} runs none of these hooks until they are trusted. ` +
        `${trust.howToApprove}, or run: ${hint(trustHint(site))}`,
    );
  }
  return warnings;
}

/** The edits to a project's files that `git status` will show. */
export async function trackedWarnings(sites: Site[], changes: FileEdit[], env: Env): Promise<string[]> {
  const tracked = await trackedFiles(sites, changes, env);
  return tracked.map((path) =>
    `${path} is tracked by git. Commit this edit only if everyone who works here should run Belay.`
  );
}

export async function trackedFiles(sites: Site[], changes: FileEdit[], env: Env): Promise<string[]> {
  const projects = sites.flatMap(({ project }) => project ?? []);
  const tracked: string[] = [];
  for (const path of changes.map(({ path }) => realPath(path))) {
    const project = projects.find((folder) => isInside(folder, path));
    if (project && await isTracked(path, project, env)) tracked.push(path);
  }
  return tracked;
}

async function isTracked(path: string, project: string, env: Env): Promise<boolean> {
  try {
    return await askGit(project, ["ls-files", "--", path], env) !== "";
  } catch (error) {
    // A project need not be a repository.
    if (error instanceof GitError) return false;
    throw error;
  }
}

export async function pathWarnings(env: Env): Promise<string[]> {
  // npx puts its own folders on PATH, for this one command.
  const lasting = (env.get("PATH") ?? "").split(":").filter((folder) => !folder.endsWith("/node_modules/.bin"));
  const found = findOnPath("belay", new Map([["PATH", lasting.join(":")]]));
  if (found && realPath(found) === realPath(join(binFolder(env), "belay"))) return [];
  if (linkState(env) === "taken") return [`${linkPath(env)} is another file, so it was not replaced by a link.`];
  // That of a global npm installation is as good, while it is of this version.
  if (found && !await faultOf(found, env)) return [];
  if (found) return [`${found} comes first on PATH and is not the installed belay.`];
  return [`To type plain \`belay\`, add ${dirname(linkPath(env))} to PATH. The hooks do not need that.`];
}
