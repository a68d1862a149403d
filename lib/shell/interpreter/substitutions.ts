import { type CommandExpansionPart, forEachChild, type SyntaxNode } from "unbash";
import { type Frame, nested, subshell } from "./frame.ts";
import { UNKNOWN } from "./unknown.ts";

/** Runs the script of a `$(...)` or `<(...)`, and gives what it prints. */
export function captureOutput({ script }: Pick<CommandExpansionPart, "script">, frame: Frame): string {
  if (!script) return UNKNOWN;
  const output = { text: "" };
  frame.analysis.interpreter.node(script, { ...subshell(nested(frame)), output });
  // Nobody substitutes a script for its silence: it prints in a way that is not followed, as `$(< file)` does.
  return output.text || UNKNOWN;
}

/** Runs the substitutions inside syntax whose own value is not worked out, such as arithmetic. */
export function runSubstitutions(root: SyntaxNode, frame: Frame): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    frame.analysis.budget.spend();
    if (node.type.startsWith("Arithmetic")) frame.analysis.guessing = true;
    if (node.type === "Script") captureOutput({ script: node }, frame);
    else forEachChild(node, (child) => pending.push(child));
  }
}
