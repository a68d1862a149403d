/** Splits PowerShell into commands and their arguments. Keywords such as `if` are read as commands with blocks. */
import { MAX_NESTING, tooDeep } from "../limits.ts";

export type Piece =
  | { kind: "text"; text: string; isQuoted: boolean }
  | { kind: "variable"; name: string }
  /** A `group` is `(…)`, `$(…)` or `@(…)`, which runs at once. A `block` is `{…}`, which may run. */
  | { kind: "group" | "block"; commands: PowershellCommand[] }
  | { kind: "unknown" };

export type Word = Piece[];

/** One word, or the words of a list such as `a, b`. */
export type PowershellArgument = Word[];

export interface PowershellCommand {
  /** The variable that takes its value. With an operator such as `+=`, the value is only a part of the new one. */
  assignment?: { name: string; isWhole: boolean };
  /** It starts with a string, variable or group, so it gives a value and names no program. */
  isExpression: boolean;
  /** The program, then its arguments. */
  args: PowershellArgument[];
  redirects: { operator: string; target: Word }[];
  /** `|`, `&&` or `||`, where one joins it to the next command. */
  connector?: string;
}

const BLANKS = /(?:[^\S\r\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,80}\] ?)?\$([\w:]+)[ \t]*([-+*/?]{0,2}=|in\b)/iy;
const CALL_OPERATOR = /&(?!&)|\.(?=[\s{])|(?:return|throw)\b(?!-)/iy;
const CONNECTOR = /\s*(&&|\|\|?)/y;
const COMMAND_END = /[;\r\n)}|&]/y;
const WORD_END = /[\s;){}|&,]|`\r?\n/y;
const VARIABLE = /\$(?:\{([^}\n]{1,200})\}|(\w+(?::\w+)?|[?^$]))/y;
const HERE_STRING = /@(['"])[ \t]*\r?\n([^]*?)(?:\r?\n\1@|$)/y;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export function readCommands(source: string, depth: number): PowershellCommand[] {
  return new Reader(source, depth).commands();
}

class Reader {
  #at = 0;

  constructor(private readonly source: string, private depth: number) {}

  commands(closer?: string): PowershellCommand[] {
    if (++this.depth > MAX_NESTING) throw tooDeep();
    const commands: PowershellCommand[] = [];
    while (this.#next && this.#next !== closer) {
      const command = this.#command();
      if (command.args.length || command.assignment) commands.push(command);
      if (!command.connector && this.#next !== closer) this.#at++;
    }
    this.#at++;
    this.depth--;
    return commands;
  }

  /** Reads the inside of a double-quoted string. */
  expandable(closer?: string): Word {
    const pieces: Word = [quotedText("")];
    while (this.#next) {
      if (closer && this.#take(/""/y)) pieces.push(quotedText('"'));
      else if (this.#next === closer) break;
      else pieces.push(this.#expansion() ?? quotedText(this.#take(/[^][^"$`]*/y)?.[0]));
    }
    this.#at++;
    return pieces;
  }

  get #next(): string {
    return this.source.charAt(this.#at);
  }

  #isAt(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.source);
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.source);
    if (!match) return undefined;
    this.#at = pattern.lastIndex;
    return match;
  }

  #command(): PowershellCommand {
    this.#take(/\s+/y);
    this.#take(BLANKS);
    const [, name, operator] = this.#take(ASSIGNMENT) ?? [];
    this.#take(BLANKS);
    const isCall = this.#take(CALL_OPERATOR) !== undefined;
    this.#take(BLANKS);
    const command: PowershellCommand = {
      assignment: name ? { name, isWhole: operator === "=" } : undefined,
      isExpression: !isCall && /['"$@([]/.test(this.#next),
      args: [],
      redirects: [],
    };
    while (this.#next && !this.#isAt(COMMAND_END)) {
      this.#argumentOrRedirect(command);
      this.#take(BLANKS);
    }
    command.connector = this.#take(CONNECTOR)?.[1];
    return command;
  }

  #argumentOrRedirect({ args, redirects }: PowershellCommand): void {
    if (this.#take(/[\d*]>&\d/y)) return;
    const operator = this.#take(/[\d*]?(>>?)[ \t]*/y)?.[1];
    if (operator) {
      redirects.push({ operator, target: this.#word() });
      return;
    }
    // The value in `-Path:x` is an argument of its own.
    const parameter = this.#take(/-[a-z]+:/iy)?.[0];
    if (parameter) {
      args.push([[{ kind: "text", text: parameter, isQuoted: false }]]);
      return;
    }
    const words = [this.#word()];
    while (this.#take(/[ \t]*,\s*/y)) words.push(this.#word());
    args.push(words);
  }

  #word(): Word {
    if (this.#take(/@?\{/y)) return [{ kind: "block", commands: this.commands("}") }];
    const pieces: Word = [];
    while (this.#next && !this.#isAt(WORD_END)) {
      const added = this.#pieces();
      for (const piece of added) pieces.push(piece);
      const hasMembers = added.length === 1 && added[0]?.kind !== "text";
      if (hasMembers && /[.[]/.test(this.#next)) pieces.push({ kind: "unknown" });
    }
    return pieces;
  }

  #pieces(): Piece[] {
    const [, quote, body = ""] = this.#take(HERE_STRING) ?? [];
    if (quote) return quote === "'" ? [quotedText(body)] : new Reader(body, this.depth).expandable();
    const literal = this.#take(/'((?:[^']|'')*)'?/y);
    if (literal) return [quotedText(literal[1]?.replaceAll("''", "'"))];
    if (this.#take(/"/y)) return this.expandable('"');
    if (this.#take(/@?\(/y)) return [{ kind: "group", commands: this.commands(")") }];
    if (this.#take(/(?<=\s)@\w+/y)) return [{ kind: "unknown" }];
    const expansion = this.#expansion();
    if (expansion) return [expansion];
    const text = this.#take(/[^][^\s;(){}|&,'"$`]*/y)?.[0] ?? "";
    return [{ kind: "text", text, isQuoted: false }];
  }

  #expansion(): Piece | undefined {
    const escaped = this.#take(/`([^])/y)?.[1];
    if (escaped) return quotedText(ESCAPES[escaped] ?? escaped);
    if (this.#take(/\$\(/y)) return { kind: "group", commands: this.commands(")") };
    const [, braced, plain] = this.#take(VARIABLE) ?? [];
    const name = braced ?? plain;
    return name ? { kind: "variable", name } : undefined;
  }
}

function quotedText(text = ""): Piece {
  return { kind: "text", text, isQuoted: true };
}
