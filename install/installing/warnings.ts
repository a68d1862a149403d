/** What the user must still know or do after an installation. */
import { dirname, join } from "@std/path/posix";
import type { Env } from "../../lib/base/env.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { realPath } from "../../lib/base/folders.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import { whyDropped } from "../../lib/harness/hook_config.ts";
import { HARNESS_TITLES } from "../../lib/harness/names.ts";
import { SETUPS, type Site } from "../../lib/harness/setup.ts";
import type { Draft } from "../footprint/draft.ts";
import { hooksFileOf } from "../sites/entries.ts";
import { binFolder, linkPath, linkState } from "../executables/executables.ts";
import type { SiteOutcome } from "./installation.ts";
import { trustHint } from "../sites/sites.ts";

/** The user's own switches, which the installer names and never flips. */
export function obstacleWarnings(site: Site): string[] {
  return SETUPS[site.harness].obstacles(site, site.project).map(({ what, remedy }) => `${what}. ${remedy}`);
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

export function pathWarnings(env: Env): string[] {
  const found = findOnPath("belay", env);
  if (found && realPath(found) === realPath(join(binFolder(env), "belay"))) return [];
  if (linkState(env) === "taken") return [`${linkPath(env)} is another file, so it was not replaced by a link.`];
  if (found) return [`${found} comes first on PATH and is not the installed belay.`];
  return [`To type plain \`belay\`, add ${dirname(linkPath(env))} to PATH. The hooks do not need that.`];
}
