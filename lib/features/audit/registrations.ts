/** The handlers of a config, each with its command read and its scripts located. */
import { basename, resolve } from "@std/path/posix";
import { realPath } from "../../base/folders.ts";
import type { EventFacts } from "../../harness/contract.ts";
import type { ConfiguredHandler } from "../../harness/hook_config.ts";
import { dig, listAt, textAt } from "../../harness/payload.ts";
import { type CommandLine, literalWord, readArguments, readCommandLine } from "./command_line.ts";
import type { Config } from "./configs.ts";
import type { Fault } from "./finding.ts";
import type { Folder } from "./folder.ts";
import { type ScriptPath, scriptPathsOf } from "./script_paths.ts";

export interface Script extends ScriptPath {
  /** Where in the audited folder it should be, if it should be there at all. */
  file?: string;
}

export interface AuditedRegistration extends ConfiguredHandler {
  config: Config;
  facts: EventFacts;
  /** Empty for a handler of another type. */
  command: string;
  isExecForm: boolean;
  line: CommandLine;
  scripts: Script[];
}

const COMMAND_LIMIT = 20_000;
const PATH_LIMIT = 1024;
const RUNNER_NAME = /run|launch|wrap|dispatch/;
const SCRIPT_ENDINGS = ["", ".sh", ".py", ".js", ".mjs"];

export function registrationsOf(folder: Folder, config: Config): AuditedRegistration[] {
  return config.handlers.map((handler) => {
    const { fields, event } = handler;
    const command = fields.type === "command" ? String(fields.command) : "";
    const isExecForm = config.contract.hasExecForm && Array.isArray(fields.args);
    const line = isExecForm
      ? readArguments([command, ...listAt(fields, "args").filter((word) => typeof word === "string")])
      : readShellForm(folder, config, command);
    const { cwdKey } = config.contract;
    const named = scriptPathsOf(line, config, cwdKey && textAt(fields, cwdKey)).map((path) => ({
      ...path,
      file: locate(folder, config, path),
    }));
    const scripts = named.flatMap((script) => withScriptBeside(folder, script, named));
    return { ...handler, config, facts: config.contract.events[event]!, command, isExecForm, line, scripts };
  });
}

/** Where a fault in one of a handler's keys is, and on which harness. */
export function at(registration: AuditedRegistration, key: string): Pick<Fault, "file" | "line" | "harnesses"> {
  const { file, contract } = registration.config;
  return { file, line: registration.lineOf(key), harnesses: [contract.name] };
}

/** The value that the command, the handler or the config gives a variable. */
export function variableOf({ line, fields, config }: AuditedRegistration, name: string): string | undefined {
  const { envIn } = config.contract;
  return line.assigned.get(name)?.text ??
    (envIn && textAt(envIn === "handler" ? fields : config.text.value, "env", name));
}

/** The agent does not wait for it, so it can neither hold up nor refuse anything. */
export function isBackground({ fields }: AuditedRegistration): boolean {
  return dig(fields, "async") === true || dig(fields, "asyncRewake") === true;
}

function readShellForm(folder: Folder, config: Config, command: string): CommandLine {
  if (command.length <= COMMAND_LIMIT) return readCommandLine(command.replaceAll("${/}", "/"));
  folder.skip(`a command in ${config.file}`, `longer than ${COMMAND_LIMIT} characters`);
  return readCommandLine("");
}

/** A runner that is given a bare name, with or without its ending, usually looks for that script in its own folder. */
function withScriptBeside(folder: Folder, script: Script, all: Script[]): Script[] {
  const runner = all[0]?.file;
  if (runner === undefined) return [script];
  const beside = (name: string) => {
    const candidates = SCRIPT_ENDINGS.map((ending) => folder.normalise(runner, "..", name + ending));
    return candidates.find((candidate) => folder.kindOf(candidate) === "file");
  };
  if (script.isPassed && script.anchor === "cwd") return [{ ...script, file: script.file ?? beside(script.rest) }];

  const [name] = script.args;
  const file = name && all.length === 1 && RUNNER_NAME.test(basename(runner)) ? beside(name) : undefined;
  if (!name || !file) return [script];
  const word = literalWord(name);
  return [script, { word, file, anchor: "cwd", rest: name, isPassed: true, isProgram: false, args: [] }];
}

function locate(
  folder: Folder,
  { base, isPlugin }: Config,
  { anchor, rest, isPassed }: ScriptPath,
): string | undefined {
  if (anchor === "unknown" || rest.length > PATH_LIMIT) return undefined;
  if (anchor === "root") return folder.locate(realPath(rest));
  const file = folder.normalise(base, rest);
  const isHome = folder.home === resolve(folder.root, base);
  // A user's own hooks run in any project; a collection may be meant for copying into a home; a runner may search.
  const isSearchedFor = isPassed && !rest.startsWith(".");
  const isFromOtherFolder = anchor === "cwd" && (isPlugin || isSearchedFor);
  const isGuess = anchor === "home" ? !isHome : isHome || isFromOtherFolder;
  return isGuess && !folder.kindOf(file) ? undefined : file;
}
