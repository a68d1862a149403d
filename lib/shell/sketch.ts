/**
 * Globs, variables, substitutions and loops need the parser only for what they expand to. Where that can change
 * nothing, it is enough to find the programs. A property test holds this to the result of the full analysis.
 */
import { type Effects, noEffects } from "./effects.ts";
import { everydayEffects, MAX_SHORT_LENGTH } from "./everyday.ts";
import { isAmong } from "./harmless.ts";
import { simpleCommands } from "./simple_commands.ts";

/** Whatever their arguments, the full analysis finds no change in these. */
const ANY_ARGUMENTS = " [ basename cat cd cut date df diff dirname du echo file grep head jq ls nl pwd pytest " +
  "realpath rg seq sleep stat tail test tr tsc wc which ";
const KEYWORDS = " if then elif else fi while until do done ";
/** A new `HOME` could turn `~/` into an option. */
const ASSIGNMENT = /^(?!HOME=|\d)\w+=/;

/**
 * The programs that a command runs, if it changes no file; `undefined` if it needs the full analysis. Each run is listed
 * once, whether or not it is reached. Its paths and folder are not to be relied on, and reads are left out.
 */
export function sketchEffects(command: string, cwd: string): Effects | undefined {
  const commands = command.length <= MAX_SHORT_LENGTH && !command.includes("\0") ? simpleCommands(command) : undefined;
  if (!commands) return undefined;
  const effects = noEffects();
  for (const words of commands) {
    while (words[0] && isAmong(KEYWORDS, words[0])) words.shift();
    const [program = "", ...args] = words;
    if (words.every((word) => ASSIGNMENT.test(word)) || (program === "for" && cannotSetHome(words))) continue;
    const runs = isAmong(ANY_ARGUMENTS, program) || cannotSetHome(words)
      ? [{ program, args: args.map(() => undefined), cwd: undefined, env: {} }]
      : everydayEffects([program, ...args.map((arg) => standIn(arg, program))].join(" "), cwd)?.runs;
    if (!runs) return undefined;
    effects.runs.push(...runs);
  }
  return effects;
}

/** Whether this is one of the shell's ways to set a variable, in a form that cannot name `HOME`. */
function cannotSetHome(words: string[]): boolean {
  return /^(?:for [a-z_]\w* in |read(?: -r)?(?: [a-z_]\w*)+$|printf ['"]?[%\w])/.test(words.join(" "));
}

/** A literal in place of a path, where all that matters is that it cannot become an option. */
function standIn(arg: string, program: string): string {
  const path = arg.startsWith("~/") ? arg.slice(1) : arg;
  return (program === "git" || program === "find") && /^[\w./][\w./*?-]*$/.test(path)
    ? path.replace(/[*?]/g, "_")
    : path;
}
