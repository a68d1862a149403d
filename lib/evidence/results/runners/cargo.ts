import { countOf, messageAt, type OutputReader, type PrintedRun, runsIn, withCounts } from "../reader.ts";
import { type FailedTest, noTests, type TestResults } from "../tests.ts";

const RUNNER = "cargo test";
const CLOSING = /^test result: (?:ok|FAILED)\. (.*)$/;
const TARGET = /^ +Running (?:unittests )?(\S+) \(.*\/([^/]+)-[0-9a-f]+\)$/;
const TEST = /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (ok|ignored)\b/;
const UNCOMPILED = /^error: could not compile `(.+?)`/;

/** Each test executable is a run of its own. */
export const readCargo: OutputReader = (lines) => [...runsIn(lines, CLOSING).map(readTarget), ...compileErrors(lines)];

function readTarget({ before, closing: [, summary = ""] }: PrintedRun): TestResults {
  const [, file, crate] = TARGET.exec(before.findLast((line) => TARGET.test(line)) ?? "") ?? [];
  const target = file?.startsWith("src/") ? crate : file;
  // A test in a doc comment is named by its line, which moves with every edit above it.
  const idOf = (name: string) => (target ? `${target} ` : "") + name.replace(/(?: -)? \(line \d+\)$/, "");
  const results = noTests(RUNNER);
  for (const line of before) {
    const [, name, outcome] = TEST.exec(line) ?? [];
    if (name) results[outcome === "ok" ? "passed" : "skipped"].push(idOf(name));
  }
  const failed = countOf(summary, "failed");
  const listStart = before.lastIndexOf("failures:") + 1;
  const failedNames = listStart ? before.slice(listStart, listStart + failed).map((line) => line.trim()) : [];
  results.failed = failedNames.map((name) => ({ id: idOf(name), message: panicOf(name, before) }));
  return withCounts(results, { passed: countOf(summary, "passed"), skipped: countOf(summary, "ignored"), failed });
}

function panicOf(name: string, lines: string[]): string {
  const start = lines.indexOf(`---- ${name} stdout ----`);
  return start < 0 ? "" : messageAt(lines, start + 1).replace(/^[^]*?panicked at /, "");
}

function compileErrors(lines: string[]): TestResults[] {
  const crates = new Set(lines.flatMap((line) => UNCOMPILED.exec(line)?.[1] ?? []));
  if (!crates.size) return [];
  const start = lines.findIndex((line) => /^error(?:\[E\d+\])?: /.test(line));
  const message = lines.slice(start, start + 2).join("\n");
  const failed: FailedTest[] = [...crates].map((id) => ({ id, message, unloaded: true }));
  return [{ ...noTests(RUNNER), failed }];
}
