/**
 * Most commands are a few harmless programs with literal arguments. Loading the parser would cost them more than all
 * the rest of the hook, so they are read here. A property test holds this to the result of the full analysis.
 */
import { resolve } from "@std/path/posix";
import { type Effects, noEffects, type Run } from "./effects.ts";
import { harmlessRuns, isCommonAndHarmless } from "./harmless.ts";
import { destinationOf, isStream } from "./links.ts";
import { Options } from "./options.ts";
import { READERS } from "./readers.ts";
import { anchored } from "./spelled_paths.ts";

export const MAX_SHORT_LENGTH = 2000;
/** A separator, a redirection that stores nothing, or a word without expansions. No file matches `--include=*`. */
const TOKEN =
  / *(?:(&&|\|\|?|[;\n])[ \n]*|(?:2>&1|2?> ?\/dev\/null)(?=[ ;|\n]|$)|((?:[\w@%+=:,./^-]|\b~|(?<= --(?:in|ex)clude=)\*|'[^'\0\ufffe\uffff]*'|"(?:\\[\w|.()]|[^"$`\\\0\ufffe\uffff])*")+)(?=[ ;|&\n]|$))/y;

interface Command {
  /** As typed, with their quotes. */
  words: string[];
  separator?: string;
}

/** The effects of an everyday command, or `undefined` for one that needs the full analysis. */
export function everydayEffects(command: string, start: string): Effects | undefined {
  const commands = command.length <= MAX_SHORT_LENGTH ? split(command) : undefined;
  if (!commands) return undefined;
  const effects = noEffects();
  let cwd = start;
  for (const [index, { words, separator }] of commands.entries()) {
    const [program = "", ...args] = words.map(unquoted);
    const isMove = program === "cd" && index === 0 && separator === "&&" && args[0] && !isOption(args[0]);
    const files = filesRead(program, args);
    const isCommon = isMove || files !== undefined || isCommonAndHarmless(program, args);
    const runs = isCommon ? [{ program, args, cwd, env: {} }] : otherRuns(words, cwd);
    if (!runs) return undefined;
    effects.runs.push(...runs);
    if (isMove) cwd = resolve(cwd, args[0]!);
    for (const file of files ?? []) {
      const path = anchored(cwd, file);
      if (file === "-" || isStream(path)) continue;
      const destination = destinationOf(path);
      if (!effects.reads.includes(destination)) effects.reads.push(destination);
    }
  }
  return effects;
}

function split(command: string): Command[] | undefined {
  const commands: Command[] = [{ words: [] }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < command.length;) {
    const token = TOKEN.exec(command);
    if (!token) return undefined;
    const [, separator, word] = token;
    const last = commands.at(-1)!;
    if (word) last.words.push(word);
    if (!separator || (separator === "\n" && TOKEN.lastIndex === command.length)) continue;
    last.separator = separator;
    commands.push({ words: [] });
  }
  return commands;
}

function unquoted(word: string): string {
  return /['"]/.test(word) ? word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2") : word;
}

/** `undefined` if the program is no known reader. */
function filesRead(program: string, args: string[]): string[] | undefined {
  const valued = READERS.get(program);
  if (valued !== undefined) return new Options(args, { valued }).operands;
  const [first, second = "", ...files] = args;
  const printsLines = program === "sed" && first === "-n" && /^\d+(?:,\d+)?p$/.test(second);
  return printsLines && !files.some(isOption) ? files : undefined;
}

/** The runs of a less common command, which may start by setting variables. */
export function otherRuns(words: string[], cwd: string): Run[] | undefined {
  const start = words.findIndex((word) => !/^[A-Z][A-Z\d_]*=/.test(word));
  if (start < 0) return undefined;
  const variables = words.slice(0, start).map((word) => unquoted(word).split(/=(.*)/s, 2));
  return harmlessRuns(words.slice(start).map(unquoted), cwd, Object.fromEntries(variables));
}

function isOption(arg: string): boolean {
  return arg.startsWith("-");
}
