import type { Env } from "../base/env.ts";
import type { Session } from "../session/session.ts";

export interface Flag {
  help: string;
  /** The name of its value in `--help`. A flag without one is a switch. */
  value?: string;
}

/**
 * The most that a command can do under any flag, from which the harnesses' permission rules are made.
 * - `reads` changes nothing, and `records` only Belay's own records.
 * - `runs` can run the checks, or a command that the agent offers as proof.
 * - `asks` is in no rule: it changes the user's files or settings, or runs a command for its own sake.
 */
export type Access = "reads" | "records" | "runs" | "asks";

/** Commands by name, each loaded when it is called. */
export type CommandTable = Record<string, () => Promise<{ command: Command }>>;

export interface CommandContext {
  commands: CommandTable;
  /** The words that are no flags. */
  args: string[];
  /** The words after `--`, untouched. */
  rest: string[];
  flag(name: string): boolean;
  option(name: string): string | undefined;
  cwd: string;
  env: Env;
  /** How this shell calls Belay; every suggested command starts with it. */
  belay: string;
  /** A suggested command, such as `hint("next")`, with `--session` where this call needed it. */
  hint(words: string): string;
  /** The session that the flag or the environment names. Throws rather than guess. */
  session(): Session;
  /** The same, or `undefined` in a plain terminal. */
  namedSession(): Session | undefined;
  /** For commands that only read: in a plain terminal, the newest session here, and the output says so. */
  sessionToRead(): Session | undefined;
  /** Shows text at once: on stdout, or on stderr under `--json`. */
  stream(text: string): void;
  /** Asks a person a yes-or-no question. `undefined` where there is no terminal to ask in. */
  confirm(question: string): boolean | undefined;
  /** Colours text if the terminal and `NO_COLOR` allow it. */
  paint(colour: "green" | "yellow" | "red" | "dim" | "bold", text: string): string;
}

export interface Result {
  /** `false` exits with 1: refused or failed. */
  ok?: boolean;
  text: string;
  json: object;
  /** A program reads the text, so no note is put in front of it. */
  bare?: boolean;
}

/** Arguments in, text or JSON out. It throws a `UsageError` for a wrong call and a `BelayError` for a failure. */
export interface Command {
  summary: string;
  /** Every command with a `run` states it. */
  access?: Access;
  /** Where it does less when called with no argument and no flag. */
  bareAccess?: Access;
  /** What follows the command's name in `--help`, such as `<id> [paths]`. */
  usage?: string;
  /** More for `--help`. */
  details?: string;
  /** The fewest and the most `args`; none by default. */
  args?: [min: number, max: number];
  /** It takes a command line after `--`. For any other command, those words are `args`. */
  takesRest?: boolean;
  /** `--help`, `--json` and `--session` need no entry. */
  flags?: Record<string, Flag>;
  /** Named by the first word. `run`, if there is one, serves a call that names none. */
  subcommands?: Record<string, Command>;
  run?(context: CommandContext): Result | Promise<Result>;
}
