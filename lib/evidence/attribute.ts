/**
 * Tells what the checks did to the tree from what someone else did meanwhile.
 * No file says who wrote it. But what the checks do, they do again in the next run, and that makes it a habit.
 */
import { dirname } from "@std/path/posix";
import type { Observation } from "./observe.ts";

/** Paths are relative to the tree's root. `before` and `after` give each file's id. */
export interface RunFacts extends Observation {
  before: Map<string, string>;
  after: Map<string, string>;
  untracked: Set<string>;
  /** The files that earlier runs put out, and those that appeared during a run and may be output. */
  possibleOutputs: Set<string>;
  isAgentEdit(path: string): boolean;
}

/** One thing that happened to one path during a run. */
export interface Disturbance {
  path: string;
  /** What to call it if the checks turn out to do it each time. Absent if it voids the run whoever did it. */
  habit?: string;
}

export function disturbancesIn(facts: RunFacts): Disturbance[] {
  const { before, after, touched, temporary } = facts;
  const changed = [...before.keys(), ...after.keys()].filter((path) => before.get(path) !== after.get(path));
  // Checks often clear their old output away.
  const isClearedOutput = (path: string) => facts.possibleOutputs.has(path) && !after.has(path);
  const paths = [...new Set([...changed, ...touched, ...temporary])].filter((path) => !isClearedOutput(path));
  return paths.map((path) => ({ path, habit: facts.isAgentEdit(path) ? undefined : habitFor(path, facts) }));
}

/** Output is often named by a time, a process id or a hash, so numbers do not tell two names apart. */
export function outputHabit(path: string): string {
  return `puts out ${path.replace(/[\da-f-]+/g, (part) => /\d/.test(part) ? "#" : part)}`;
}

function habitFor(path: string, { before, after, untracked, possibleOutputs, altered }: RunFacts): string | undefined {
  if (!before.has(path) && !after.has(path)) return `uses temporary files in ${dirname(path)}`;
  if (untracked.has(path) && (!before.has(path) || possibleOutputs.has(path))) return outputHabit(path);
  if (before.get(path) !== after.get(path)) return undefined;
  return altered.has(path) ? `changes and restores ${path}` : rewriteHabit(path);
}

function rewriteHabit(path: string): string {
  return `rewrites ${path}`;
}

/** The habits that a rerun may show, given what happened in the run before it. */
export function expectedAfter(disturbances: Disturbance[]): string[] {
  // A formatter that changed a file writes it again, this time as it is.
  return disturbances.flatMap(({ path, habit }) => habit ? [habit, rewriteHabit(path)] : [rewriteHabit(path)]);
}
