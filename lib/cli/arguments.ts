import { parseArgs } from "@std/cli/parse-args";
import { UsageError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import type { Command, CommandTable, Flag } from "./command.ts";

export const COMMON_FLAGS: Record<string, Flag> = {
  session: { value: "id", help: "The agent session to act on (default: the one whose shell this is)" },
  json: { help: "Print JSON" },
  help: { help: "Show this help" },
};

export interface Call {
  /** Such as "goal start". */
  name: string;
  command?: Command;
  args: string[];
  rest: string[];
  flags: Record<string, unknown>;
}

/** Flags may stand anywhere. Throws a `UsageError` for whatever the command does not take. */
export async function parseCall(argv: string[], commands: CommandTable): Promise<Call> {
  const general = { ...COMMON_FLAGS, version: { help: "Print the version" } };
  const { words: [first, second, third] } = split(argv, general, () => {});
  if (first === "help") return parseCall([second, third, "--help"].filter((word) => word !== undefined), commands);
  if (first === undefined) return { name: "", args: [], ...split(argv, general, refuseFlag("")) };
  const load = Object.hasOwn(commands, first) ? commands[first] : undefined;
  if (!load) throw new UsageError(`There is no command ${quoted(first)}. See \`belay --help\`.`);

  const parent = (await load()).command;
  const sub = second && Object.hasOwn(parent.subcommands ?? {}, second) ? parent.subcommands?.[second] : undefined;
  const command = sub ?? parent;
  const name = sub ? `${first} ${second}` : first;
  const { words, rest, flags } = split(argv, { ...command.flags, ...COMMON_FLAGS }, refuseFlag(name));
  const args = [...words.slice(sub ? 2 : 1), ...(command.takesRest ? [] : rest)];
  if (!flags.help) checkCount(name, command, args);
  return { name, command, args, rest: command.takesRest ? rest : [], flags };
}

function refuseFlag(name: string): (flag: string) => never {
  return (flag) => {
    throw new UsageError(`Unknown flag ${quoted(flag)}. See \`belay ${name && `${name} `}--help\`.`);
  };
}

function split(
  argv: string[],
  known: Record<string, Flag>,
  onUnknown: (flag: string) => void,
): { words: string[]; rest: string[]; flags: Record<string, unknown> } {
  const names = (takesValue: boolean) =>
    Object.keys(known).filter((name) => Boolean(known[name]?.value) === takesValue);
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const spelled = spellOut(argv.slice(0, end), known, onUnknown);
  const { _: words, ...flags } = parseArgs(spelled, { boolean: names(false), string: ["_", ...names(true)] });
  return { words: words.map(String), rest: argv.slice(end + 1), flags };
}

/**
 * Writes each known flag as `--name=value`, and drops the unknown ones. `parseArgs` would let `--session=` take the
 * next word, and a bare switch a following "true" or "false", which may be the user's text.
 */
function spellOut(args: string[], known: Record<string, Flag>, onUnknown: (flag: string) => void): string[] {
  const pending = [...args];
  const takeWord = () => looksLikeFlag(pending[0] ?? "") ? undefined : pending.shift();
  const spelled: string[] = [];
  while (pending.length) {
    const arg = pending.shift()!;
    if (!looksLikeFlag(arg)) {
      spelled.push(arg);
      continue;
    }
    const [, name = "", attached] = /^--([^=]+)(?:=(.*))?$/s.exec(arg === "-h" ? "--help" : arg) ?? [];
    if (!Object.hasOwn(known, name)) {
      onUnknown(arg);
      continue;
    }
    const value = attached ?? (known[name]?.value ? takeWord() : "true");
    if (!value) throw new UsageError(`--${name} needs a value.`);
    spelled.push(`--${name}=${value}`);
  }
  return spelled;
}

function looksLikeFlag(arg: string): boolean {
  return /^-./s.test(arg);
}

function checkCount(name: string, command: Command, args: string[]): void {
  const [min, max] = command.args ?? [0, 0];
  if (args.length >= min && args.length <= max) return;
  let problem = "An argument is missing";
  if (args.length > max) {
    const extra = quoted(args[max] ?? "");
    const takesOnlySubcommands = command.subcommands && max === 0;
    problem = takesOnlySubcommands ? `There is no subcommand ${extra}` : `Unexpected argument ${extra}`;
  }
  const usage = command.usage ?? Object.keys(command.subcommands ?? {}).join("|");
  throw new UsageError(`${problem}. Usage: belay ${name} ${usage}`.trimEnd());
}
