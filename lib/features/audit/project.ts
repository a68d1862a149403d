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
import { type HookScript, loadHook, namedScripts } from "./hooks.ts";
import { checkGuards } from "./registration/guards.ts";
import type { AuditedRegistration } from "./registrations.ts";
import { checkFindingFields } from "./script/findings.ts";
import { checkOutputs } from "./script/ignored_output.ts";
import { checkImports } from "./script/imports.ts";
import { checkProjectFolder } from "./script/project_folder.ts";
import { checkRegexBlocks } from "./script/regex_block.ts";
import { onlyObserves } from "./script/rejections.ts";
import { checkSilentBlocks } from "./script/silent_block.ts";
import { checkFallback } from "./script/timers.ts";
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
  const placed = layout.isFollowed || policies ? hookFiles(folder, layout) : [];

  const observers = new Set<string>();
  for (const file of new Set([...named.keys(), ...placed])) {
    yield* folder.bounded(file, () => {
      const hook = loadHook(loader, file, named.get(file) ?? []);
      if (hook && onlyObserves(hook)) observers.add(file);
      return hook && [...checkHook(hook, { loader, layout, policies })];
    }) ?? [];
  }
  // A plugin's repository may have hooks of its own for those who work on it.
  for (const isPlugin of [false, true]) {
    yield* checkGuards({
      configs: configs.filter((config) => config.isPlugin === isPlugin),
      registrations: registrations.filter(({ config }) => config.isPlugin === isPlugin),
      observers,
      viaPolicies: (contract) => contract === CONVENTION.wrapped ? policies?.entries ?? [] : [],
    });
  }

  yield* checkVariants(folder, layout);
  if (policies) yield* checkEntries(policies, folder);
  if (layout.isFollowed) yield* checkLeftovers(folder, layout, registrations);
  const { detectors } = layout;
  if (detectors) yield* folder.bounded(detectors, () => [...checkDetectors(detectors, { loader, layout })]) ?? [];
}

function* checkHook(hook: HookScript, { loader, layout, policies }: Project): Generator<Fault> {
  yield* checkImports(hook, loader);
  if (hook.file === layout.wrapper) return;
  // A plugin that the project also ships is written for other people's projects.
  const isConventional = layout.isFollowed && !hook.registrations.some(({ config }) => config.isPlugin);
  const silent = [...checkSilentBlocks(hook)];
  yield* silent;
  yield* checkOutputs(hook);
  yield* checkProjectFolder(hook, isConventional);
  yield* checkFindingFields(hook);
  yield* checkRegexBlocks(hook, hook.harnesses);
  if (policies && hook.file.startsWith(`${layout.hooks}/`)) yield* checkListing(hook, policies);
  if (!isConventional) return yield* checkFallback(hook);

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
