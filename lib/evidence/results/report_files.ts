/** Finds the reports that a run wrote. One that an earlier run left says nothing about this one. */
import { join, resolve } from "@std/path/posix";
import { entriesOf, statOf } from "../../base/files.ts";
import { matchesWord } from "../../shell/globs.ts";

/** Some file systems keep times in steps of two seconds. */
const CLOCK_STEP_MS = 2000;

/** Call this before the run, and what it gives afterwards. `report` is a file, a folder or a pattern. */
export function watchReports(report: string, folder: string): () => string[] {
  const startedAt = Date.now();
  const steps = report.split("/").filter(Boolean);
  const find = () => [...new Set(filesAt(report.startsWith("/") ? "/" : resolve(folder), steps))].sort();
  const before = new Map(find().map((path) => [path, writtenAt(path)]));
  return () =>
    find().filter((path) => writtenAt(path) !== before.get(path) && writtenAt(path) > startedAt - CLOCK_STEP_MS);
}

function writtenAt(path: string): number {
  return statOf(path)?.mtime?.getTime() ?? 0;
}

function filesAt(path: string, steps: string[]): string[] {
  const [step, ...rest] = steps;
  const info = statOf(path);
  if (step === undefined && info?.isFile) return [path];
  if (!info?.isDirectory) return [];
  if (step === undefined) return filesAt(path, ["**", "*.xml"]);
  if (!/[*?]/.test(step)) return filesAt(join(path, step), rest);
  const entries = entriesOf(path).filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  if (step !== "**") {
    return entries.filter(({ name }) => matchesWord(step, name)).flatMap(({ name }) => filesAt(join(path, name), rest));
  }
  const below = entries.filter(({ isDirectory }) => isDirectory).flatMap(({ name }) =>
    filesAt(join(path, name), steps)
  );
  return [...filesAt(path, rest), ...below];
}
