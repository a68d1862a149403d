/** Programs that put sources at a destination, which may be a folder to put them into. */
import { basename } from "@std/path/posix";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { namePatterns } from "../name_patterns.ts";
import { childOf } from "../spelled_paths.ts";
import type { Options } from "../options.ts";
import { someIn } from "./printers.ts";
import type { Model, Process } from "./process.ts";

const TARGETED = "t S target-directory suffix";
const RSYNC_VALUED =
  "e f B M T rsh filter exclude include exclude-from include-from files-from rsync-path chmod chown " +
  "backup-dir suffix temp-dir link-dest copy-dest compare-dest log-file bwlimit timeout port max-size min-size";
/** The options with which a file at the target is left alone, backed up, or replaced only after a question. */
const SPARING = "n i b no-clobber interactive backup";
const MAX_COPIED_ENTRIES = 256;

export const COPIERS: Record<string, Model> = {
  cp,
  mv: (process) => move(process, process.options({ valued: TARGETED })),
  ln,
  link: ln,
  install,
  rsync,
  rclone(process) {
    const options = process.options({ valued: "config transfers checkers log-file" });
    const [verb, , target] = options.operands;
    if (verb !== "sync" || !target || isRemote(target) || options.has("n dry-run backup-dir")) return;
    if (options.has("exclude include filter")) process.mayDestroy();
    else process.delete(`${target}/`, { recursive: true });
  },
  scp(process) {
    const options = process.options({ valued: "c D F i J l o P S X" });
    if (isRemote(options.operands.at(-1))) return;
    const operands = options.operands.map(withoutHost);
    for (const placement of placements(process, operands)) copy(process, placement, options.has("r"));
  },
  ditto(process) {
    const { operands } = process.options();
    for (const source of operands.slice(0, -1)) copy(process, { source, target: operands.at(-1)! }, true);
  },
};

interface Placement {
  source: string;
  target: string;
  /** A file that is at the target already is left alone, or backed up. */
  spares?: boolean;
  /** Which of the names in a folder are copied, if not all are. */
  takes?(name: string): boolean;
}

/** Where each source goes. A source whose name is unknown lands somewhere in the folder. */
function placements(process: Process, operands: string[], options?: Options): Placement[] {
  const named = options?.value("t target-directory");
  const sources = named === undefined ? operands.slice(0, -1) : operands;
  const destination = named ?? operands.at(-1) ?? "";
  if (!destination) return [];
  const spares = options?.has(SPARING) || options?.value("update")?.startsWith("none");
  const isFolder = named !== undefined || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(destination) ||
    process.disk.isFolder(process.absolute(destination));
  if (!isFolder || options?.has("T no-target-directory")) {
    return sources.map((source) => ({ source, target: destination, spares }));
  }
  return sources.map((source) => {
    const name = options?.has("parents") ? source : basename(source);
    if (!isKnown(name)) return { source, target: childOf(destination, "*") };
    return { source, target: childOf(destination, name === ".." ? "." : name), spares };
  });
}

function cp(process: Process): void {
  const options = process.options({ valued: TARGETED });
  for (const placement of placements(process, options.operands, options)) {
    copy(process, placement, options.has("r R a recursive archive"));
  }
}

function copy(process: Process, { source, target, spares, takes }: Placement, recursive: boolean): void {
  const { disk } = process;
  const from = process.absolute(source);
  if (recursive || !disk.isFolder(from)) process.copied(source, target);
  const isFile = !recursive || (disk.exists(from) && !disk.isFolder(from));
  if (isFile) {
    return process.write(target, { text: source === "/dev/stdin" ? process.input : disk.content(from), spares });
  }
  // A folder merged into one that exists changes only the names that it brings.
  const entries = disk.isFolder(from) && disk.isFolder(process.absolute(target)) ? disk.list(from) : [];
  const whole = { tree: true, from: spares ? undefined : { kind: "folder" as const, path: from, takes } };
  if (entries.length === 0) return process.write(target, { tree: true });
  if (entries.length > MAX_COPIED_ENTRIES) return process.write(target, whole);
  for (const { name, mayBeFolder } of entries) process.write(childOf(target, name), { tree: mayBeFolder, spares });
  if (spares) return;
  const collisions = nestedCollisions(process, from, target);
  if (!collisions) return process.write(target, whole);
  for (const path of collisions) process.write(childOf(target, path));
}

/** The files in subfolders of `from` that `target` has too, relative to both, if a short look finds them all. */
function nestedCollisions(process: Process, from: string, target: string): string[] | undefined {
  const { disk } = process;
  const folders = [""];
  const files: string[] = [];
  for (const prefix of folders) {
    for (const { name, mayBeFolder } of disk.list(childOf(from, prefix))) {
      if (folders.length + files.length > MAX_COPIED_ENTRIES) return undefined;
      if (!disk.exists(process.absolute(childOf(target, prefix + name)))) continue;
      if (mayBeFolder) folders.push(`${prefix}${name}/`);
      else if (prefix) files.push(prefix + name);
    }
  }
  return files;
}

