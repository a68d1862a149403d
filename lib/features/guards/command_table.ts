/**
 * Tables of commands that a rule objects to. A command is written much as it is typed, after the program's name:
 *
 * - `volume rm|remove`: these words come first. Options and their values may stand between them. `*` is any text.
 * - `... delete`: any words may come before this one.
 * - `-v|--volumes`, `--visibility=public`: this option is given, anywhere.
 * - `STEP=#`, `--step=#`, `-#`: `#` is a count of five or more.
 * - `!--keep-data`, `!pod`: this option or word is not given.
 */
import type { Run } from "../../shell/effects.ts";
import type { Argument } from "../../shell/options.ts";

export interface CommandRow {
  programs: string;
  commands: string[];
  /** Options with which these programs change nothing, beside the usual ones such as `--dry-run`. */
  unless?: string;
  /** The command needs no target, as with `terraform destroy`, so an unknown argument does not hide what it hits. */
  isWhole?: boolean;
}

const CHANGES_NOTHING =
  "--help|-help|--dry-run|--dryrun|--dry|--pretend|--what-if|--preview|--preview-only|--generate-cli-skeleton";
/** Options that say how to connect or what to print. Their value is never the target. */
const SETTING = /^--?(?:profile|region|token|auth|password|user(?:name)?|host|port|context|kubeconfig|output|[hUp])$/;

const MANY = String.raw`(?:[5-9]|[1-9]\d+)`;

/** The first row that lists this run. */
export function rowFor<Row extends CommandRow>(run: Run, table: Row[]): Row | undefined {
  const { program, args } = run;
  if (args[0] === "help" || args.at(-1) === "help" || args.at(-1) === "-h") return undefined;
  if (hasOption(args, CHANGES_NOTHING)) return undefined;
  return table.find((row) => {
    if (!row.programs.split(" ").includes(program)) return false;
    if (row.unless && hasOption(args, row.unless)) return false;
    return row.commands.some((command) => isCommand(args, command, row));
  });
}

function isCommand(args: Argument[], command: string, { isWhole }: CommandRow): boolean {
  const parts = command.split(" ").filter(Boolean);
  const isGiven = (part: string) => part.startsWith("-") ? hasOption(args, part) : args.some((arg) => fits(part, arg));
  const barred = parts.filter((part) => part.startsWith("!")).map((part) => part.slice(1));
  const options = parts.filter((part) => part.startsWith("-"));
  const end = endOfWords(args, parts.filter((part) => !/^[-!]/.test(part)));
  if (end === undefined || !options.every(isGiven) || barred.some(isGiven)) return false;
  return isWhole || !args.some((arg, at) => at >= end && arg === undefined && !SETTING.test(args[at - 1] ?? ""));
}

/**
 * The position after the last of the words. What follows an option may be its value, and so may be passed over. Both
 * readings are followed, as a value can fit a word too.
 */
function endOfWords(args: Argument[], words: string[]): number | undefined {
  let ends = [0];
  for (const [index, word] of words.entries()) {
    if (word === "...") continue;
    const places = new Set(ends);
    for (const at of places) {
      const mayPass = words[index - 1] === "..." || args[at]?.startsWith("-") || /^-[^=]+$/.test(args[at - 1] ?? "");
      if (at < args.length && mayPass) places.add(at + 1);
    }
    ends = [...places].filter((at) => fits(word, args[at])).map((at) => at + 1).sort((a, b) => a - b);
  }
  return ends[0];
}

/** Whether one of the options is given: alone, in a cluster such as `-fv`, or with its value in any spelling. */
export function hasOption(args: Argument[], choices: string): boolean {
  return choices.split("|").some((choice) => {
    if (choice === "-#") return args.some((arg = "") => arg.startsWith("-") && fits("#", arg.slice(1)));
    const [name = "", value] = choice.split("=");
    const isLetter = name.length === 2;
    return args.some((arg = "", at) => {
      const attached = arg.startsWith(`${name}=`) ? arg.slice(name.length + 1) : undefined;
      if (value !== undefined) {
        const joined = isLetter && arg.startsWith(name) ? arg.slice(2) : undefined;
        return fits(value, arg === name ? args[at + 1] : attached ?? joined);
      }
      if (attached !== undefined) return !/^(?:false|none)$/.test(attached);
      return arg === name || (isLetter && /^-[a-zA-Z]{2,4}$/.test(arg) && arg.includes(name[1]!));
    });
  });
}

/** Case does not count, as several of these programs ignore it. */
function fits(pattern: string, word: Argument): boolean {
  if (word === undefined || word.startsWith("-")) return false;
  const source = pattern.replace(/[.+?^$()[\]{}\\]/g, "\\$&").replaceAll("*", ".*").replaceAll("#", MANY);
  return new RegExp(`^(?:${source})$`, "is").test(word);
}
