/** Tells the calls that only look from those that may change files. A program that is not known to be harmless may. */
import type { Env } from "../base/env.ts";
import { belayCalls } from "./belay_calls.ts";
import type { Effects, Run } from "./effects.ts";

const words = (text: string) => new Set(text.split(/\s+/));

/** Whatever these write, or start, the shell reader reports as a write or a run of its own. */
const TRANSPARENT = words(
  `: [ [[ ag awk base64 basename bat break builtin cat cd cmp column comm command continue cut date declare df
  diff dirname du echo egrep env exit export false fd fgrep file find fold grep head hexdump hostname id jq less
  local ls lsof md5sum mkdir more nice nl nproc od paste pgrep popd printenv printf ps pushd pwd read readlink realpath
  return rev rg sed seq set sha1sum sha256sum shasum shift sleep sort stat strings tac tail tee test time timeout tr
  tree true type uname uniq unset wait wc which whoami xargs`,
);
const SHELLS = words("bash sh zsh");

/** These leave the working tree alone, though some change the repository. */
const GIT_VERBS = words(
  `add blame branch cat-file check-ignore config describe diff diff-tree fetch for-each-ref grep log ls-files ls-remote
  ls-tree merge-base reflog remote rev-list rev-parse shortlog show show-ref status tag`,
);

/** The other commands can run the project's checks or a job. */
const BELAY_VERBS = words("checkpoint explain log pause plan recall report resume rules session sessions status undo");

export function mayChangeFiles(effects: Effects, env: Env): boolean {
  if (effects.mayDestroy || effects.deletes.length > 0 || effects.syntaxErrors.length > 0) return true;
  if (effects.writes.some(({ path }) => !path.startsWith("/dev/"))) return true;
  return effects.runs.some((run) => {
    const [belay] = belayCalls({ ...effects, runs: [run] }, env);
    return belay ? !belay.asksForHelp && !BELAY_VERBS.has(belay.words[0] ?? "status") : !onlyLooks(run);
  });
}

function onlyLooks({ program, args }: Run): boolean {
  if (program === "git") return GIT_VERBS.has(gitVerb(args) ?? "");
  // A script in a file is not read, unlike one on the command line.
  if (SHELLS.has(program)) return /^-\w*c$/.test(args[0] ?? "");
  return TRANSPARENT.has(program);
}

function gitVerb(args: Run["args"]): string | undefined {
  return args.find((arg, index) => !arg?.startsWith("-") && args[index - 1] !== "-C" && args[index - 1] !== "-c");
}
