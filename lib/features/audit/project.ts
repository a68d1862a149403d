/** Audits the hooks of one project, home or plugin. */
import { CONVENTION } from "../../harness/convention.ts";
import type { Config } from "./configs.ts";
import { checkFixtures, checkProbes, checkVariableSkipping, detectorsIn } from "./convention/detectors.ts";
import { checkFallbackShape, checkHalts, checkPayloadParsing } from "./convention/discipline.ts";
import { checkLeftovers, checkVariants } from "./convention/files.ts";
import { hookFiles, type Layout, layoutOf } from "./convention/layout.ts";
import { checkEntries, checkListing, type Policies, readPolicies } from "./convention/policies.ts";
import { checkWorkspaceWalks } from "./convention/workspaces.ts";
import type { Fault } from "./finding.ts";
import { hookOf, type HookScript, namedScripts } from "./hooks.ts";
import { append } from "./lists.ts";
import { checkGuards } from "./registration/guards.ts";
import { at, type AuditedRegistration } from "./registrations.ts";
import { checkEndlessStop } from "./script/endless_stop.ts";
import { checkFindingFields } from "./script/findings.ts";
import { checkExits } from "./script/ignored_exit.ts";
import { checkOutputs } from "./script/ignored_output.ts";
import { checkImports } from "./script/imports.ts";
import { launchedBy } from "./script/launches.ts";
import { checkPlainText } from "./script/plain_text.ts";
import { checkRegexBlocks } from "./script/regex_block.ts";
import { guardsFiles, type HookRole, roleOf } from "./script/rejections.ts";
import { checkSilentBlocks } from "./script/silent_block.ts";
import { checkFallback } from "./script/timers.ts";
import { checkPortableFolder, checkVariableReads } from "./script/variables.ts";
import type { Loader } from "./syntax/loader.ts";
import { codeOf } from "./syntax/reach.ts";

interface Project {
  loader: Loader;
  layout: Layout;
  policies?: Policies;
}

/** `configs` and `registrations` are those that have this `base`. */
export function* checkProject(
  loader: Loader,
  base: string,
  configs: Config[],
  registrations: AuditedRegistration[],
): Generator<Fault> {
  const { folder } = loader;
  const layout = layoutOf(folder, base, registrations);
  const policies = readPolicies(folder, layout);
  const named = namedScripts(registrations, folder);
  const placed = layout.isFollowed ? hookFiles(folder, layout) : [];

  const roles = new Map<string, HookRole>();
  const fileGuards = new Set<string>();
  const launched = new Map<string, AuditedRegistration[]>();
  for (const file of new Set([...named.keys(), ...placed])) {
    yield* folder.bounded(file, () => {
      const module = loader.load(file);
      if (!module) return [];
      const hook = hookOf(module, named.get(file) ?? [], loader);
      roles.set(file, roleOf(hook));
      if (guardsFiles(hook)) fileGuards.add(file);
      for (const run of hook.runs) {
        for (const script of launchedBy(run, folder)) append(launched, script, run.registration);
      }
      return [...checkHook(hook, { loader, layout, policies })];
    }) ?? [];
  }
  for (const [file, starters] of launched) {
    yield* folder.bounded(file, () => [...checkLaunchedScript(file, starters, loader)]) ?? [];
  }
  for (const registration of registrations) {
    yield* folder.bounded(registration.config.file, () => [...checkInlineCommand(registration, loader)]) ?? [];
  }
  // A plugin's repository may have hooks of its own for those who work on it.
  for (const isPlugin of [false, true]) {
    yield* checkGuards({
      configs: configs.filter((config) => config.isPlugin === isPlugin),
      registrations: registrations.filter(({ config }) => config.isPlugin === isPlugin),
      roles,
      fileGuards,
      viaPolicies: (contract) => contract === CONVENTION.wrapped ? policies?.entries ?? [] : [],
    });
  }

  yield* checkVariants(folder, layout);
  if (policies) yield* checkEntries(policies, folder);
  if (layout.isFollowed) yield* checkLeftovers(folder, layout, registrations);
  const { detectors } = layout;
  if (detectors) yield* folder.bounded(detectors, () => [...checkDetectors(detectors, { loader, layout })]) ?? [];
}

function* checkLaunchedScript(file: string, registrations: AuditedRegistration[], loader: Loader): Generator<Fault> {
  const module = loader.load(file);
  if (module) yield* checkOutputs(hookOf(module, registrations, loader));
}

/** A command that names no script is a shell script itself. */
function* checkInlineCommand(registration: AuditedRegistration, loader: Loader): Generator<Fault> {
  const { command, scripts, line, isExecForm } = registration;
  if (scripts.length || isExecForm || !line.commands.length) return;
  const module = loader.loadCommand(command, at(registration, "command"));
  if (!module) return;
  const hook = hookOf(module, [registration], loader);
  yield* checkSilentBlocks(hook);
  yield* checkAnswers(hook);
}

/** What a hook prints and how it ends, against what its harness makes of that. */
function* checkAnswers(hook: HookScript): Generator<Fault> {
  yield* checkOutputs(hook);
  for (const run of hook.runs) {
    yield* checkPlainText(run);
    yield* checkExits(run);
    yield* checkEndlessStop(run);
  }
}

function* checkHook(hook: HookScript, { loader, layout, policies }: Project): Generator<Fault> {
  yield* checkImports(hook, loader);
  if (hook.file === layout.wrapper) return;
  // A plugin that the project also ships is written for other people's projects.
  const isShipped = hook.registrations.some(({ config }) => config.isPlugin);
  const isConventional = layout.isFollowed && !isShipped && hook.module.language === "javascript";
  const silent = [...checkSilentBlocks(hook)];
  yield* silent;
  yield* checkAnswers(hook);
  yield* checkVariableReads(hook);
  yield* checkFindingFields(hook);
  yield* checkRegexBlocks(hook, hook.harnesses);
  if (policies && hook.file.startsWith(`${layout.hooks}/`)) yield* checkListing(hook, policies);
  if (!isConventional) return yield* checkFallback(hook);

  yield* checkPortableFolder(hook);
  yield* checkFallbackShape(hook);
  yield* checkWorkspaceWalks(hook);
  yield* checkVariableSkipping(detectorsIn(hook.module));
  if (layout.parser) yield* checkPayloadParsing(hook, layout);
  if (layout.emitter) yield* checkHalts(hook, layout, silent);
}

function* checkDetectors(file: string, { loader, layout }: Project): Generator<Fault> {
  const module = loader.load(file);
  if (!module) return;
  const detectors = detectorsIn(module, true);
  yield* checkRegexBlocks(codeOf(module), []);
  yield* checkVariableSkipping(detectors);
  yield* checkFixtures(detectors, loader.folder, layout);
  yield* checkProbes(detectors, loader.folder, layout);
}
