import { resolve } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { BelayError } from "../../base/errors.ts";
import { isInside } from "../../base/folders.ts";
import { quoted } from "../../base/text.ts";
import { commandLine } from "../../model/pins.ts";
import type { CommandResult } from "../receipts.ts";
import { type NamedCommand, runCheck } from "../run_command.ts";
import { scriptsOf } from "../scripts.ts";
import { storedCommand } from "../stored_command.ts";
import type { MixtureCopy } from "./copy.ts";
import { dropsPythonStartup, withPythonStartup } from "./python.ts";

/** These would put the mixture's code, or the path of its copy, into the user's environment. */
const INSTALLS_PYTHON = /\b(?:(?:pip[\d.]*|poetry|pdm|flit) install|uv sync|(?:setup\.py|maturin) develop)\b/;
/** These would write through the links to shared packages. */
const INSTALLS_PACKAGES = /\b(?:npm|pnpm|yarn|bun|composer|bundle) (?:install|i|update|rebuild)\b/;

/** The result reads as if the check had run in the real tree. Throws a `BelayError` if there is none to trust. */
export async function runInCopy(
  check: NamedCommand,
  copy: MixtureCopy,
  env: Env,
  deadline: number,
): Promise<CommandResult> {
  const { relocation, variables } = copy;
  const name = quoted(check.name);
  const cwd = check.cwd && relocation.text(check.cwd);
  const folder = resolve(relocation.copy, cwd ?? ".");
  if (!isInside(relocation.copy, folder)) throw new BelayError(`The check ${name} runs outside the tree.`);
  const scripts = [check.command, ...Object.values(scriptsOf(check.command, folder))].join("\n");
  if (INSTALLS_PYTHON.test(scripts) || (copy.sharesPackages && INSTALLS_PACKAGES.test(scripts))) {
    throw new BelayError(`The check ${name} installs packages, which from a scratch copy would change your own.`);
  }

  const late = `The check ${name} ran out of the time that workflow.compare_timeout_seconds allows.`;
  const timeoutMs = deadline - Date.now();
  if (timeoutMs <= 0) throw new BelayError(late);
  const command = withPythonStartup(relocation.text(check.command), relocation);
  const result = await runCheck({ ...check, command, cwd }, { root: relocation.copy, env, variables, timeoutMs });
  if (result.ended) {
    throw new BelayError(result.ended === "timeout" ? late : `The check ${name} did not end by itself.`);
  }

  const inRealTree = (text: string) => text.replaceAll(relocation.copy, () => relocation.root);
  for (const failure of result.tests?.failed ?? []) failure.message = inRealTree(failure.message);
  return { ...result, command: storedCommand(commandLine(check)), tail: inRealTree(result.tail) };
}

/** Throws if these checks, which all passed, may have done so on the real tree's code. */
export function checkPassesAreOwn(checks: NamedCommand[], { relocation, swappedSource }: MixtureCopy): void {
  if (!swappedSource.some((path) => path.endsWith(".py"))) return;
  for (const { name, command, cwd = "." } of checks) {
    const scripts = Object.values(scriptsOf(command, resolve(relocation.root, cwd)));
    if (!scripts.some(dropsPythonStartup)) continue;
    throw new BelayError(`The check ${quoted(name)} passed, but sets PYTHONPATH and may have imported the real tree.`);
  }
}
