/** Whether a harness would load Belay's hooks, and whether they would work if it ran them. */
import { join } from "@std/path/posix";
import { homeFolder } from "../../lib/base/env.ts";
import { statOf } from "../../lib/base/files.ts";
import { plural } from "../../lib/base/text.ts";
import { VERSION } from "../../lib/base/version.ts";
import { readConfig } from "../../lib/harness/config/file.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import { whyDropped } from "../../lib/harness/hook_config.ts";
import { textAt } from "../../lib/harness/payload.ts";
import { type HookEntry, type Obstacle, SETUPS, type Site } from "../../lib/harness/setup.ts";
import { loadSettings } from "../../lib/settings/load.ts";
import { isEnvironmentOff, isRepositoryOff } from "../../lib/session/switch.ts";
import { hooksFileOf, ownEntries, wantedHandler } from "../sites/entries.ts";
import { binFolder, isSameFile } from "../executables/executables.ts";
import { installedFiles } from "../sites/edits.ts";
import { readHookCommand } from "../executables/spelling.ts";
import { entryFlaws } from "./entry_flaws.ts";
import { faultOf } from "./probe.ts";
import { type Diagnosis, type DoctorContext, fail, warn, withPass } from "./row.ts";
import { SAMPLE_COMMAND, whyNotRefused } from "./sample.ts";

export async function examineRegistration(site: Site, context: DoctorContext): Promise<Diagnosis[]> {
  const { path } = hooksFileOf(site);
  const text = readConfig(path);
  const dropped = text?.trim() && whyDropped(CONTRACTS[site.harness], text);
  if (dropped) {
    return [fail(`${path}, line ${dropped.line}: no hook loads, as ${dropped.reason}`, "Correct that line.")];
  }

  const repair = `Run: ${context.hint("doctor --fix")}`;
  const entries = ownEntries(site, text);
  if (!entries.length) return [fail(`${path} has none of Belay's entries`, repair)];
  const flaws = [...entryFlaws(site, entries), ...foreignCommands(site, entries, context)];
  const problems = [
    ...flaws.map((flaw) => fail(`In ${path}, ${flaw}`, repair)),
    ...missingFiles(site, context, repair),
    ...obstacleResults(site, "switch", context),
    ...ownSwitches(context),
  ];
  if (!flaws.length) {
    const faults = await executableFaults(entries, context);
    problems.push(
      ...faults.length ? faults.map((fault) => fail(fault, repair)) : await trySample(site, entries, context),
    );
  }
  const sample = problems.length ? "" : `; a sample \`${SAMPLE_COMMAND}\` was refused`;
  return withPass(problems, `${plural(entries.length, "hook")} of version ${VERSION} in ${path}${sample}`);
}

/** A session may start in `cwd` or at the top of its repository, and each has settings of its own. */
export function obstacleResults(site: Site, kind: Obstacle["kind"], { cwd, root, env }: DoctorContext): Diagnosis[] {
  const found = [...new Set([root, cwd])].flatMap((folder) => SETUPS[site.harness].obstacles(site, folder, env));
  return [...new Map(found.filter((one) => one.kind === kind).map((one) => [one.what, one])).values()]
    .map(({ isFatal, what, remedy }) => (isFatal ? fail : warn)(what, remedy));
}

/** A clone can bring any command under Belay's name, so the doctor runs none from a project but its own. */
function foreignCommands(site: Site, entries: HookEntry[], { env }: DoctorContext): string[] {
  if (!site.project) return [];
  const own = SETUPS[site.harness].subscriptions.map((one) => textAt(wantedHandler(site, one, env), "command"));
  return entries.filter((entry) => !own.includes(commandOf(entry)))
    .map(({ event }) => `the ${event} entry does not run the installed Belay`);
}

/** Of Belay's own files, a skill or agent is a help, but a manifest is what makes the harness read the hooks. */
function missingFiles(site: Site, { env }: DoctorContext, repair: string): Diagnosis[] {
  return Object.keys(installedFiles(site, env)).filter((path) => !statOf(path))
    .map((path) => (path.endsWith(".md") ? warn : fail)(`${path} is missing`, repair));
}

function ownSwitches({ root, env, hint }: DoctorContext): Diagnosis[] {
  if (isEnvironmentOff(env)) return [fail("BELAY_OFF=1 is set, so the hooks do nothing", "Unset it.")];
  return isRepositoryOff(root, env) ? [fail(`Belay is switched off in ${root}`, `Run: ${hint("on")}`)] : [];
}

/** Hard links share their faults, so each file is started once, and each kind of fault gets one sentence. */
async function executableFaults(entries: HookEntry[], { env }: DoctorContext): Promise<string[]> {
  const programOf = (entry: HookEntry) =>
    readHookCommand(commandOf(entry))!.program.replace(/^~/, () => homeFolder(env));
  const examined: { path: string; fault?: string }[] = [];
  for (const path of new Set([...entries.map(programOf), join(binFolder(env), "belay")])) {
    const twin = examined.find((other) => isSameFile(other.path, path));
    examined.push({ path, fault: twin ? twin.fault : await faultOf(path, env) });
  }
  return [...new Set(examined.flatMap(({ fault }) => fault ?? []))].map((fault) => {
    const [first, ...rest] = examined.filter((one) => one.fault === fault);
    return `${first!.path} ${fault}${rest.length ? `; likewise ${plural(rest.length, "other executable")}` : ""}`;
  });
}

async function trySample(site: Site, entries: HookEntry[], { root, env, hint }: DoctorContext): Promise<Diagnosis[]> {
  if (!loadSettings(root, env).features.guards) {
    return [
      warn("belay.toml switches the guards off, so no call is refused", "Remove guards = false from [features]."),
    ];
  }
  const entry = entries.find((entry) => readHookCommand(commandOf(entry))?.hook === "pre-tool-use")!;
  const why = await whyNotRefused(site.harness, entry.event, commandOf(entry), env);
  const remedy = `See which rules are on with \`${hint("rules")}\`, or install Belay again.`;
  return why ? [fail(`A sample \`${SAMPLE_COMMAND}\` was not refused: the hook ${why}`, remedy)] : [];
}

const commandOf = (entry: HookEntry) => textAt(entry.handler, "command") ?? "";
