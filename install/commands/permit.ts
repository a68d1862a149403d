import { BelayError } from "../../lib/base/errors.ts";
import { lines } from "../../lib/base/text.ts";
import type { Access, Command, CommandContext, Result } from "../../lib/cli/command.ts";
import { HARNESS_NAMES, HARNESS_TITLES, type HarnessName, titlesOf } from "../../lib/harness/names.ts";
import { SETUPS } from "../../lib/harness/setup.ts";
import { shellIdentities } from "../../lib/harness/shell_env.ts";
import { diffOf } from "../footprint/diff.ts";
import { readLedger } from "../footprint/ledger.ts";
import { carryOut, type PermitPlan, planGrant, planWithdrawal } from "../installing/permitting.ts";
import { trackedFiles } from "../installing/warnings.ts";
import { RUNNABLE } from "../sites/permissions.ts";
import type { ProjectSite } from "../sites/permits.ts";
import { installedSites, namedHarnesses, projectSite } from "../sites/sites.ts";

export const command: Command = {
  summary: "Let the agent run Belay's commands in this repository without prompts",
  details: "It says what that grants, and asks. Only the user can run it, in a terminal of their own.",
  flags: {
    "undo": { help: "Take the permit back" },
    "harness": { value: "names", help: `Any of ${HARNESS_NAMES.join(",")}; by default those that run Belay here` },
    "yes": { help: "Do not ask" },
    "dry-run": { help: "Show the changes and make none" },
  },
  run(context) {
    if (shellIdentities(context.env).length && !context.flag("dry-run")) {
      const typed = context.hint(context.flag("undo") ? "permit --undo" : "permit");
      throw new BelayError(`Only the user can run this. Ask them to run \`${typed}\` in a terminal of their own.`);
    }
    return context.flag("undo") ? withdraw(context) : grant(context);
  },
};

async function grant(context: CommandContext): Promise<Result> {
  const { env } = context;
  const sites = sitesHere(servedHarnesses(context), context);
  const plan = () => planGrant(sites, env);
  const preview = plan();
  const changes = preview.footprint.changes();
  const tracked = await trackedFiles(sites, changes, env);
  const terms = lines(
    preview.outcomes.some(({ path }) => path) && grantText(sites[0]!.project),
    ...preview.outcomes.map(describe),
    ...tracked.map((path) => `Note: ${path} is tracked by git. This edit is for you alone, so do not commit it.`),
  );
  if (context.flag("dry-run")) return dryRun(preview, terms);
  if (!changes.length) return { text: lines(terms, "Nothing had to change."), json: asJson(preview) };

  context.stream(`${terms}\n`);
  const agrees = context.flag("yes") || context.confirm("Grant this?");
  if (agrees === undefined) throw new BelayError(`Nothing was changed. To agree, run: ${context.hint("permit --yes")}`);
  if (!agrees) return { ok: false, text: "Nothing was changed.", json: { changed: [] } };
  const done = await carryOut(plan, env);
  const text = lines(`Granted. \`${context.hint("permit --undo")}\` takes it back.`, restartNote(done));
  return { text, json: asJson(done) };
}

async function withdraw(context: CommandContext): Promise<Result> {
  const sites = sitesHere(namedHarnesses(context.option("harness")) ?? HARNESS_NAMES, context);
  const plan = () => planWithdrawal(sites, context.env);
  const preview = plan();
  if (!preview.outcomes.length) return { text: "This repository has no permit.", json: asJson(preview) };
  if (context.flag("dry-run")) return dryRun(preview);
  const done = await carryOut(plan, context.env);
  const removals = done.outcomes.map(({ harness, path }) => `${HARNESS_TITLES[harness]}: rules removed from ${path}`);
  return { text: lines(...removals, restartNote(done)), json: asJson(done) };
}

function grantText(project: string): string {
  const named = (wanted: Access) => RUNNABLE.filter(([, { access }]) => access === wanted).map(([words]) => words);
  return lines(
    `In ${project}, the agent may run without a prompt:`,
    "- Belay's commands that read, or that change only Belay's own records.",
    `- Those that run code: ${named("runs").join(", ")}.`,
    "They run the project's checks, and the commands that the agent offers as proof in a plan, a criterion or its " +
      "evidence. So the agent can run any command through them. Belay's guards still judge it.",
    `No rule names edits, other programs, or ${named("asks").join(", ")}.`,
  );
}

function describe({ harness, path }: PermitPlan["outcomes"][number]): string {
  const title = HARNESS_TITLES[harness];
  if (!path) return `  ${title}: needs no rule, as its sandbox runs them unasked`;
  const more = SETUPS[harness].repositoryRules?.alsoAllows;
  return lines(`  ${title}: rules in ${path}`, more && `    ${more}`);
}

/** The harnesses that run Belay here, or those of them that the flag names. */
function servedHarnesses({ cwd, env, option, hint }: CommandContext): HarnessName[] {
  const served = installedSites(readLedger(env).sites, cwd, env)
    .filter(({ harness, project }) => !project || project === projectSite(harness, cwd, env)?.project)
    .map(({ harness }) => harness);
  const wanted = namedHarnesses(option("harness")) ?? HARNESS_NAMES.filter((name) => served.includes(name));
  if (wanted.length && wanted.every((name) => served.includes(name))) return wanted;
  const missing = wanted.filter((name) => !served.includes(name));
  const install = hint(missing.length ? `install --harness ${missing.join()}` : "install");
  throw new BelayError(`Install Belay before you permit its commands: ${install}`);
}

function sitesHere(harnesses: readonly HarnessName[], { cwd, env }: CommandContext): ProjectSite[] {
  return harnesses.map((harness) => {
    const site = projectSite(harness, cwd, env);
    if (!site?.project) throw new BelayError("A permit is for one project, and this is the home folder.");
    return { ...site, project: site.project };
  });
}

function restartNote({ outcomes }: PermitPlan): string | false {
  const stale = outcomes.filter(({ harness, path }) => path && !SETUPS[harness].reloads);
  return stale.length > 0 && `Restart ${titlesOf(stale.map(({ harness }) => harness))}.`;
}

function dryRun(plan: PermitPlan, terms?: string): Result {
  const text = lines(...plan.footprint.changes().map(diffOf), terms, "This was a dry run: nothing was changed.");
  return { text, json: { ...asJson(plan), dryRun: true } };
}

function asJson({ footprint, outcomes }: PermitPlan): object {
  return { dryRun: false, permits: outcomes, changed: footprint.changes().map(({ path }) => ({ path })) };
}
