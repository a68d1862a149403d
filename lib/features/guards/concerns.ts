/** Picks out of an action what a rule has declared to be its concern. */
import { basename } from "@std/path/posix";
import type { Run } from "../../shell/effects.ts";
import { wrappedCommandAt } from "../../shell/wrapping.ts";
import type { Action, Concerns } from "./rule.ts";

export function isConcerned(action: Action, { programs, effects = [] }: Concerns): boolean {
  if (effects.some((kind) => action[kind].length > 0)) return true;
  return programs !== undefined && runsOf([...action.runs, ...action.remoteRuns], programs).length > 0;
}

/** The runs of these programs, also as `pnpm prisma …`, `php artisan …` or behind a wrapper that Belay does not know. */
export function runsOf(runs: Run[], programs: ReadonlySet<string>): Run[] {
  return runs.flatMap((run) => {
    const program = familyOf(run.program);
    const own = programs.has(program) ? [{ ...run, program }] : [];
    const start = run.mayWrap && wrappedCommandAt(run.args, (word) => programs.has(familyOf(word)));
    if (start === undefined) return own;
    return [...own, { ...run, program: familyOf(run.args[start]!), args: run.args.slice(start + 1) }];
  });
}

/** A set of names that are parted by white space. */
export function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** One name for `mkfs.ext4` and `mkfs.xfs`, and for `prisma@latest` and `node_modules/.bin/prisma`. */
function familyOf(word: string): string {
  return basename(word).replace(/(?<=^mkfs|^newfs)[._].*|(?<=.)@.*|\.(?:exe|phar|[cm]?js)$/, "");
}
