import type { Fault } from "../finding.ts";
import { type HookScript, inCode } from "../hooks.ts";
import type { Node } from "../syntax/module.ts";
import { callsOf, ownerOf, subtree, textOf } from "../syntax/nodes.ts";
import { type Callers, originsOf } from "../syntax/origins.ts";
import { reachOf } from "../syntax/reach.ts";

/** Listings of `workspaces/` that take its bookkeeping folders for workspaces. */
export function* checkWorkspaceWalks(hook: HookScript): Generator<Fault> {
  for (const call of callsOf(hook.nodes, /(?:^|\.)(?:readdir|opendir|readDir)(?:Sync)?$/)) {
    if (!call.arguments[0] || !namesWorkspaces(call.arguments[0], hook.callers)) continue;
    const code = reachOf(ownerOf(call)).flatMap((node) =>
      node.type === "Identifier" ? originsOf(node).flatMap(literalsIn) : [node]
    );
    const texts = code.map((node) => node.type === "Literal" && node.regex ? node.regex.pattern : textOf(node) ?? "");
    const unskipped = [
      !texts.some((text) => /(?:^|[(|^:])instructions(?:$|[)|$])/.test(text)) && "instructions",
      !texts.some((text) => /^_$|\^[(?:[.|]*_|[(|]_/.test(text)) && "folders that start with _",
    ].filter(Boolean);
    if (!unskipped.length) continue;
    yield {
      ...inCode(hook, call),
      rule: "workspace-walk",
      severity: "warning",
      message: `This walk of workspaces/ does not skip ${unskipped.join(" or ")}, so it can take one for a workspace.`,
      fix: 'Keep an entry only if name !== "instructions" && !name.startsWith("_").',
    };
  }
}

/** Whether a path ends in the folder, as opposed to leading into one workspace. */
function namesWorkspaces(path: Node, callers: Callers): boolean {
  return originsOf(path, callers).flatMap((origin) => originsOf(lastPartOf(origin) ?? origin))
    .some((part) => /(?:^|\/)workspaces\/?$/.test(textOf(part) ?? ""));
}

function lastPartOf(path: Node): Node | undefined {
  if (path.type === "CallExpression") return path.arguments.at(-1);
  if (path.type === "TemplateLiteral") return path.quasis.at(-1);
  return path.type === "BinaryExpression" ? path.right : undefined;
}

/** The members of a constant such as `new Set(["instructions"])`. */
function literalsIn(constant: Node): Node[] {
  return /^(?:Literal|ArrayExpression|NewExpression)$/.test(constant.type) ? subtree(constant) : [];
}
