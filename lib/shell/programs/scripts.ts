/** Shells and other interpreters, and the scripts that they are given. */
import { basename } from "@std/path/posix";
import { soundsDestructive, suggestsCleanup } from "./cleanup_names.ts";
import { replacesUnnamedFiles } from "./discarders.ts";
import type { ExitOutcome } from "../interpreter/frame.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { powershellAsPosix } from "../powershell/translate.ts";
import { Options, type Syntax } from "../options.ts";
import type { Model, Process } from "./process.ts";
import { lookThrough } from "./unknown_wrappers.ts";

/** Calls that delete, move or overwrite files, or that hand a command to a shell. */
const DESTROYS =
  /\b(?:rm(?:tree|dir|_rf?|_f)?|remove(?:dirs|_tree|_entry)?|unlink|rename|move|truncate|system|popen|subprocess|exec|spawn|child_process|writeFile|writeTextFile|write_text|write_bytes|file_put_contents)(?:Sync)?\b|\b(?:os\.replace|File\.(?:delete|write))\b|\bopen\s*\(.{0,300}["'](?:wb?\+?["']|>)/;
const TASK_RUNNERS = /^(?:g?make|just|task|rake|npm|pnpm|yarn|bun|deno|cargo|gradlew?|mvnw?)$/;

interface Language extends Syntax {
  /** The options whose values are source text. */
  inline: string;
  /** The options that name something else to run. */
  other?: string;
}

const PERL = { inline: "e E", valued: "e E I", attached: "i M m F x C d D V" };
const RUBY = { inline: "e", valued: "e I r C E", attached: "i F x W K", other: "version" };
const NODE = {
  inline: "e p eval print",
  valued: "e p r eval print require import loader input-type",
  other: "test v version",
};
const PYTHON = { inline: "c", valued: "c m W X", other: "m V version" };

export const INTERPRETERS: Record<string, Model> = {
  ...Object.fromEntries(["sh", "bash", "zsh", "dash", "ksh", "mksh", "ash", "fish"].map((name) => [name, shell])),
  pwsh,
  python,
  node,
  nodejs: node,
  bun: node,
  tsx: node,
  perl: interpreter(PERL),
  ruby: interpreter(RUBY),
  php: interpreter({ inline: "r", valued: "r d c f", other: "f v" }),
  lua: interpreter({ inline: "e", valued: "e l" }),
  Rscript: interpreter({ inline: "e", valued: "e" }),
  deno(process) {
    const [verb, source = ""] = process.options().operands;
    if (verb === "eval") interpret(process, source);
    else if (verb === "run" && source === "-") interpret(process, process.input);
    else if (verb === "fmt") formatSource(process);
    else runOther(process);
  },
  cargo: formatsOrRuns,
  go: formatsOrRuns,
};

function formatsOrRuns(process: Process): ExitOutcome | void {
  return process.args.find((arg) => !/^[+-]/.test(arg)) === "fmt" ? formatSource(process) : runOther(process);
}

/** The `fmt` of a toolchain, which takes the whole folder unless it is given files. */
function formatSource(process: Process): void {
  if (process.args.some((arg) => /^(?:--check|--help|-h|-n|--version)$/.test(arg))) return;
  const { operands } = process.options({ valued: "c p config package manifest-path ext line-width indent-width" });
  const paths = operands.slice(operands.indexOf("fmt") + 1).map((path) => path.replace(/\/\.\.\.$/, ""));
  for (const path of paths.length ? paths : ["."]) process.writeOutput(path);
}

/** A program without a model: perhaps a script that this very command wrote, else judged by its name alone. */
export function runOther(process: Process): ExitOutcome | void {
  const { name, args } = process;
  const text = name.includes("/") ? process.disk.content(process.absolute(name)) : UNKNOWN;
  if (text !== UNKNOWN) {
    const isShell = !text.startsWith("#!") || /^#!.*\b(?:ba|z|da|k)?sh\b/.test(text);
    return isShell ? process.spawnShell(text, [name, ...args]) : interpret(process, text);
  }
  const program = basename(name);
  const tasks = TASK_RUNNERS.test(program) ? args.filter((arg) => !arg.startsWith("-")).slice(0, 2) : [];
  if (soundsDestructive(program) || tasks.some(suggestsCleanup)) process.mayDestroy();
  if (replacesUnnamedFiles(program, args)) process.mayDestroy();
  return lookThrough(process);
}

function shell(process: Process): ExitOutcome | void {
  // An option can be turned off with a plus, which matters as little here as turning it on.
  const firstOperand = process.args.findIndex((arg) => /\s/.test(arg));
  const args = process.args.map((arg, at) =>
    firstOperand < 0 || at < firstOperand ? arg.replace(/^\+(?=[a-zA-Z]+$)/, "-") : arg
  );
  const options = new Options(args, { valued: "o O rcfile init-file", ordered: true });
  if (options.has("n version help")) return;
  const [first, ...rest] = options.operands;
  if (options.has("c")) return process.spawnShell(first ?? "", rest);
  if (first !== undefined && first !== "-" && !options.has("s")) {
    return process.spawnShell(process.read(first), options.operands);
  }
  const frame = { ...process.frame, input: { text: UNKNOWN } };
  return process.spawnShell(process.input, [process.name, ...first === "-" ? rest : options.operands], frame);
}

/** All that follows `-Command` is the script, and `-` stands for standard input. */
function pwsh(process: Process): ExitOutcome | void {
  const option = process.args.findIndex((arg) => /^--?c(?:ommand)?$/i.test(arg));
  if (option < 0) return runOther(process);
  const given = process.args.slice(option + 1).join(" ");
  const source = given === "-" ? process.input : given;
  process.frame.analysis.budget.spendOnText(source.length);
  return process.spawnShell(powershellAsPosix(source));
}

/** What follows `-m module` is the module's own. */
function python(process: Process): void {
  const module = process.args.indexOf("-m");
  runLanguage(process, PYTHON, module < 0 ? process.args : process.args.slice(0, module + 2));
}

/** `-pe` is one option here, not a cluster. */
function node(process: Process): void {
  runLanguage(process, NODE, process.args.map((arg) => arg === "-pe" ? "-e" : arg));
}

function interpreter(language: Language): Model {
  return (process) => runLanguage(process, language, process.args);
}

function runLanguage(process: Process, language: Language, args: string[]): void {
  const options = new Options(args, { ...language, ordered: true });
  const operands = [...options.operands];
  // A script or module may be a tool of its own, as in `php artisan` and `python -m alembic`.
  process.mayWrap = !options.has(language.inline);
  if (options.has(language.inline)) interpret(process, options.values(language.inline).join("\n"));
  else if (!options.has(language.other ?? "")) {
    const file = operands.shift() ?? "-";
    const source = file === "-" ? process.input : process.disk.content(process.absolute(file));
    if (source !== UNKNOWN) interpret(process, source);
    else if (suggestsCleanup(basename(file))) process.mayDestroy();
  }
  const editsInPlace = language.attached?.startsWith("i") && options.has("i");
  if (editsInPlace) operands.forEach((path) => process.edit(path));
}

function interpret(process: Process, source: string): void {
  process.frame.analysis.budget.spendOnText(source.length);
  process.interpret(source);
  if (!isKnown(source) || DESTROYS.test(source)) process.mayDestroy();
}
