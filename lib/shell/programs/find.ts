/**
 * `find` is judged without walking the tree. Its expression is tried on a few entries: the start itself, the folders
 * that matter most, an ordinary file and folder, and a stand-in for each pattern that it names.
 */
import { dirname, resolve } from "@std/path/posix";
import { hasWildcard, unescaped } from "../interpreter/pattern.ts";
import { isKnown, UNKNOWN } from "../interpreter/unknown.ts";
import { childOf } from "../spelled_paths.ts";
import { type Candidate, type Expression, type FindAction, MAYBE, parseExpression, YES } from "./find_expression.ts";
import { searchFor } from "./find_search.ts";
import { printLines, someIn } from "./printers.ts";
import type { Process } from "./process.ts";
import { filledIn } from "./xargs.ts";

/** A name that no pattern but `*` matches. */
const ORDINARY = "\u{10fffd}";

interface Probe extends Candidate {
  /** What the action is given for it. */
  standsAs: string;
  /** How sure the expression must be to pick it. */
  needs: number;
  /** The folder that it is an ordinary entry of. Picking it means picking everything in there. */
  typicalOf?: string;
}

export function find(process: Process): void {
  const words = [...process.args];
  let followsLinks = false;
  while (/^-(?:[HLPEXdsx]+|O\d|-)$/.test(words[0] ?? "")) {
    const flags = words.shift()!;
    if (/[HL]/.test(flags)) followsLinks = true;
  }
  // BSD also takes a start as the value of `-f`.
  const named: string[] = [];
  while (words[0] === "-f") named.push(...words.splice(0, 2).slice(1));
  const cut = words.findIndex((word) => /^(?:-.|[(!]$)/.test(word));
  const starts = [...named, ...words.splice(0, cut < 0 ? words.length : cut)];
  const expression = parseExpression(words, process.frame.analysis.budget);
  for (const start of starts.length ? starts : ["."]) {
    process.frame.analysis.budget.spend(words.length * (1 + expression.names.length + expression.paths.length));
    search(process, followsLinks ? childOf(start, "") : start, expression);
  }
}

function search(process: Process, start: string, expression: Expression): void {
  const picked = new Map<FindAction, Probe[]>();
  for (const probe of probes(process, start, expression)) {
    if (probe.depth < expression.minDepth || probe.depth > expression.maxDepth) continue;
    expression.test(probe, YES, (action, certainty) => {
      if (!picked.has(action)) picked.set(action, []);
      if (certainty >= probe.needs) picked.get(action)!.push(probe);
    });
  }
  // What was picked only stands for the real entries, so nothing is proved by comparing it.
  process.frame.analysis.guessing = true;
  for (const [action, found] of picked) {
    const whole = found.find(({ typicalOf }) => typicalOf)?.typicalOf;
    if (whole) {
      // A plain delete of each entry gets only the empty folders, unless the files go too.
      const deep = found.some(({ typicalOf, type }) => typicalOf === whole && type === "f");
      const kind = { conditions: process.frame.conditions, deep };
      process.frame.analysis.recorder.list(process.absolute(whole), [process.absolute(childOf(whole, "*"))], kind);
    }
    const paths = found.filter(({ typicalOf = whole }) => typicalOf === whole).map(({ standsAs }) => standsAs);
    const standIns = paths.length ? [...new Set(paths)] : [someIn(start)];
    noteSearch(process, start, standIns, action, expression);
    act(process, action, standIns);
  }
}

function noteSearch(
  process: Process,
  start: string,
  paths: string[],
  action: FindAction,
  expression: Expression,
): void {
  const isOnlyShown = action.name === "-prune" || (action.name.startsWith("-print") && !process.frame.output);
  if (isOnlyShown || !process.disk.isFolder(process.absolute(start))) return;
  const folder = process.disk.destination(process.absolute(start));
  const standIns = paths.filter((path) => path !== start).map((path) => process.absolute(path));
  process.frame.analysis.recorder.standFor(standIns, searchFor(action, expression, start, folder));
}

function probes(process: Process, start: string, { names, paths, minDepth }: Expression): Probe[] {
  const { disk } = process;
  const absolute = process.absolute(start);
  const isFile = disk.exists(absolute) && !disk.isFolder(absolute);
  if (isFile) return [{ path: start, standsAs: start, type: "f", depth: 0, needs: MAYBE }];
  const below = (relative: string, rest: Partial<Probe>): Probe => {
    const path = childOf(start, relative);
    return { path, standsAs: path, depth: relative.split("/").length, needs: YES, ...rest };
  };

  const prefix = isKnown(absolute) ? childOf(disk.destination(absolute), "") : UNKNOWN;
  const landmarks = disk.landmarks().filter((path) => path.startsWith(prefix) && path !== prefix)
    .map((path) => below(path.slice(prefix.length), { type: "d" }));
  const everything = { standsAs: childOf(start, "*"), typicalOf: start };
  const levels = "*/".repeat(Math.min(Math.max(minDepth - 1, 0), 16));
  const patterns = [
    ...names.map((name) => levels + name),
    ...paths.map((path) => path.startsWith(childOf(start, "")) ? path.slice(childOf(start, "").length) : path),
  ];
  const standIns = patterns
    .filter((pattern) => !/^\*?$/.test(pattern))
    .map((pattern) => below(hasWildcard(pattern) ? pattern : unescaped(pattern), { needs: MAYBE }))
    .filter(({ path }) => !landmarks.some((landmark) => landmark.path === path));
  return [
    { path: start, standsAs: start, type: "d", depth: 0, needs: YES },
    ...landmarks,
    below(ORDINARY, { ...everything, type: "d" }),
    below(ORDINARY, { type: "f", standsAs: someIn(start) }),
    below(`${ORDINARY}/${ORDINARY}`, { ...everything, type: "f", typicalOf: minDepth <= 1 ? start : undefined }),
    ...landmarks.map(({ path }) =>
      below(`${path.slice(childOf(start, "").length)}/${ORDINARY}`, {
        type: "f",
        standsAs: `${path}/*`,
        typicalOf: minDepth <= 1 ? path : undefined,
      })
    ),
    ...standIns,
  ];
}

function act(process: Process, { name, args }: FindAction, paths: string[]): void {
  if (name === "-delete") paths.forEach((path) => process.delete(path));
  else if (name === "-print" || name === "-print0") printLines(process, paths, name === "-print" ? "\n" : "\0");
  else if (name.startsWith("-f")) process.write(args[0]);
  else if (name === "-printf" || name === "-ls") process.print(UNKNOWN);
  else if (name !== "-prune") execute(process, args, paths, name.endsWith("dir"));
}

function execute(process: Process, args: string[], paths: string[], inItsFolder: boolean): void {
  const command = args.slice(0, /^[;+]$/.test(args.at(-1) ?? "") ? -1 : undefined);
  if (args.at(-1) === "+" && !inItsFolder) {
    process.spawn([...command.slice(0, -1), ...paths]);
    return;
  }
  for (const path of paths) {
    const absolute = process.absolute(path);
    const itsFolder = isKnown(absolute) ? dirname(resolve("/", absolute)) : UNKNOWN;
    const cwd = inItsFolder ? itsFolder : process.launch.cwd;
    process.spawn(command.map((word) => filledIn(process, word, "{}", inItsFolder ? absolute : path)), { cwd });
  }
}
