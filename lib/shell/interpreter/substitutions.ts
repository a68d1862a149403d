import { type CommandExpansionPart, forEachChild, type SyntaxNode } from "unbash";
import { type Frame, nested, subshell } from "./frame.ts";
import { UNKNOWN } from "./unknown.ts";

/** Runs the script of a `$(...)` or `<(...)`, and gives what it prints. */
export function captureOutput({ script, text }: Pick<CommandExpansionPart, "script" | "text">, frame: Frame): string {
  if (!script) return UNKNOWN;
  const output = { text: "" };
  const inner = { ...subshell(nested(frame)), output };
  const { interpreter } = frame.analysis;
  if (script.errors?.length) interpreter.source(sourceOf(text), inner);
  else interpreter.node(script, inner);
  // Nobody substitutes a script for its silence: it prints in a way that is not followed, as `$(< file)` does.
  return output.text || UNKNOWN;
}

/** The script between the marks of a substitution. */
function sourceOf(text: string): string {
  if (text.startsWith("`")) return text.slice(1, -1).replace(/\\([$`\\])/g, "$1");
  return text.slice(2, -1);
}

/** Runs the substitutions inside syntax whose own value is not worked out, such as arithmetic. */
export function runSubstitutions(root: SyntaxNode, frame: Frame): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    frame.analysis.budget.spend();
    if (node.type.startsWith("Arithmetic")) frame.analysis.guessing = true;
    if ("script" in node) captureOutput(node, frame);
    else forEachChild(node, (child) => pending.push(child));
  }
}
