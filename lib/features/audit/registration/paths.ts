/** Script paths that do not lead to their script, or not always. */
import { quoted } from "../../../base/text.ts";
import { HARNESS_TITLES } from "../../../harness/names.ts";
import type { Fault } from "../finding.ts";
import { existsOnMachine, type Folder } from "../folder.ts";
import { at, type AuditedRegistration, type Script } from "../registrations.ts";
import { baseFolder } from "./commands.ts";

type Diagnosis = Pick<Fault, "rule" | "severity" | "message" | "fix">;

/** Files that a build or an install makes, which a fresh checkout lacks. */
export const GENERATED = /(?:^|\/)(?:dist|build|out|target|node_modules|\.?venv)\//;
const TESTS_FOR_FILE = /(?:\[|\btest) +(?:! +)?-[efxrs] |\bcommand -v /;

export function* checkPaths(registration: AuditedRegistration, folder: Folder): Generator<Fault> {
  for (const script of registration.scripts) {
    const unexpanded = literalVariable(script, registration);
    const diagnoses = unexpanded ? [unexpanded] : [
      diagnoseAbsent(script, registration, folder),
      diagnoseMode(script, registration, folder),
      diagnoseRelative(script, registration),
      diagnoseQuoting(script, registration),
    ];
    for (const diagnosis of diagnoses) if (diagnosis) yield { ...at(registration, "command"), ...diagnosis };
  }
}

function literalVariable({ word }: Script, { isExecForm, config }: AuditedRegistration): Diagnosis | undefined {
  const [head] = word.pieces;
  if (head?.kind !== "text" || !(isExecForm ? /^[$~]/ : /^\$/).test(head.text)) return undefined;
  const where = isExecForm ? 'in a handler with "args"' : "in single quotes";
  return {
    rule: "missing-script",
    severity: "error",
    message: `Nothing expands the start of this path ${where}, so the script is not found.`,
    fix: isExecForm
      ? `Start it with \${${config.contract.projectVariables[0]}}, braces included, or write it in full.`
      : "Use double quotes.",
  };
}

function diagnoseAbsent(
  script: Script,
  { command, config }: AuditedRegistration,
  folder: Folder,
): Diagnosis | undefined {
  const { file, anchor, rest, next } = script;
  const exists = (ending: string) =>
    file === undefined ? anchor !== "root" || existsOnMachine(rest + ending) : folder.kindOf(file + ending);
  if (exists("") || exists(".js") || TESTS_FOR_FILE.test(command)) return undefined;
  if (next && exists(` ${next}`)) {
    const message = "The shell splits this path at its space, so the script is not found.";
    return { rule: "unquoted-path", severity: "error", message, fix: "Put the path in double quotes." };
  }
  const fixForSource = file === undefined
    ? `Keep the script with the config, and start its path with "${baseFolder(config)}".`
    : "Add the script, correct the path, or remove the handler.";
  const isGenerated = GENERATED.test(rest);
  const where = file === undefined ? " on this machine" : "";
  return {
    rule: "missing-script",
    severity: file === undefined || isGenerated ? "warning" : "error",
    message: `${quoted(file ?? rest)} does not exist${where}, so the hook fails each time it fires.`,
    fix: isGenerated ? "Build or install it before the hooks run." : fixForSource,
  };
}

function diagnoseMode(
  { file, isProgram }: Script,
  { command }: AuditedRegistration,
  folder: Folder,
): Diagnosis | undefined {
  if (!isProgram || file === undefined || !folder.lacksExecuteBit(file) || /\bchmod /.test(command)) return undefined;
  return {
    rule: "not-executable",
    severity: "error",
    message: "This script is run directly and lacks its execute bit, so the hook fails each time it fires.",
    fix: "Run chmod +x on it and commit the new mode, or name its interpreter in the command.",
  };
}

function diagnoseRelative({ anchor, isPassed, file }: Script, { config }: AuditedRegistration): Diagnosis | undefined {
  if (anchor !== "cwd" || isPassed) return undefined;
  const title = HARNESS_TITLES[config.contract.name];
  const shared = { rule: "relative-path", fix: `Start the path with "${baseFolder(config)}/".` } as const;
  if (config.isPlugin) {
    const message =
      `${title} runs a plugin's hooks in the user's project, where a relative path misses the plugin's files.`;
    return { ...shared, severity: file === undefined ? "warning" : "error", message };
  }
  const { cwdDrift } = config.contract;
  if (!cwdDrift) return undefined;
  return { ...shared, severity: "warning", message: `${title} ${cwdDrift}; a relative script path then fails.` };
}

function diagnoseQuoting(
  { word, anchor }: Script,
  { config: { contract } }: AuditedRegistration,
): Diagnosis | undefined {
  const [head] = word.pieces;
  if (anchor !== "base" || !head || head.kind === "text") return undefined;
  const shared = { rule: "unquoted-path", severity: "warning" } as const;
  if (contract.quotesBareVariables && head.kind === "variable" && !head.braced) {
    if (!head.quoted) return undefined;
    const message = `${HARNESS_TITLES[contract.name]} quotes a bare $${head.name} itself, ` +
      "so inside double quotes a folder with a space gains literal quotes and the script is not found.";
    return { ...shared, message, fix: `Write "\${${head.name}}", with braces.` };
  }
  if (head.quoted) return undefined;
  const message = "This path is not quoted, so the hook fails in a folder whose name has a space.";
  return { ...shared, message, fix: "Put the path in double quotes." };
}