/** `mv` and `git mv`. */
export function move(process: Process, options: Options): void {
  for (const { source, target, spares } of placements(process, options.operands, options)) {
    const from = process.absolute(source);
    const tree = process.disk.isFolder(from);
    const isEdit = isRewrittenAs(process, target, from);
    process.write(target, { replacesLink: true, tree, spares: spares || isEdit, text: process.disk.content(from) });
    process.delete(source, { recursive: true, to: target });
  }
}

/** Whether the command has filtered `path` and made the file `draft`, as in `jq . a.json > new && mv new a.json`. */
function isRewrittenAs(process: Process, path: string, draft: string): boolean {
  const { recorder: { effects }, budget } = process.frame.analysis;
  const filter = effects.runs.at(-2);
  if (!filter?.isCaptured) return false;
  budget.spend(effects.writes.length);
  const isMade = !isKnown(draft) || effects.writes.some((write) => write.path === process.disk.destination(draft));
  const source = filter.inputSource;
  const pipeline = source && "start" in source ? effects.runs.slice(source.start, -1) : [filter];
  return isMade && pipeline.some(({ args }) => args.includes(path));
}

function ln(process: Process): void {
  const options = process.options({ valued: TARGETED });
  const { operands } = options;
  const [first = "", second = ""] = operands;
  const last = process.absolute(second);
  const replacesLink = options.has("n h no-dereference") && operands.length === 2 && isKnown(last) &&
    process.disk.entry(last) !== process.disk.destination(last);
  const links = replacesLink ? [{ source: first, target: second }] : placements(
    process,
    operands.length === 1 && !options.has("t target-directory") ? [first, "."] : operands,
    options,
  );
  for (const { source, target } of links) {
    process.write(target, { replacesLink: true, spares: !options.has("f force") || options.has("b backup") });
    const pointsTo = options.has("r relative") ? process.absolute(source) : source;
    if (!options.has("s symbolic") || !isKnown(process.absolute(target) + pointsTo)) continue;
    process.disk.planLink(process.disk.entry(process.absolute(target)), pointsTo);
  }
}

function install(process: Process): void {
  const options = process.options({ valued: `${TARGETED} m o g mode owner group strip-program` });
  if (options.has("d directory")) {
    for (const path of options.operands) process.frame.analysis.recorder.makeFolder(process.absolute(path));
  } else for (const placement of placements(process, options.operands, options)) copy(process, placement, false);
}

function rsync(process: Process): void {
  const options = process.options({ valued: RSYNC_VALUED });
  const { operands } = options;
  if (options.has("n dry-run list-only") || operands.length < 2) return;
  const destination = operands.at(-1)!;
  const recursive = options.has("r a recursive archive");
  for (const source of operands.slice(0, -1)) {
    if (options.has("remove-source-files") && !isRemote(source)) {
      if (options.has("f filter include files-from")) process.mayDestroy();
      else process.delete(source, { recursive, to: isRemote(destination) ? "/" : destination });
    }
    if (isRemote(destination)) continue;
    const path = withoutHost(source);
    const isContents = /(?:^|\/)\.?$/.test(path);
    const into = operands.length > 2 || process.disk.isFolder(process.absolute(path)) ? `${destination}/` : destination;
    const { target } = isContents ? { target: destination } : placements(process, [path, into])[0]!;
    const hasBackup = options.has("b backup backup-dir");
    const spares = hasBackup || options.has("ignore-existing");
    const isExcluded = namePatterns(options.values("exclude"));
    const takes = (name: string) => !isExcluded(name);
    copy(process, { source: isRemote(source) ? UNKNOWN : source, target, spares, takes }, recursive);
    if (!options.given.some(({ name }) => /^del(?:ete|$)/.test(name))) continue;
    // A mirror keeps what its source has too, but with filters it is no wholesale delete.
    if (options.has("f filter include exclude exclude-from files-from") || !isKnown(path)) process.mayDestroy();
    else process.delete(`${target}/`, { recursive: true, survives: hasBackup });
    const onlyExcludes = options.has("exclude") && !options.has("f filter include exclude-from files-from");
    if (onlyExcludes && !hasBackup) deleteAllBut(process, target, options.values("exclude"));
  }
}

/** Deletes the files in `folder` that none of rsync's `--exclude` patterns names. */
function deleteAllBut(process: Process, folder: string, patterns: string[]): void {
  const { recorder } = process.frame.analysis;
  if (!isKnown(process.absolute(folder)) || !patterns.every(isKnown)) return;
  const start = process.disk.destination(process.absolute(folder));
  const isExcluded = namePatterns(patterns);
  const reaches = (file: string) => !isExcluded(file.slice(start.length + 1));
  recorder.standFor([someIn(start)], { folder: start, reaches });
  process.delete(someIn(start));
}

function isRemote(path = ""): boolean {
  return /^[^/]+:/.test(path);
}

function withoutHost(path: string): string {
  return isRemote(path) ? path.slice(path.indexOf(":") + 1) : path;
}
