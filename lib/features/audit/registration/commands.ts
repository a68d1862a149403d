/** Faults in a handler's command line other than its script paths. */
import { basename } from "@std/path/posix";
import { type Contract, CONTRACTS } from "../../../harness/contract.ts";
import { HARNESS_NAMES, HARNESS_TITLES } from "../../../harness/names.ts";
import type { WordPiece } from "../command_line.ts";
import type { Config } from "../configs.ts";
import type { Fault } from "../finding.ts";
import { at, type AuditedRegistration, variableOf } from "../registrations.ts";

/** Names that people expect a harness to set, for a folder or for a part of the payload. */
const EXPECTED = new RegExp(
  `^(?:${
    HARNESS_NAMES.join("|").toUpperCase()
  })_(?:PROJECT|WORKSPACE|PLUGIN|EXTENSION|SESSION|THREAD|TOOL|FILE|USER_PROMPT|CWD)|` +
    "^TOOL_(?:INPUT|OUTPUT|NAME|RESULT)",
);
const FOLDER = /(?:DIR|ROOT|CWD|Path)$/;
const PACKAGE_RUNNER = /^(?:npx|pnpx|bunx|uvx|(?:pnpm|yarn) dlx|npm (?:exec|x)|pipx run)(?= |$)/;

export function* checkVariables(registration: AuditedRegistration): Generator<Fault> {
  const { config, command, line, scripts } = registration;
  const title = HARNESS_TITLES[config.contract.name];
  const provided = variablesSetFor(config);
  const isUnset = (name: string) =>
    isHarnessVariable(name) && !provided.includes(name) && variableOf(registration, name) === undefined;
  const isTested = (name: string) => new RegExp(`-[nz] +"?\\$\\{?${name}\\b`).test(command);

  for (const word of line.commands.flat()) {
    for (const name of neededVariables(word.pieces, provided).filter(isUnset)) {
      const isFolder = namesFolder(name);
      if (isFolder && isTested(name)) continue;
      const inScript = scripts.some((script) => script.word === word);
      const scope = !config.isPlugin && config.contract.plugin.rootVariables.includes(name) ? " outside a plugin" : "";
      const consequence = inScript ? " and the script is not found" : "";
      yield {
        ...at(registration, "command"),
        rule: "unset-variable",
        severity: inScript || isFolder ? "error" : "warning",
        message: `${title} does not set $${name}${scope}, so it is empty${consequence}.`,
        fix: isFolder ? `Use "${baseFolder(config)}" instead.` : "Read the value from the JSON payload on stdin.",
      };
    }
  }
}

export function* checkPackageRunner(registration: AuditedRegistration): Generator<Fault> {
  // A command that first looks for the installed program keeps the runner as a fallback.
  if (!registration.facts.hot || /\bcommand -v /.test(registration.command)) return;
  for (const [program, verb] of registration.line.commands) {
    const runner = PACKAGE_RUNNER.exec(`${basename(program?.text ?? "")} ${verb?.text}`)?.[0];
    if (!runner) continue;
    yield {
      ...at(registration, "command"),
      rule: "npx-hot-path",
      severity: "warning",
      message: `${runner} looks its package up, perhaps over the network, on every tool call or prompt.`,
      fix: "Install the package, and name its executable directly.",
    };
  }
}

/** How a command of this config names its project or plugin, between double quotes. */
export function baseFolder({ contract, isPlugin }: Config): string {
  return isPlugin ? `\${${contract.plugin.rootVariables[0]}}` : contract.projectFolder;
}

/** Whether some harness sets a variable of this name, or people expect one to. */
export function isHarnessVariable(name: string): boolean {
  const isSetBy = (contract: Contract) => variablesSetFor({ contract, isPlugin: true }).includes(name);
  return EXPECTED.test(name) || Object.values(CONTRACTS).some(isSetBy);
}

export function namesFolder(variable: string): boolean {
  return FOLDER.test(variable);
}

export function variablesSetFor({ contract, isPlugin }: Pick<Config, "contract" | "isPlugin">): string[] {
  const { plugin, projectVariables, variables } = contract;
  return [...projectVariables, ...variables, ...(isPlugin ? [...plugin.rootVariables, ...plugin.variables] : [])];
}

/** The variables whose absence leaves a hole: not those with a default, but those in a default that is needed. */
function neededVariables(pieces: WordPiece[], provided: string[]): string[] {
  return pieces.flatMap((piece) => {
    if (piece.kind !== "variable" || provided.includes(piece.name)) return [];
    return piece.fallback ? neededVariables(piece.fallback, provided) : [piece.name];
  });
}
