/** The git and gh commands that commit or publish work. */
import { resolve } from "@std/path/posix";
import type { Run } from "../../shell/effects.ts";
import { type Argument, Options } from "../../shell/options.ts";

export interface GitCommand {
  verb: "commit" | "push";
  options: Options<Argument>;
  folder: string;
  /** It runs without the repository's hooks, or without some of them. */
  skipsHooks: boolean;
}

const GLOBAL_OPTIONS = { valued: "C c git-dir work-tree namespace config-env attr-source", ordered: true };

const SYNTAX = {
  commit: { valued: "m F C c t message file author date template trailer", attached: "S u", switches: "n|no-verify" },
  push: { valued: "o repo push-option receive-pack exec", switches: "n|dry-run d|delete" },
};

/** How husky, lefthook, pre-commit, overcommit and simple-git-hooks are told to stand aside. */
const SKIPPING_VARIABLE =
  /^(?:(?:HUSKY|LEFTHOOK)=(?:0|false)$|(?:SKIP|LEFTHOOK_EXCLUDE|HUSKY_SKIP_HOOKS|OVERCOMMIT_DISABLE|SKIP_SIMPLE_GIT_HOOKS)=.)/;

export function gitCommands(runs: Run[]): GitCommand[] {
  return runs.flatMap((run) => run.program === "git" ? readGitCommand(run) ?? [] : []);
}

function readGitCommand({ args, cwd, env }: Run): GitCommand | undefined {
  const globals = new Options(args, GLOBAL_OPTIONS);
  const [verb, ...rest] = globals.operands;
  if (verb !== "commit" && verb !== "push") return undefined;
  const options = new Options(rest, SYNTAX[verb]);
  if (!cwd || globals.uses("C").includes(undefined) || options.has("dry-run help h")) return undefined;
  const skipsHooks = options.has("no-verify") ||
    globals.values("c").some((setting) => /^core\.hookspath=/i.test(setting)) ||
    Object.entries(env).some(([name, value]) => SKIPPING_VARIABLE.test(`${name}=${value}`));
  return { verb, options, folder: resolve(cwd, ...globals.values("C")), skipsHooks };
}

/** What a push sends. An unknown one is `undefined`, and a push that names none sends `HEAD`. */
export function pushedRefs({ options }: GitCommand): Argument[] {
  const refspecs = options.operands.slice(1);
  if (options.has("delete")) return [];
  if (!refspecs.length) return options.has("tags") ? [] : ["HEAD"];
  return refspecs.map((refspec) => refspec?.replace(/^\+/, "").split(":")[0]).filter((source) => source !== "");
}

/** The folders in which `gh pr create` runs. */
export function pullRequestFolders(runs: Run[]): string[] {
  return runs.flatMap(({ program, args, cwd }) => {
    const options = program === "gh" ? new Options(args, { valued: "R repo" }) : undefined;
    const [group, verb] = options?.operands ?? [];
    const creates = group === "pr" && (verb === "create" || verb === "new") && !options?.has("help dry-run");
    return creates && cwd ? [cwd] : [];
  });
}
