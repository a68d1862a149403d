/** A handler's command as simple commands and words, through unbash. */
import { type Command, parse, type Word, type WordPart } from "unbash";

export type WordPiece =
  | { kind: "text"; text: string }
  | { kind: "variable"; name: string; quoted: boolean; braced: boolean; fallback?: WordPiece[] }
  /** `$(…)`, and whatever else only running it would tell. */
  | { kind: "computed"; source: string; quoted: boolean };

export interface CommandWord {
  /** With quotes removed and nothing expanded. */
  text: string;
  pieces: WordPiece[];
}

export interface CommandLine {
  /** Each simple command's words. */
  commands: CommandWord[][];
  /** The variables that the line sets itself. */
  assigned: Map<string, CommandWord>;
}

const SHELL = /(?:^|\/)(?:ba|z|da)?sh$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;
/** Programs that only set the stage for the command in their other words. */
const PREFIX = /^(?:(?:.*\/)?env|cross-env|exec|export|command|nohup|timeout)$/;
const SHELL_TOOL = /^(?:\[|:|test|true|false|exit|cd|set|read|echo|printf|cat|jq|grep|sed|head|tail)(?: |$)/;

export function readCommandLine(source: string): CommandLine {
  const line: CommandLine = { commands: [], assigned: new Map() };
  collect(parse(source), line);
  return line;
}

/** A program and its arguments that no shell sees. */
export function readArguments(words: string[]): CommandLine {
  return { commands: [words.map(literalWord)], assigned: new Map() };
}

/** The programs of a command whose own code is not in it, each with its first argument. */
export function installedPrograms({ commands }: CommandLine): string[] {
  const names = commands.map((words) => words.slice(0, 2).map(({ text }) => text).join(" "));
  return names.filter((name) => !SHELL_TOOL.test(name));
}

function commandWord(word: Word): CommandWord {
  return { text: word.value, pieces: piecesOf(word) };
}

export function literalWord(text: string): CommandWord {
  return { text, pieces: textPieces(text) };
}

/** The harnesses replace `${NAME}` themselves, even where a shell would not. */
function textPieces(text: string): WordPiece[] {
  return text.split(/\$\{(\w+)\}/).flatMap((part, index): WordPiece[] => {
    if (index % 2) return [{ kind: "variable", name: part, quoted: true, braced: true }];
    return part ? [{ kind: "text", text: part }] : [];
  });
}

function collect(node: unknown, line: CommandLine): void {
  if (typeof node !== "object" || node === null) return;
  if (!isCommand(node)) return Object.values(node).forEach((child) => collect(child, line));

  const parts = [...node.prefix, ...(node.name ? [node.name] : []), ...node.args];
  const words = parts.flatMap((part) => {
    if (part.type === "Assignment") {
      line.assigned.set(part.name, part.value.type === "Word" ? commandWord(part.value) : literalWord(""));
    }
    return part.type === "Word" ? [commandWord(part)] : [];
  });
  while (words[0] && PREFIX.test(words[0].text)) {
    do {
      const [, name, value = ""] = ASSIGNMENT.exec(words.shift()!.text) ?? [];
      if (name) line.assigned.set(name, literalWord(value));
    } while (words[0] && /^(?:-|\d+s?$|\w+=)/.test(words[0].text));
  }
  const [program, flag, script] = words;
  if (program && SHELL.test(program.text) && /^-\w*c$/.test(flag?.text ?? "") && script) {
    collect(parse(script.text), line);
  } else if (program) line.commands.push(words);
}

function isCommand(node: object): node is Command {
  return "type" in node && node.type === "Command";
}

function piecesOf(word: Word, quoted = false): WordPiece[] {
  return word.parts?.flatMap((part) => piecesOfPart(part, quoted)) ?? textPieces(word.value);
}

function piecesOfPart(part: WordPart, quoted: boolean): WordPiece[] {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return textPieces(part.value);
    case "DoubleQuoted":
      return part.parts.flatMap((inner) => piecesOfPart(inner, true));
    case "SimpleExpansion":
      return [{ kind: "variable", name: part.text.slice(1), quoted, braced: false }];
    case "ParameterExpansion": {
      const variable = { kind: "variable", name: part.parameter, quoted, braced: true } as const;
      if (!part.operation) return [variable];
      if (part.operation.type === "Default") {
        return [{ ...variable, fallback: piecesOf(part.operation.operand, quoted) }];
      }
    }
  }
  return [{ kind: "computed", source: part.text, quoted }];
}
