/** What git does to files directly. Whether a command discards work or rewrites a branch is for the rules to say. */
import { basename } from "@std/path/posix";
import { repositoryAt } from "../../base/disk.ts";
import { shellWord } from "../../base/text.ts";
import { submodulesOf } from "../../tree/submodules.ts";
import { isKnown } from "../interpreter/unknown.ts";
import { move } from "./copiers.ts";
import { applyDiff } from "./editors.ts";
import { noteAlias, runAlias } from "./git_aliases.ts";
import { printAnswer } from "./git_output.ts";
import { Options } from "../options.ts";
import { Process } from "./process.ts";

const GLOBAL_VALUED = "C c git-dir work-tree namespace config-env attr-source";
const CLONE_VALUED = "b o c u j branch origin config depth reference template filter jobs separate-git-dir";

export function git(outer: Process): void {
  const globals = outer.options({ valued: GLOBAL_VALUED, ordered: true });
  const [verb = "", ...args] = globals.operands;
  let process = new Process(outer.name, args, outer.launch, outer.frame);
  for (const folder of globals.values("C")) {
    process = new Process(outer.name, args, { ...outer.launch, cwd: process.folderAt(folder) }, outer.frame);
  }
  if (runAlias(outer, globals, process)) return;
  if (verb === "config") noteAlias(process);
  printAnswer(verb, process);
  outer.hasPrinted = process.hasPrinted;
  changeFiles(verb, process);
  if (verb === "submodule") runInSubmodules(process);
  if (!isKnown(verb) || discardsWork(verb, process)) process.mayDestroy();
}

/** `git submodule foreach`. */
function runInSubmodules(process: Process): void {
  const start = process.args.indexOf("foreach");
  const root = start >= 0 && isKnown(process.launch.cwd) && repositoryAt(process.launch.cwd)?.root;
  if (!root) return;
  const options = new Options(process.args.slice(start + 1), { ordered: true });
  const [script = "", ...words] = options.operands;
  for (const cwd of submodulesOf(root, options.has("recursive"))) {
    const inside = new Process(process.name, [], { ...process.launch, cwd }, process.frame);
    inside.spawnShell([script, ...words.map((word) => shellWord(word))].join(" "));
  }
}

function changeFiles(verb: string, process: Process): void {
  const options = process.options();
  switch (verb) {
    case "rm":
      if (options.has("cached n dry-run")) return;
      return options.operands.forEach((path) => process.delete(path, { recursive: options.has("r"), survives: true }));
    case "mv":
      return options.has("n dry-run") ? undefined : move(process, options);
    case "clone": {
      const [url = "", folder = basename(url).replace(/\.git$/, "")] =
        process.options({ valued: CLONE_VALUED }).operands;
      return process.write(folder, { tree: true, keeps: true });
    }
    case "apply": {
      const applying = process.options({ valued: "p directory" });
      if (applying.has("check stat numstat summary cached")) return;
      const diff = process.read(applying.operands[0] ?? "-");
      return applyDiff(process, diff, applying.value("directory") ?? ".", Number(applying.value("p") ?? 1));
    }
    case "am":
      return options.operands.length ? process.write(".", { tree: true, keeps: true }) : undefined;
    case "archive":
      return process.write(process.options({ valued: "o output" }).value("o output"));
    case "diff":
    case "log":
    case "show":
      return process.write(process.options({ valued: "output" }).value("output"));
  }
}

function discardsWork(verb: string, process: Process): boolean {
  const options = new Options(process.args, { valued: "b B c C m e s source message exclude" });
  const [first = ""] = options.operands;
  switch (verb) {
    case "reset":
      return options.has("hard merge keep") || !process.args.every(isKnown);
    case "clean":
      return !options.has("n dry-run");
    case "checkout":
      return options.has("f p force patch ours theirs pathspec-from-file") || process.args.includes("--") ||
        options.operands.some((path) =>
          !isKnown(path) || /^:|\*/.test(path) || process.disk.exists(process.absolute(path))
        );
    case "restore":
      return options.has("W worktree") || !options.has("S staged");
    case "switch":
      return options.has("f force discard-changes");
    case "stash":
      return first !== "list" && first !== "show";
    case "worktree":
      return first === "remove" || first === "move";
    case "submodule":
      return first === "deinit" || first === "foreach" || options.has("f force");
    case "merge":
    case "rebase":
    case "cherry-pick":
    case "revert":
    case "am":
      return options.has("abort skip");
    default:
      return /^(?:read-tree|checkout-index|filter-branch|filter-repo|sparse-checkout)$/.test(verb);
  }
}
