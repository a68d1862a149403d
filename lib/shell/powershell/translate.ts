/** Restates PowerShell in POSIX syntax, so that one reader judges every shell command. The result is never run. */
import { assertCommandSize } from "../limits.ts";
import { cmdletNamed, printLines } from "./cmdlets.ts";
import { Parameters } from "./parameters.ts";
import { type Piece, type PowershellArgument, type PowershellCommand, readCommands, type Word } from "./syntax.ts";
import { literalOf, nativeWord, pathWord, UNKNOWN_WORD, variableName } from "./words.ts";

/** A .NET method that changes files. Its target stays unknown, which earns the call a checkpoint. */
const CHANGES_FILES = /(?:\.|::)(?:delete|move(?:to)?|copy(?:to)?|writeall\w+)$/i;
/** Names of no program, which a POSIX shell would take for syntax: keywords, signs and a hash table's `key=value`. */
const KEYWORD = /^(?:if|then|else|elif|fi|for|while|until|do|done|case|esac|in|function|select|coproc|time|\W*|.*=.*)$/;

export function powershellAsPosix(source: string): string {
  assertCommandSize(source);
  return script(readCommands(source, 0), 0);
}

function script(commands: PowershellCommand[], depth: number): string {
  const lines = commands.map((command, index) => {
    const connector = index < commands.length - 1 ? command.connector ?? "" : "";
    return `{ ${statement(command, depth + 1)}\n} ${connector}`;
  });
  return lines.join("\n") || ":";
}

/** The groups and blocks among a command's words run first, so none is lost with an argument that Belay ignores. */
function statement(command: PowershellCommand, depth: number): string {
  const steps: string[] = [];
  const evaluate = (piece: Piece): Piece => {
    if (piece.kind !== "group" && piece.kind !== "block") return piece;
    const inner = script(piece.commands, depth);
    const name = `${depth}_${steps.length}`;
    if (piece.kind === "group") steps.push(`${variableName(name)}="$(${inner})"`);
    else steps.push(`if [ -n ${UNKNOWN_WORD} ]; then ${inner}\nfi`);
    return piece.kind === "group" ? { kind: "variable", name } : { kind: "unknown" };
  };
  const args = command.args.map((argument) => argument.flatMap(listItems).map((word) => word.map(evaluate)));
  const redirects = command.redirects.map(({ operator, target }) =>
    isNull(target) ? "> /dev/null" : `${operator} ${pathWord(target.map(evaluate), false)}`
  );
  if (args.flat(2).some((piece) => piece.kind === "text" && !piece.isQuoted && CHANGES_FILES.test(piece.text))) {
    steps.push(`rm -r ${UNKNOWN_WORD}`);
  }
  const action = command.isExpression ? expression(args) : invocation(args, depth);
  const redirected = redirects.length ? `{ ${action}\n} ${redirects.join(" ")}` : action;
  return [...steps, assigned(command, redirected)].join("\n");
}

function assigned({ assignment }: PowershellCommand, action: string): string {
  if (!assignment) return action;
  const value = `"$(${action}\n)"${assignment.isWhole ? "" : UNKNOWN_WORD}`;
  const keyword = /^env:/i.test(assignment.name) ? "export " : "";
  return `${keyword}${variableName(assignment.name)}=${value}`;
}

/** The words of `@('a', 'b')`, or else the word itself. */
function listItems(word: Word): Word[] {
  const [piece] = word;
  if (word.length !== 1 || piece?.kind !== "group" || piece.commands.length !== 1) return [word];
  const { isExpression, assignment, args, redirects } = piece.commands[0]!;
  return isExpression && !assignment && !redirects.length && args.length === 1 ? args.flat() : [word];
}

function isNull([piece]: Word): boolean {
  return piece?.kind === "variable" && piece.name.toLowerCase() === "null";
}

/**
 * Only a single word has a value that Belay can know: more are a list, or have operators between them.
 * The value matters only if it ends up as a path, so it is spelled as one.
 */
function expression(args: PowershellArgument[]): string {
  const words = args.flat();
  return printLines(words.length === 1 ? words.map((word) => pathWord(word, false)) : [UNKNOWN_WORD]);
}

function invocation([head = [], ...args]: PowershellArgument[], depth: number): string {
  const [program = []] = head;
  const name = literalOf(program);
  if (name !== undefined && KEYWORD.test(name)) return printLines([UNKNOWN_WORD]);
  if (/^(?:invoke-expression|iex)$/i.test(name ?? "")) {
    const source = new Parameters(args, ["command"]).literal("command");
    return source === undefined ? `eval ${UNKNOWN_WORD}` : script(readCommands(source, depth), depth);
  }
  const cmdlet = cmdletNamed(name ?? "");
  if (!cmdlet) return [pathWord(program, false), ...args.flat().map(nativeWord)].join(" ");
  const given = new Parameters(args, cmdlet.positional);
  return given.has("whatif") ? ":" : cmdlet.asPosix(given);
}
