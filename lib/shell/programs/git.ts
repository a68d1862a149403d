/** What git does to files directly. Whether a command discards work or rewrites a branch is for the rules to say. */
import { isInside } from "../../base/paths.ts";
import { findRepository } from "../../base/repository.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { nameOf } from "../links.ts";
import { move } from "./copiers.ts";
import { applyDiff } from "./editors.ts";
import { Options } from "./options.ts";
import { printLines } from "./printers.ts";
import { Process } from "./process.ts";

const GLOBAL_VALUED = "C c git-dir work-tree namespace config-env";
const CLONE_VALUED = "b o c u j branch origin config depth reference template filter jobs separate-git-dir";

export function git(outer: Process): void {
  const globals = outer.options({ valued: GLOBAL_VALUED, ordered: true });
  const [verb = "", ...args] = globals.operands;
  let process = new Process(outer.name, args, outer.launch, outer.frame);
  for (const folder of globals.values("C")) {
    process = new Process(outer.name, args, { ...outer.launch, cwd: process.folderAt(folder) }, outer.frame);
  }
  if (verb === "rev-parse") return printLines(outer, [located(process)]);
  changeFiles(verb, process);
  if (!isKnown(verb) || discardsWork(verb, process)) process.mayDestroy();
}

function changeFiles(verb: string, process: Process): void {
  const options = process.options();
  switch (verb) {
    case "rm":
      if (options.has("cached n dry-run")) return;
      return options.operands.forEach((path) => process.delete(path, { recursive: options.has("r") }));
    case "mv":
      return options.has("n dry-run") ? undefined : move(process, options);
    case "clone": {
      const [url = "", folder = nameOf(url).replace(/\.git$/, "")] = process.options({ valued: CLONE_VALUED }).operands;
      return process.write(folder, { tree: true, keeps: true });
    }
    case "apply": {
      const applying = process.options({ valued: "p directory" });
      if (applying.has("check stat numstat summary cached")) return;
      const diff = process.read(applying.operands[0] ?? "-");
      return applyDiff(process, diff, applying.value("directory") ?? ".", Number(applying.value("p") ?? 1));
    }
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

/** The answer of `git rev-parse` to a question about the repository's folders. */
function located({ args, launch: { cwd }, disk }: Process): string {
  const [question = "", ...others] = args.filter((arg) => !arg.startsWith("--path-format"));
  if (others.length || !isKnown(cwd) || !/^--(?:show-toplevel|(?:absolute-)?git-dir|git-common-dir)$/.test(question)) {
    return UNKNOWN;
  }
  const repository = repositoryAt(disk.destination(cwd));
  const root = repository?.root ?? (isInside(disk.start, cwd) ? disk.start : UNKNOWN);
  if (question === "--show-toplevel") return root;
  return (question === "--git-common-dir" ? repository?.commonDir : repository?.gitDir) ?? `${root}/.git`;
}

function repositoryAt(folder: string): ReturnType<typeof findRepository> {
  try {
    return findRepository(folder);
  } catch {
    // A folder that cannot be examined must not end the analysis of the rest.
    return undefined;
  }
}
