import { quoted } from "../../../base/text.ts";
import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import { GENERATED } from "../registration/paths.ts";
import { specifierOf } from "../syntax/imports.ts";
import type { Loader } from "../syntax/loader.ts";
import { ancestorsOf, moduleOf } from "../syntax/module.ts";

const UNCONDITIONAL = /^(?:Program|VariableDeclarat|ExpressionStatement|MemberExpression|AwaitExpression)/;

/** Modules that a script always loads as it starts, and that are not there. */
export function* checkImports(hook: HookScript, loader: Loader): Generator<Fault> {
  if (hook.module.language !== "javascript") return;
  for (const node of hook.module.nodes) {
    const specifier = specifierOf(node);
    if (!specifier?.startsWith(".") || loader.resolve(moduleOf(node).file, specifier) !== undefined) continue;
    if (!ancestorsOf(node).every(({ type }) => UNCONDITIONAL.test(type))) continue;
    yield {
      ...inCode(hook, node),
      rule: "missing-script",
      severity: GENERATED.test(specifier) ? "warning" : "error",
      spansFiles: true,
      message: `The module ${quoted(specifier)} does not exist, so the hook crashes as it starts.`,
      fix: "Add or build the module, or correct the path.",
    };
  }
}
