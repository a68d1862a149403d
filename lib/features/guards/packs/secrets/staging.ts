/** What `git add` would bring into the next commit. */
import { basename, join } from "@std/path/posix";
import { statOf } from "../../../../base/files.ts";
import { gitOptions } from "../../../../shell/options.ts";
import type { GuardContext } from "../../context.ts";
import { gitLines } from "../../git/ask.ts";
import { type GitCall, gitCalls, pathFrom } from "../../git/call.ts";
import type { Action } from "../../rule.ts";
import { isKnown } from "../../words.ts";

type PathTest = (path: string) => boolean;

const ADD = { switches: "f|force A|all n|dry-run u|update p|patch" };

/** A secret that git does not track yet, and would after this action. */
export async function stagedSecret(action: Action, isSecret: PathTest, context: GuardContext) {
  // What git ignores now says nothing where the same command first changes that.
  const changesIgnored = action.writes.some(({ path }) => /^(?:\.gitignore|exclude)$/.test(basename(path)));
  const stopsIgnoring = !changesIgnored && action.deletes.some(({ path }) => path === join(context.root, ".gitignore"));
  for (const call of gitCalls(action.runs)) {
    const isAdd = call.verb === "update-index" ? call.args.includes("--add") : /^(?:add|stage)$/.test(call.verb);
    if (!isAdd) continue;
    const args = stopsIgnoring ? ["--force", ...call.args] : call.args;
    const secret = await addedBy({ ...call, args }, isSecret, changesIgnored, context);
    if (secret) return secret;
  }
}

async function addedBy({ args, folder }: GitCall, isSecret: PathTest, changesIgnored: boolean, { env }: GuardContext) {
  const options = gitOptions(args, ADD);
  if (!folder || options.has("dry-run update patch")) return undefined;
  const named = options.operands.filter(isKnown);
  for (const name of named) {
    const path = pathFrom(folder, name);
    if (!path || name.includes("*") || !isSecret(path)) continue;
    const tracked = await gitLines(folder, ["ls-files", "--", name], env);
    if (!tracked?.length) return path;
  }

  const takesAll = options.has("all") && options.operands.length === 0;
  const isBroad = takesAll || named.some((name) => mayNameMany(name, folder));
  if (!isBroad || (changesIgnored && !options.has("force"))) return undefined;
  const ignoring = options.has("force") ? [] : ["--exclude-standard"];
  const added = await gitLines(folder, ["ls-files", "--others", ...ignoring, "--", ...takesAll ? [":/"] : named], env);
  return added?.map((name) => join(folder, name)).find(isSecret);
}

function mayNameMany(name: string, folder: string): boolean {
  return /^:|\*/.test(name) || (statOf(pathFrom(folder, name) ?? folder)?.isDirectory ?? false);
}
