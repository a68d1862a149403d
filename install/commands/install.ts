import { dirname, join } from "pathe";
import { BelayError } from "../../lib/base/errors.ts";
import { findOnPath } from "../../lib/base/executable.ts";
import { realPath } from "../../lib/base/paths.ts";
import { lines } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import type { Command, CommandContext } from "../../lib/cli/command.ts";
import { whyDropped } from "../../lib/harness/contract.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../lib/harness/names.ts";
import { REGISTRATIONS, type Site } from "../../lib/harness/registration.ts";
import { CONSENT_FLAGS, gatherConsent } from "../consent.ts";
import { diffOf } from "../diff.ts";
import type { Draft } from "../draft.ts";
import { hooksFileOf } from "../entries.ts";
import { binFolder, buildFolder, linkPath, linkState, planExecutables } from "../executables.ts";
import { install, NO_CONSENT, planInstall, type SiteOutcome } from "../installation.ts";
import { chosenSite, namedHarnesses, presentHarnesses, siteTitle, trustHint, userSite } from "../sites.ts";
import { installedBelay, spellPath } from "../spelling.ts";

export const command: Command = {
  summary: "Install Belay's hooks into Claude Code, Codex and Gemini CLI",
  details: "It asks before it does what the last four flags do. Without a terminal, the answer is no.",
  flags: {
    "harness": { value: "names", help: `Any of ${HARNESS_NAMES.join(",")}; by default those that are present` },
    "project": { help: "Install for this repository only" },
    "dry-run": { help: "Show the changes and make none" },
    ...CONSENT_FLAGS,
  },

  async run(context) {
    const { cwd, env } = context;
    const harnesses = namedHarnesses(context.option("harness")) ?? presentHarnesses(env);
    if (!harnesses.length) {
      throw new BelayError(
        `Found none of Claude Code, Codex and Gemini CLI. Name one: ${context.hint("install --harness codex")}`,
      );
    }
    const build = { folder: buildFolder() };
    const sites = harnesses.map((harness) => chosenSite(harness, context.flag("project"), cwd, env));
    const obstacles = sites.flatMap((site) => REGISTRATIONS[site.harness].obstacles(site, site.project));
    const consent = await gatherConsent(context, planInstall(sites, NO_CONSENT, env).outcomes);
    const dryRun = context.flag("dry-run");
    const { footprint, outcomes, placements } = dryRun
      ? { ...planInstall(sites, consent, env), placements: planExecutables(build, binFolder(env)) }
      : await install(build, sites, consent, env);

    const changes = footprint.changes();
    const restart = outcomes.filter(({ site, state }) =>
      !REGISTRATIONS[site.harness].reloads && /^(installed|updated)$/.test(state)
    )
      .map(({ site }) => site.harness);
    const warnings = [
      ...obstacles.map(({ what, remedy }) => `${what}. ${remedy}`),
      ...sites.flatMap((site) => dropWarnings(site, footprint.draft)),
      ...outcomes.flatMap((outcome) => warningsOf(outcome, context)),
      ...pathWarnings(context),
    ];
    const text = dryRun
      ? lines(
        ...changes.map(diffOf),
        placements.length > 0 && `Would copy the executables to ${binFolder(env)}.`,
        "This was a dry run: nothing was changed.",
      )
      : lines(
        `Belay ${VERSION} is ${placements.length ? "now" : "already"} in ${binFolder(env)}.`,
        ...outcomes.map((outcome) => describe(outcome, context)),
        ...warnings.map((warning) => `${context.paint("yellow", "Note:")} ${warning}`),
        restart.length > 0 && `Restart ${restart.map((name) => HARNESS_TITLES[name]).join(" and ")} to load the hooks.`,
        `After a session, check that they ran: ${spellPath(installedBelay(env), env)} doctor`,
      );
    const installed = outcomes.map(({ site, state, needsTrust }) => ({ ...site, state, needsTrust }));
    const changed = changes.map((change) =>
      dryRun ? { path: change.path, diff: diffOf(change) } : { path: change.path }
    );
    return { text, json: { version: VERSION, dryRun, bin: binFolder(env), installed, changed, restart, warnings } };
  },
};

function describe({ site, state, replaced }: SiteOutcome, { env }: CommandContext): string {
  const file = hooksFileOf(state === "covered" ? userSite(site.harness, env) : site).path;
  const verb = {
    installed: "hooks registered in",
    updated: "updated; the hooks are in",
    unchanged: "up to date in",
    covered: "this project needs no hooks of its own, as it gets those in",
  }[state];
  return lines(
    `  ${HARNESS_TITLES[site.harness]}: ${verb} ${file}`,
    ...replaced.map((project) => `  ${siteTitle(project)}: hooks removed, as they would now fire twice`),
  );
}

function warningsOf({ site, needsTrust, kept }: SiteOutcome, { hint }: CommandContext): string[] {
  const again = hint(trustHint(site));
  const untrusted = `${HARNESS_TITLES[site.harness]} runs none of these hooks until they are trusted. ` +
    `Approve them when it starts ("Hooks need review"), or run: ${again}`;
  return [...needsTrust ? [untrusted] : [], ...kept.map((path) => `${path} has your own text, so it stays as it is.`)];
}

function dropWarnings(site: Site, draft: Draft): string[] {
  const { path } = hooksFileOf(site);
  const dropped = whyDropped(site.harness, draft.read(path) ?? "{}");
  return dropped ? [`${path}, line ${dropped.line}: no hook loads from this file, as ${dropped.reason}.`] : [];
}

function pathWarnings({ env }: CommandContext): string[] {
  const found = findOnPath("belay", env);
  if (found && realPath(found) === realPath(join(binFolder(env), "belay"))) return [];
  if (linkState(env) === "taken") return [`${linkPath(env)} is another file, so it was not replaced by a link.`];
  return [
    found
      ? `${found} comes first on PATH and is not the installed belay.`
      : `To type plain \`belay\`, add ${dirname(linkPath(env))} to PATH. The hooks do not need that.`,
  ];
}
