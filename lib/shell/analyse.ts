import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { Env } from "../base/env.ts";
import { type Effects, noEffects } from "./effects.ts";
import { assertCommandSize } from "./limits.ts";
import { anchored, destinationOf, entryOf, nameOf } from "./links.ts";

/** What a shell command would do. Nothing is run. Throws a `LimitError` for a command that is too large to judge. */
export function shellEffects(command: string, cwd: string, env: Env): Effects {
  assertCommandSize(command);
  const effects = noEffects();
  const located = (word: string) => anchored(cwd, word.replace(/^(~|\$HOME|\$\{HOME\})/, env.get("HOME") ?? "~"));
  const visit = (node: SyntaxNode) => {
    if (node.type === "Redirect" && />\|?$/.test(node.operator) && node.target && node.target.value !== "/dev/null") {
      effects.writes.push({ path: destinationOf(located(node.target.value)) });
    }
    if (node.type === "Command" && node.name) {
      const args = node.args.map((word) => word.type === "Word" ? word.value : word.text);
      const program = nameOf(node.name.value);
      effects.runs.push({ program, args, cwd, env: {} });
      for (const arg of program === "rm" ? args.filter((arg) => !arg.startsWith("-")) : []) {
        effects.deletes.push({
          path: entryOf(located(arg)),
          recursive: args.some((a) => /^-\w*r/i.test(a)),
          moved: false,
        });
      }
    }
    forEachChild(node, visit);
  };
  visit(parse(command));
  return effects;
}
