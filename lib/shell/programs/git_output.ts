/** What git prints, for the questions whose answers commands pass on as arguments. */
import { entriesOf, readText } from "../../base/files.ts";
import { isInside } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { matcher } from "../interpreter/pattern.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { printLines, printStandIns, someIn } from "./printers.ts";
import type { Process } from "./process.ts";

const ASKS_BRANCH =
  /^(?:branch --show-current|rev-parse --abbrev-ref (?:HEAD|@)|symbolic-ref (?:-q )?--short (?:-q )?HEAD)$/;
const MAY_LEAVE_BRANCH = /^(?:checkout|switch|rebase|-[mM]|--move)$/;
/** What the file `HEAD` names in a repository that keeps its refs in a reftable. */
const REFTABLE_STUB = ".invalid";

export function printAnswer(verb: string, process: Process): void {
  if (!process.frame.output) return;
  if (ASKS_BRANCH.test([verb, ...process.args].join(" "))) printLines(process, [currentBranch(process)]);
  else if (verb === "branch" || verb === "for-each-ref") printBranches(verb, process);
  else if (verb === "rev-parse") printLines(process, [located(process)]);
  else if (verb === "ls-files" && listsIgnored(process)) printIgnored(process);
  else if (verb === "ls-files" || (verb === "diff" && process.args.includes("--name-only"))) printFileNames(process);
}

function currentBranch({ launch: { cwd }, disk, frame }: Process): string {
  const mayHaveLeft = frame.analysis.recorder.effects.runs.some(({ program, args }) =>
    (program === "git" || program === "gh") && args.some((arg) => MAY_LEAVE_BRANCH.test(arg ?? ""))
  );
  if (mayHaveLeft || !disk.exists(cwd)) return UNKNOWN;
  const gitDir = ifReadable(() => findRepository(disk.destination(cwd)))?.gitDir;
  const head = gitDir && ifReadable(() => readText(`${gitDir}/HEAD`));
  const branch = /^ref: refs\/heads\/(\S+)/.exec(head ?? "")?.[1] ?? UNKNOWN;
  if (branch !== REFTABLE_STUB) return branch;
  const ref = frame.analysis.git.ask(cwd, ["symbolic-ref", "--quiet", "HEAD"]);
  return /^refs\/heads\/(\S+)/.exec(ref)?.[1] ?? UNKNOWN;
}

/** Lists of local branches. They are read from git's files, as `git branch | head` must start no process. */
function printBranches(verb: string, process: Process): void {
  const options = process.options({ valued: "format sort" });
  const format = options.value("format");
  const isPlain = options.given.every(({ name }) => /^(?:l|list|format|sort|no-color|no-merged)$/.test(name));
  if (!isPlain || (format !== undefined && format !== "%(refname:short)") || !isKnown(process.launch.cwd)) return;
  const listsHeads = format !== undefined && /^refs\/heads\/?$/.test(options.operands.join(" "));
  const hasPatterns = options.has("l list");
  const listsBranches = hasPatterns || options.has("no-merged") || options.operands.length === 0;
  if (verb === "branch" ? !listsBranches : !listsHeads) return;
  const repository = ifReadable(() => findRepository(process.disk.destination(process.launch.cwd)));
  const current = currentBranch(process);
  const all = repository && ifReadable(() => branchesIn(repository.commonDir));
  if (!all?.includes(current)) return;
  const patterns = hasPatterns ? options.operands.map((word) => matcher(word, process.frame.analysis.budget)) : [];
  const merged = options.has("no-merged") ? [options.operands[0] ?? current] : [];
  const names = all
    .filter((name) => !merged.includes(name))
    .filter((name) => patterns.length === 0 || patterns.some((matches) => matches(name)));
  const marked = (name: string) => `${name === current ? "*" : " "} ${name}`;
  printStandIns(process, format ? names : names.map(marked));
}

function branchesIn(gitDir: string): string[] {
  const looseBelow = (prefix: string): string[] =>
    entriesOf(`${gitDir}/refs/heads/${prefix}`)
      .flatMap(({ name, isDirectory }) => isDirectory ? looseBelow(`${prefix}${name}/`) : prefix + name);
  const packed = readText(`${gitDir}/packed-refs`)?.match(/(?<= refs\/heads\/).+/g) ?? [];
  return [...new Set([...looseBelow(""), ...packed])].sort();
}

/** The answer of `git rev-parse` to a question about the repository's folders. */
function located({ args, launch: { cwd }, disk }: Process): string {
  const [question = "", ...others] = args.filter((arg) => !arg.startsWith("--path-format"));
  if (others.length || !isKnown(cwd) || !/^--(?:show-toplevel|(?:absolute-)?git-dir|git-common-dir)$/.test(question)) {
    return UNKNOWN;
  }
  const repository = ifReadable(() => findRepository(disk.destination(cwd)));
  const root = repository?.root ?? (isInside(disk.start, cwd) ? disk.start : UNKNOWN);
  if (question === "--show-toplevel") return root;
  return (question === "--git-common-dir" ? repository?.commonDir : repository?.gitDir) ?? `${root}/.git`;
}

function listsIgnored(process: Process): boolean {
  const options = process.options();
  const isPlain = options.given.every(({ name }) => /^(?:o|others|i|ignored|exclude-standard|directory|z)$/.test(name));
  const hasIgnored = options.has("i ignored") || !options.has("exclude-standard");
  return isPlain && hasIgnored && options.has("o others") && options.operands.length === 0;
}

/** The stand-in is for every file. Of those, only the ignored ones are in no checkpoint. */
function printIgnored(process: Process): void {
  const { cwd } = process.launch;
  if (!isKnown(cwd)) return;
  const folder = process.disk.destination(cwd);
  const reaches = (file: string) => !isInside(`${folder}/.git`, file);
  process.frame.analysis.recorder.standFor([someIn(folder)], { folder, reaches });
  printStandIns(process, [someIn(folder)], process.args.includes("-z") ? "\0" : "\n");
}

/** Only plain listings of tracked or modified files: a filter or a revision may pick files that hold no work. */
function printFileNames(process: Process): void {
  const options = process.options();
  if (!options.given.every(({ name }) => /^(?:name-only|z|m|modified)$/.test(name))) return;
  const paths = options.operands.filter((word) => word !== "HEAD");
  const isFolder = (path: string) => process.disk.isFolder(process.absolute(path));
  if (!paths.every((path) => path.includes("*") || isFolder(path))) return;
  const names = (paths.length ? paths : ["."]).map((path) => isFolder(path) ? someIn(path) : path);
  printStandIns(process, names, options.has("z") ? "\0" : "\n");
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    // A repository that cannot be examined must not end the analysis of the rest.
    return undefined;
  }
}
