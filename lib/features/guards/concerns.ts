/** Picks out of an action what a rule has declared to be its concern. */
import { basename } from "@std/path/posix";
import { names } from "../../base/lists.ts";
import type { Run } from "../../shell/effects.ts";
import { wrappedCommandAt } from "../../shell/wrapping.ts";
import type { Action, Concerns } from "./rule.ts";

const SCRIPT_RUNNERS = names("npm pnpm yarn bun");
const SCRIPT_FILE = /\.(?:[cm]?[jt]s|py|rb|php|pl)$/;
/** Programs whose name is also a likely subcommand of a project's own script, as in `node gen.js migrate drop`. */
const PLAIN_WORDS = names("migrate console payload spark atlas vault render modal hub pod kind fly flux install");

export function isConcerned(action: Action, { programs, everyday = [], effects = [] }: Concerns): boolean {
  if (effects.some((kind) => action[kind].length > 0)) return true;
  if (!programs) return false;
  return runsOf([...action.runs, ...action.remoteRuns], programs).some(({ program, args, cwd }) => {
    const entry = everyday.find((entry) => entry.programs.split(" ").includes(program));
    return !entry || args.includes(undefined) || entry.pattern.test([cwd, ...args].join(" ").toLowerCase());
  });
}

/** The runs of a package manager, which may name a script of `package.json`. */
export function scriptRunsOf({ runs, remoteRuns }: Action): Run[] {
  return runsOf([...runs, ...remoteRuns], SCRIPT_RUNNERS);
}

/** The runs of these programs, also as `pnpm prisma …`, `php artisan …` or behind a wrapper that Belay does not know. */
export function runsOf(runs: Run[], programs: ReadonlySet<string>): Run[] {
  return runs.flatMap((run) => {
    const program = familyOf(run.program);
    const own = programs.has(program) ? [{ ...run, program }] : [];
    const start = run.mayWrap && wrappedCommandAt(run.args, (word) => programs.has(familyOf(word)));
    if (start === undefined) return own;
    const name = run.args[start]!;
    const isSubcommand = PLAIN_WORDS.has(name) && SCRIPT_FILE.test(run.args[start - 1] ?? "");
    if (isSubcommand) return own;
    return [...own, { ...run, program: familyOf(name), args: run.args.slice(start + 1) }];
  });
}

/** One name for `mkfs.ext4` and `mkfs.xfs`, and for `prisma@latest` and `node_modules/.bin/prisma`. */
function familyOf(word: string): string {
  return basename(word).replace(/(?<=^mkfs|^newfs)[._].*|(?<=.)@.*|\.(?:exe|phar|[cm]?js)$/, "");
}
