/** Audits the hooks of one project, home or plugin. */
import { checkFixtures, checkProbes, checkVariableSkipping, detectorsIn } from "./convention/detectors.ts";
import { checkFallbackShape, checkHalts, checkPayloadParsing } from "./convention/discipline.ts";
import { checkLeftovers, checkVariants } from "./convention/files.ts";
import { hookFiles, type Layout, layoutOf, WRAPPED_HARNESS } from "./convention/layout.ts";
import { checkEntries, checkListing, type Policies, readPolicies } from "./convention/policies.ts";
import { checkWorkspaceWalks } from "./convention/workspaces.ts";
import type { Fault } from "./finding.ts";
import { type Hook, loadHook, namedScripts } from "./hooks.ts";
import { checkGuards } from "./registration/guards.ts";
import type { Registration } from "./registrations.ts";
import { checkFindingFields } from "./script/findings.ts";
import { checkOutputs } from "./script/ignored_output.ts";
import { checkImports } from "./script/imports.ts";
import { ENVELOPE } from "./script/outputs.ts";
import { checkProjectFolder } from "./script/project_folder.ts";
import { checkRegexBlocks } from "./script/regex_block.ts";
import { onlyObserves } from "./script/rejections.ts";
import { checkSilentBlocks } from "./script/silent_block.ts";
import { checkFallback, fallbacksOf } from "./script/timers.ts";
import type { Loader } from "./syntax/loader.ts";
import { codeOf } from "./syntax/reach.ts";

interface Project {
  loader: Loader;
  layout: Layout;
  policies?: Policies;
  registrations: Registration[];
  hooks: Map<string, Hook>;
}

export function* checkProject(loader: Loader, base: string, registrations: Registration[]): Generator<Fault> {
  const { folder } = loader;
  const layout = layoutOf(folder, base, registrations);
  const policies = readPolicies(folder, layout);
  const project = { loader, layout, policies, registrations, hooks: loadHooks(loader, layout, registrations) };

  for (const hook of project.hooks.values()) {
    yield* folder.bounded(hook.file, () => [...checkHook(hook, project)]) ?? [];
  }
  yield* checkGuardsOf(project);
  yield* checkVariants(folder, layout);
  if (policies) yield* checkEntries(policies, folder);
  if (layout.isFollowed) yield* checkLeftovers(folder, layout, registrations);
  const { detectors } = layout;
  if (detectors) yield* folder.bounded(detectors, () => [...checkDetectors(detectors, project)]) ?? [];
}

function loadHooks(loader: Loader, layout: Layout, registrations: Registration[]): Map<string, Hook> {
  const named = namedScripts(registrations, loader);
  const placed = layout.isFollowed || layout.policies ? hookFiles(loader.folder, layout) : [];
  const hooks = new Map<string, Hook>();
  for (const file of new Set([...named.keys(), ...placed])) {
    const hook = loader.folder.bounded(file, () => loadHook(loader, file, named.get(file) ?? []));
    if (hook) hooks.set(file, hook);
  }
  return hooks;
}

function* checkHook(hook: Hook, { loader, layout, policies, hooks }: Project): Generator<Fault> {
  /** The scripts that run this one, in a command such as `node runner.js hook.js`. */
  const runners = ({ scripts }: Registration) =>
    scripts.slice(0, scripts.findIndex(({ file }) => file === hook.file)).flatMap(({ file }) => hooks.get(file!) ?? []);

  yield* checkImports(hook, loader);
  if (hook.file === layout.wrapper) return;
  const silent = [...checkSilentBlocks(hook)];
  yield* silent;
  yield* checkOutputs(hook, (each) => runners(each).some(({ module }) => module.text.includes(ENVELOPE)));
  yield* checkProjectFolder(hook, layout.isFollowed);
  yield* checkFindingFields(hook);
  yield* checkRegexBlocks(hook, hook.harnesses);
  if (policies && hook.file.startsWith(`${layout.hooks}/`)) yield* checkListing(hook, policies);
  if (!layout.isFollowed) {
    return yield* checkFallback(hook, (each) => runners(each).some((runner) => fallbacksOf(runner).length > 0));
  }

  yield* checkFallbackShape(hook);
  yield* checkWorkspaceWalks(hook);
  yield* checkVariableSkipping(detectorsIn(hook.module));
  if (layout.parser) yield* checkPayloadParsing(hook, layout);
  if (layout.emitter) yield* checkHalts(hook, layout, silent);
}

function* checkDetectors(file: string, { loader, layout }: Project): Generator<Fault> {
  const module = loader.load(file);
  if (!module) return;
  const detectors = detectorsIn(module);
  yield* checkRegexBlocks(codeOf(module), []);
  yield* checkVariableSkipping(detectors);
  yield* checkFixtures(detectors, loader.folder, layout);
  yield* checkProbes(detectors, loader.folder, layout);
}

function checkGuardsOf({ registrations, hooks, policies }: Project): Generator<Fault> {
  const entries = policies?.entries ?? [];
  return checkGuards(registrations, {
    onlyObserves: ({ scripts }) => {
      const hook = hooks.get(scripts.at(-1)?.file ?? "");
      return hook !== undefined && onlyObserves(hook);
    },
    viaPolicies: (contract) => contract === WRAPPED_HARNESS ? entries : [],
  });
}
