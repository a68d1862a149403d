/** What a git command would throw away inside submodules, of which `git status` says nothing here. */
import { repositoryAt } from "../../../base/disk.ts";
import { isInside } from "../../../base/folders.ts";
import { type Argument, gitOptions } from "../../../shell/options.ts";
import { submodulesOf } from "../../../tree/submodules.ts";
import type { GuardContext } from "../context.ts";
import { gitLines } from "./ask.ts";
import { type GitCall, pathFrom } from "./call.ts";
import { type Discard, discardOf, TRACKED, UNTRACKED } from "./discard.ts";

const MAY_RECURSE = ["reset", "checkout", "switch", "restore", "read-tree"];

export async function submoduleDiscards(
  call: GitCall,
  context: GuardContext,
): Promise<(Discard & { folder: string })[]> {
  const { verb, args, folder } = call;
  if (!folder || !["submodule", "rm", ...MAY_RECURSE].includes(verb)) return [];
  const root = repositoryAt(folder)?.root;
  const submodules = root ? submodulesOf(root) : [];
  if (submodules.length === 0) return [];
  const among = (paths: Argument[], kinds: Discard["kinds"]) => {
    const named = paths.flatMap((path) => pathFrom(folder, path) ?? []);
    const reached = submodules.filter((inner) => paths.length === 0 || named.some((path) => isInside(path, inner)));
    return reached.map((inner) => ({ kinds, pathspecs: [], folder: inner }));
  };
  const everything: Discard["kinds"] = [...TRACKED, ...UNTRACKED, "ignored"];
  if (verb === "submodule") {
    const options = gitOptions(args, { switches: "f|force", valued: "j|jobs depth reference" });
    const [action, ...paths] = options.operands;
    if (!options.has("force")) return [];
    if (action === "deinit") return among(paths, everything);
    return action === "update" ? among(paths, TRACKED) : [];
  }
  const discard = discardOf(call);
  if (!discard) return [];
  if (verb === "rm") return among(discard.pathspecs, everything);
  return await recurses(call, context) ? among(discard.pathspecs, TRACKED) : [];
}

async function recurses({ args, config, folder }: GitCall, { env }: GuardContext): Promise<boolean> {
  const option = args.findLast((arg) => /^--(?:no-)?recurse-submodules/.test(arg ?? ""));
  if (option) return !/^--no-|=(?:no|false)$/.test(option);
  const setting = config.findLast((entry) => /^submodule\.recurse(?:=|$)/i.test(entry ?? ""));
  if (setting) return !/=(?:false|no|off|0)$/i.test(setting);
  return (await gitLines(folder, ["config", "--bool", "submodule.recurse"], env))?.[0] === "true";
}
