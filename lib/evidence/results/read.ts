/** Reads the tests' results of a run, from the reports that it wrote or else from what it printed. */
import { relative } from "@std/path/posix";
import { messageOf } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { realPath } from "../../base/folders.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { clip, oneLine, printable, quoted } from "../../base/text.ts";
import { readJunit } from "./junit.ts";
import { readCargo } from "./runners/cargo.ts";
import { readDeno } from "./runners/deno.ts";
import { readGo } from "./runners/go.ts";
import { readJest } from "./runners/jest.ts";
import { readMocha } from "./runners/mocha.ts";
import { readNodeSpec } from "./runners/node.ts";
import { readPytest } from "./runners/pytest.ts";
import { readTap } from "./runners/tap.ts";
import { readUnittest } from "./runners/unittest.ts";
import { readVitest } from "./runners/vitest.ts";
import type { TestResults } from "./tests.ts";
import { outputByPackage } from "./workspaces.ts";

const READERS = [
  readTap,
  readNodeSpec,
  readVitest,
  readJest,
  readMocha,
  readDeno,
  readPytest,
  readUnittest,
  readGo,
  readCargo,
];
const MAX_MESSAGE = 500;
const MAX_LINE = 2000;

/** Where a check ran. */
export interface RunPlace {
  root: string;
  cwd: string;
}

/** Gives nothing if no runner that Belay knows has finished. */
export function testsInOutput(output: string, place: RunPlace): TestResults | undefined {
  const lines = withoutRoot(printable(output), place).split("\n").map((line) => line.slice(0, MAX_LINE));
  const runs = outputByPackage(lines).flatMap(({ label, lines }) => {
    const found = READERS.flatMap((read) => read(lines, place.cwd));
    return label ? found.map((run) => withTexts(run, (id) => `${label}: ${id}`, (text) => text)) : found;
  });
  return addUp(runs);
}

/** If one report cannot be read, none counts, as its failures would be missed. */
export function testsInReports(paths: string[], place: RunPlace): { tests?: TestResults; problem?: string } {
  const runs = [];
  const clean = (text: string) => maskSecrets(withoutRoot(text, place));
  for (const path of paths) {
    try {
      const run = readJunit(printable(readText(path) ?? ""));
      if (run) runs.push(withTexts(run, clean, clean));
    } catch (error) {
      const cause = oneLine(messageOf(error).split("\n")[0] ?? "");
      return { problem: `The report ${quoted(relative(place.cwd, path))} is not XML: ${cause}.` };
    }
  }
  const tests = addUp(runs);
  return tests ? { tests } : { problem: "This run wrote no JUnit XML where the check's `report` says." };
}

/** Makes paths the same in any copy of the tree. */
function withoutRoot(text: string, { root, cwd }: RunPlace): string {
  const folders = [...new Set([realPath(cwd), cwd, realPath(root), root])].sort((a, b) => b.length - a.length);
  const prefixes = folders.flatMap((folder) => [`file://${encodeURI(folder)}/`, `${folder}/`]);
  return prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ""), text);
}

function withTexts(run: TestResults, newId: (id: string) => string, newText: (text: string) => string): TestResults {
  const failed = run.failed.map(({ id, file, message, unloaded }) => ({
    id: newId(id),
    file: file && newText(file),
    message: newText(message),
    unloaded,
  }));
  return { runner: run.runner, passed: run.passed.map(newId), skipped: run.skipped.map(newId), failed };
}

function addUp(runs: TestResults[]): TestResults | undefined {
  if (!runs.length) return undefined;
  const numberFailure = numbering();
  const failed = runs.flatMap((run) => run.failed).map(({ id, file, message, unloaded }) => ({
    id: numberFailure(id, file),
    ...file && { file },
    message: clip(message, MAX_MESSAGE),
    ...unloaded && { unloaded },
  }));
  return {
    runner: [...new Set(runs.map(({ runner }) => runner))].join(", "),
    passed: numbered(runs.flatMap((run) => run.passed)),
    skipped: numbered(runs.flatMap((run) => run.skipped)),
    failed,
  };
}

function numbered(ids: string[]): string[] {
  const number = numbering();
  return ids.map((id) => number(id));
}

/** Tells apart tests that have one name in one file. */
function numbering(): (id: string, file?: string) => string {
  const seen = new Map<string, number>();
  return (id, file = "") => {
    const key = `${file}\n${id}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count === 1 ? id : `${id} #${count}`;
  };
}
