/**
 * Most commands are a few harmless programs with literal arguments. Loading the parser would cost them more than all
 * the rest of the hook, so they are read here. A property test holds this to the result of the full analysis.
 */
import { anchored, tidy } from "../base/paths.ts";
import { suggestsCleanup } from "./cleanup_names.ts";
import { type Effects, noEffects } from "./effects.ts";
import { destinationOf, isStream } from "./links.ts";
import { Options } from "./programs/options.ts";
import { READERS } from "./readers.ts";

const MAX_LENGTH = 2000;
/** A separator, a redirection that stores nothing, or a word without expansions. */
const TOKEN =
  / *(?:(&&|\|\|?|;)|(?:2>&1|2?> ?\/dev\/null)(?=[ ;|]|$)|((?:[\w@%+=:,./^-]|\b~|'[^'\0\ufffe\uffff]*'|"(?:\\[\w|.()]|[^"$`\\\0\ufffe\uffff])*")+)(?=[ ;|&]|$))/y;

const HARMLESS =
  " ls pwd echo true grep rg wc which diff stat file du df tree jq cut ps sleep date whoami gh tsc pytest belay ";
const TASK_RUNNERS = " npm pnpm yarn cargo make deno ";
const TASKS = " test run task build check lint clippy install ci ";
const HARMLESS_GIT =
  " status log diff show add commit branch fetch pull push remote tag blame grep ls-files rev-parse ";

/** The effects of an everyday command, or `undefined` for one that needs the full analysis. */
export function everydayEffects(command: string, start: string): Effects | undefined {
  const commands = command.length <= MAX_LENGTH ? split(command) : undefined;
  if (!commands) return undefined;
  const effects = noEffects();
  let cwd = start;
  for (const [index, { words: [program = "", ...args], separator }] of commands.entries()) {
    effects.runs.push({ program, args, cwd, env: {} });
    if (program === "cd" && index === 0 && separator === "&&" && args[0] && !args[0].startsWith("-")) {
      cwd = tidy(args[0], cwd);
      continue;
    }
    const files = filesRead(program, args);
    if (!files) return undefined;
    for (const path of files.filter((file) => file !== "-").map((file) => anchored(cwd, file))) {
      if (isStream(path)) continue;
      const destination = destinationOf(path);
      if (!effects.reads.includes(destination)) effects.reads.push(destination);
    }
  }
  return effects;
}

function split(command: string): { words: string[]; separator?: string }[] | undefined {
  const commands: { words: string[]; separator?: string }[] = [{ words: [] }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < command.length;) {
    const token = TOKEN.exec(command);
    if (!token) return undefined;
    const [, separator, word] = token;
    const last = commands.at(-1)!;
    if (word) last.words.push(/['"]/.test(word) ? word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2") : word);
    if (!separator) continue;
    last.separator = separator;
    commands.push({ words: [] });
  }
  return commands;
}

/** `undefined` if the program may do more than read. */
function filesRead(program: string, args: string[]): string[] | undefined {
  const [first = "", second = ""] = args;
  const valued = READERS.get(program);
  if (valued !== undefined) return new Options(args, { valued }).operands;
  if (program === "sed") {
    const files = args.slice(2);
    return first === "-n" && /^\d+(?:,\d+)?p$/.test(second) && !files.some(isOption) ? files : undefined;
  }
  return isHarmless(program, args) ? [] : undefined;
}

function isHarmless(program: string, args: string[]): boolean {
  const [first = ""] = args;
  switch (program) {
    case "git":
      return isAmong(HARMLESS_GIT, first) && !args.some((arg) => arg.startsWith("--output"));
    case "go":
      return !args.includes("fmt");
    case "find":
      return !args.some((arg) => /^-(?:delete|exec|ok|f)/.test(arg));
    case "sort":
    case "uniq":
      return args.every((arg) => /^-[cdhnru]+$/.test(arg));
    case "python":
    case "python3":
      return first === "-m" && args[1] === "pytest" && !args.some((arg) => /^-\w*c/.test(arg));
    default:
      if (!isAmong(TASK_RUNNERS, program)) return isAmong(HARMLESS, program);
      return isAmong(TASKS, first) && !args.includes("-") && !args.some(suggestsCleanup);
  }
}

function isOption(arg: string): boolean {
  return arg.startsWith("-");
}

function isAmong(names: string, name: string): boolean {
  return !name.includes(" ") && names.includes(` ${name} `);
}
