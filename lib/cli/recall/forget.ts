import { resolve } from "@std/path/posix";
import { UsageError } from "../../base/errors.ts";
import { isInside, realPath } from "../../base/folders.ts";
import type { CatalogEntry } from "../../features/recall/catalog.ts";
import { forget } from "../../features/recall/forget.ts";
import { tally } from "../../features/recall/report.ts";
import { scopeOf } from "../../features/recall/scope.ts";
import type { Command } from "../command.ts";
import { completeId } from "./shared.ts";
import { writingIndex } from "./writing.ts";

const USAGE = "<id or folder>... | --all";

export const forgetCommand: Command = {
  summary: "Delete sessions from the recall index, for good",
  usage: USAGE,
  details: "A folder, such as . or ~/work, stands for all that was recorded in it so far. The harnesses' own " +
    "transcripts stay. To keep later sessions out too, add the folder to `exclude` under [recall] in belay.toml.",
  args: [0, Infinity],
  flags: { all: { help: "Forget everything recorded so far" } },
  async run(context) {
    const { args, cwd, env } = context;
    if (context.flag("all") === args.length > 0) {
      throw new UsageError(`Say what to forget. Usage: belay recall forget ${USAGE}`);
    }
    const { only } = await scopeOf(context);
    const choose = (entries: CatalogEntry[]) => {
      const own = entries.filter(({ harness }) => !only || harness === only);
      return args.length ? [...new Set(args.flatMap((given) => named(given, own, cwd)))] : own;
    };
    const gone = await writingIndex(env, (options) => forget(choose, env, options));
    return {
      text: `Forgot ${tally(gone)}. The harnesses' own files are untouched.`,
      json: { forgotten: gone.map(({ id }) => id) },
    };
  },
};

function named(given: string, entries: CatalogEntry[], cwd: string): CatalogEntry[] {
  if (/^\.|\//.test(given)) {
    const top = realPath(resolve(cwd, given));
    return entries.filter(({ folder, repository }) => [folder, repository].some((path) => path && isInside(top, path)));
  }
  const id = completeId(given.replace(/:\d+$/, ""), entries.map((entry) => entry.id));
  return entries.filter((entry) => entry.id === id);
}
