/** Which harnesses and scopes a call is about. */
import { type Env, homeFolder } from "../../lib/base/env.ts";
import { BelayError, UsageError } from "../../lib/base/errors.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { readText, statOf } from "../../lib/base/files.ts";
import { realPath } from "../../lib/base/folders.ts";
import { findRepository } from "../../lib/base/repository.ts";
import { quoted } from "../../lib/base/text.ts";
import { HARNESSES } from "../../lib/harness/harness.ts";
import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName, isHarnessName } from "../../lib/harness/names.ts";
import { SETUPS, type Site } from "../../lib/harness/setup.ts";
import { hooksFileOf } from "./entries.ts";

/** The harnesses that a `--harness` value lists. */
export function namedHarnesses(value: string | undefined): HarnessName[] | undefined {
  if (value === undefined) return undefined;
  const names = value.toLowerCase().split(/[,\s]+/).filter(Boolean);
  const unknown = names.find((name) => !isHarnessName(name));
  if (unknown || !names.length) {
    throw new UsageError(`Unknown harness ${quoted(unknown ?? "")}. Choose from ${HARNESS_NAMES.join(", ")}.`);
  }
  return HARNESS_NAMES.filter((name) => names.includes(name));
}

/** The harnesses that have a configuration folder, or their program on PATH. */
export function presentHarnesses(env: Env): HarnessName[] {
  return HARNESS_NAMES.filter((name) =>
    statOf(HARNESSES[name].places.userFolder(env)) || findOnPath(SETUPS[name].program, env)
  );
}

export function userSite(harness: HarnessName, env: Env): Site {
  return { harness, config: SETUPS[harness].userFolder(env) };
}

/** The site of the project around `cwd`. There is none in the home folder, whose dot-folders are the user's own. */
export function projectSite(harness: HarnessName, cwd: string, env: Env): Site | undefined {
  const repository = findRepository(cwd);
  const project = realPath((SETUPS[harness].usesMainCheckout ? repository?.mainRoot : repository?.root) ?? cwd);
  return project === realPath(homeFolder(env)) ? undefined : { ...userSite(harness, env), project };
}

export function chosenSite(harness: HarnessName, inProject: boolean, cwd: string, env: Env): Site {
  const site = inProject ? projectSite(harness, cwd, env) : userSite(harness, env);
  if (!site) throw new BelayError("--project needs a project, and this is the home folder. Run it in a repository.");
  return site;
}

/** Where an installation would have to be to serve a session in `cwd`. */
export function possibleSites(harness: HarnessName, cwd: string, env: Env): Site[] {
  return [userSite(harness, env), projectSite(harness, cwd, env)].filter((site) => site !== undefined);
}

/** The recorded sites, and any other of the user or this project whose hooks file names a hook of Belay's. */
export function installedSites(recorded: Site[], cwd: string, env: Env): Site[] {
  const found = HARNESS_NAMES.flatMap((name) => possibleSites(name, cwd, env))
    .filter((site) => /belay[^\n]* --harness/.test(readText(hooksFileOf(site).path) ?? ""));
  return [...new Map([...found, ...recorded].map((site) => [siteKey(site), site])).values()];
}

export function siteKey({ harness, config, project }: Site): string {
  return `${harness}:${project ?? config}`;
}

export function siteTitle({ harness, project }: Site): string {
  return HARNESS_TITLES[harness] + (project ? ` in ${project}` : "");
}

/** The words after `belay` that record trust in a site's hooks. */
export function trustHint({ harness, project }: Site): string {
  return `install --harness ${harness}${project ? " --project" : ""} --trust`;
}
