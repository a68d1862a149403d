/** Tells from literal words alone that a command changes no file that the full analysis would know of. */
import { basename } from "@std/path/posix";
import { soundsDestructive, suggestsCleanup } from "./cleanup_names.ts";
import type { Run } from "./effects.ts";
import { plainName } from "./programs/aliases.ts";

const HARMLESS = " ls pwd echo true grep rg wc which diff jq sleep date gh tsc pytest belay ";
const TASK_RUNNERS = " npm pnpm yarn cargo make deno ";
const TASKS = " test run task build check lint clippy install ci ";
const HARMLESS_GIT =
  " status log diff show add commit branch fetch pull push remote tag blame grep ls-files rev-parse ";

/** The commonest commands, which are worth their place in every call's code. */
export function isCommonAndHarmless(program: string, args: string[]): boolean {
  const [first = ""] = args;
  if (program === "git") return isAmong(HARMLESS_GIT, first) && !args.some((arg) => arg.startsWith("--output"));
  if (!isAmong(TASK_RUNNERS, program)) return isAmong(HARMLESS, program);
  return isAmong(TASKS, first) && !args.includes("-") && !args.some(suggestsCleanup);
}

/** The shell's own words, and the programs whose model can read, change, run or decide. A test holds it to the tables. */
const NEEDS_ANALYSIS =
  " 7z apply_patch applypatch arch ash awk base64 bash bat black break bsdtar builtin bun bundle bunx bunzip2 " +
  "busybox bzip2 caffeinate cargo case cat cd chmod chronic chrt clang-format command conda continue coproc cp " +
  "cross-env curl dash dd declare del-cli deno direnv ditto do doas done dos2unix ed elif else env esac eslint " +
  "eval ex exec exit export fakeroot fallocate fd fdfind fi find fish flock for function getopts gio git go gofmt " +
  "gpg gunzip gzip head iconv if in install ionice isort ksh less let link ln local lua mapfile mise mkdir mkfifo " +
  "mksh more mv nano nice nl node nodejs noglob nohup npm npx nvim openssl pandoc parallel patch pdm perl php " +
  "pwsh pipenv pnpm pnpx poetry popd prettier printf pushd python read readarray readonly rename return rimraf rm " +
  "rmdir Rscript rsync ruby ruff runuser rustfmt scp script sd sed select set setsid sh shift shopt shred shuf " +
  "shx sort source split sponge sqlite3 srm stdbuf strace su sudo tail tar taskset tee test then time timeout " +
  "touch toybox trap trash trash-put truncate tsx typeset unbuffer uniq unix2dos unlink unset until unxz unzip uv " +
  "lockf nocorrect repeat sandbox-exec taskpolicy xcrun uvx vi vim watch wget while xargs xvfb-run xxd xz yarn yq zip zsh ";
/** The words with which a launcher hands over to the command that follows. */
const LAUNCHER = /^(?:timeout \d+[smh]?|npx(?: -y| --yes)?|(?:uv|poetry|pipenv|pdm) run|(?:pnpm|bundle) exec) (?=\w)/;

/** The runs of a harmless command, launchers included, or `undefined` if it needs the full analysis. */
export function harmlessRuns(words: string[], cwd: string, env: Run["env"]): Run[] | undefined {
  const [name = "", ...args] = words;
  const run = { program: basename(name), args, cwd, env };
  const launcher = LAUNCHER.exec(words.join(" "))?.[0].trim().split(" ");
  if (!launcher) return /^[\w./-]*\w$/.test(name) && changesNothing(run.program, args) ? [run] : undefined;
  const isAsTyped = launcher.every((word, index) => word === words[index]);
  const launched = isAsTyped ? harmlessRuns(words.slice(launcher.length), cwd, env) : undefined;
  return launched && [run, ...launched];
}

function changesNothing(program: string, args: string[]): boolean {
  if (isCommonAndHarmless(program, args)) return true;
  const [first = "", second = ""] = args;
  const lacks = (pattern: RegExp) => !args.some((arg) => pattern.test(arg));
  if (/[A-Z]/.test(program)) return false;
  const name = plainName(program);
  switch (name) {
    case "go":
      return !args.includes("fmt");
    case "find":
      return lacks(/^-(?:delete|exec|ok|f)/);
    case "sort":
    case "uniq":
      return args.every((arg) => /^-[cdhnru]+$/.test(arg));
    case "eslint":
    case "prettier":
      return lacks(/^--(?:fix|w)|^-[^-].*w|^-w/);
    case "ruff":
      return first === "check" && lacks(/^--fix/);
    case "python":
      return first === "-m" ? second !== "" : isPlainScript(first);
    case "node":
    case "tsx":
    case "ruby":
      return first === "--version" && !second || isPlainScript(first);
    default:
      return !isAmong(NEEDS_ANALYSIS, name) && !soundsDestructive(name) && !args.some(suggestsCleanup);
  }
}

function isPlainScript(path: string): boolean {
  return /^[^-]/.test(path) && !suggestsCleanup(basename(path));
}

export function isAmong(names: string, name: string): boolean {
  return !name.includes(" ") && names.includes(` ${name} `);
}
