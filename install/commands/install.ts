import { BelayError } from "../../lib/base/errors.ts";
import { lines } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import type { Command } from "../../lib/cli/command.ts";
import { HARNESS_NAMES, HARNESS_TITLES, titlesOf } from "../../lib/harness/names.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { CONSENT_FLAGS, gatherConsent } from "../installing/consent.ts";
import { diffOf } from "../footprint/diff.ts";
import { hooksFileOf } from "../sites/entries.ts";
import { binFolder, buildFolder, planExecutables } from "../executables/executables.ts";
import { install, installWrites, NO_CONSENT, planInstall, type SiteOutcome } from "../installing/installation.ts";
import { chosenSite, namedHarnesses, presentHarnesses, siteTitle } from "../sites/sites.ts";
import { installedBelay, spellPath } from "../executables/spelling.ts";
import { obstacleWarnings, outcomeWarnings, pathWarnings, trackedWarnings } from "../installing/warnings.ts";
import { writeProblems } from "../footprint/writable.ts";

const STATES: Record<SiteOutcome["state"], string> = {
  installed: "hooks registered in",
  updated: "updated; the hooks are in",
  unchanged: "up to date in",
  covered: "this project needs no hooks of its own, as it gets those in",
};

export const command: Command = {
  summary: `Install Belay's hooks into ${titlesOf(HARNESS_NAMES)}`,
  details: "--trust, --permissions, --cross-recall and --codex-features each answer one of its questions with yes.\n" +
    "Without a terminal it asks nothing, and takes no for an answer.",
  flags: {
    "harness": { value: "names", help: `Any of ${HARNESS_NAMES.join(",")}; by default those that are present` },
    "project": { help: "Install for this repository only" },
    "portable": { help: "Write paths that start at ~, for a configuration that several machines share" },
    "dry-run": { help: "Show the changes and make none" },
    ...CONSENT_FLAGS,
  },

  async run(context) {
    const { cwd, env } = context;
    const dryRun = context.flag("dry-run");
    // This executable may be in a temporary folder or in npm's cache, and gone when the user follows a hint.
    const hint = dryRun ? context.hint : (words: string) => `${spellPath(installedBelay(env), env)} ${words}`;
    const harnesses = namedHarnesses(context.option("harness")) ?? presentHarnesses(env);
    if (!harnesses.length) {
      // Nothing is installed yet, so there is no `belay` that a hint could name.
      throw new BelayError(`Found no harness here. To name one, run this again with --harness ${HARNESS_NAMES[0]}.`);
    }
    const build = { folder: buildFolder() };
    const sites = harnesses.map((harness) => chosenSite(harness, context.flag("project"), cwd, env));
    const preview = planInstall(sites, NO_CONSENT, env).outcomes;
    const obstacles = preview.flatMap(({ site }) => obstacleWarnings(site, env));
    const consent = await gatherConsent(context, preview);

    const { footprint, outcomes, placements } = dryRun
      ? { ...planInstall(sites, consent, env), placements: planExecutables(build, binFolder(env)) }
      : await install(build, sites, consent, env);

    const changes = footprint.changes();
    const restart = outcomes.filter(needsRestart).map(({ site }) => site.harness);
    const ownWarnings = outcomes.flatMap((outcome) => outcomeWarnings(outcome, footprint.draft, hint));
    const unwritable = dryRun ? writeProblems(installWrites(footprint, placements, env)) : [];
    const refusals = unwritable.map((problem) => `The installation would be refused, as ${problem}.`);
    const tracked = await trackedWarnings(sites, changes, env);
    const warnings = [...obstacles, ...ownWarnings, ...tracked, ...dryRun ? refusals : await pathWarnings(env)];
    const { backups } = footprint;
    const moves = backups.takenOver().map((path) => `${dryRun ? "Would move" : "Moved"} ${path} to ${backups.folder}.`);
    const notes = warnings.map((warning) => `${context.paint("yellow", "Note:")} ${warning}`);
    const text = dryRun
      ? lines(
        ...changes.map(diffOf),
        placements.length > 0 && `Would copy the executables to ${binFolder(env)}.`,
        ...moves,
        ...notes,
        "This was a dry run: nothing was changed.",
      )
      : lines(
        `Belay ${VERSION} is ${placements.length ? "now" : "already"} in ${binFolder(env)}.`,
        ...outcomes.map(describe),
        ...moves,
        ...notes,
        restart.length > 0 && `Restart ${titlesOf(restart)} to load the hooks.`,
        "From now on the agent's changes are checked, destructive commands wait for you, and `belay undo` takes a turn back.",
        "For a reviewed plan and a verified result, ask the agent to use Belay for a task.",
        `After a session, check that the hooks ran: ${spellPath(installedBelay(env), env)} doctor`,
      );
    const installed = outcomes.map(({ site, state, needsTrust }) => ({ ...site, state, needsTrust }));
    const changed = changes.map((change) => ({ path: change.path, diff: dryRun ? diffOf(change) : undefined }));
    return { text, json: { version: VERSION, dryRun, bin: binFolder(env), installed, changed, restart, warnings } };
  },
};

function needsRestart({ site, state }: SiteOutcome): boolean {
  return (state === "installed" || state === "updated") && !SETUPS[site.harness].reloads;
}

function describe({ site, state, replaced }: SiteOutcome): string {
  return lines(
    `  ${HARNESS_TITLES[site.harness]}: ${STATES[state]} ${hooksFileOf(site).path}`,
    ...replaced.map((project) => `  ${siteTitle(project)}: hooks removed, as they would now fire twice`),
  );
}
