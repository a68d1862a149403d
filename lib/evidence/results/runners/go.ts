import { type OutputReader, type PrintedRun, runsIn } from "../reader.ts";
import { type FailedTest, noTests, type TestResults } from "../tests.ts";

const CLOSING = /^(ok|FAIL|\?) *\t(\S+)(\s+(?:[\d.]+s|\(cached\)|\[).*)$/;
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const RUNNING = /^=== (?:RUN|CONT|NAME) +(\S+)$/;
const MESSAGE = /^ {4,}\S|^panic: /;

/** Each package is a run of its own. */
export const readGo: OutputReader = (lines) => {
  const text = withoutJson(lines);
  return runsIn(text, CLOSING).map((run) => readPackage(run, text));
};

function readPackage({ before, closing: [, verdict, name = "", remark = ""] }: PrintedRun, all: string[]): TestResults {
  const results = noTests("go test");
  if (/\[(?:build|setup) failed\]/.test(remark)) {
    const start = all.findIndex((line) => line === `# ${name}` || line.startsWith(`# ${name} [`));
    const message = all.slice(Math.max(start, 0)).find((line) => /\.go:\d+:\d+: /.test(line)) ?? "";
    return { ...results, failed: [{ id: name, message, unloaded: true }] };
  }
  const messages = new Map<string, string>();
  let running = "";
  for (const line of before) {
    const [, outcome, test] = RESULT.exec(line) ?? [];
    running = test ?? RUNNING.exec(line)?.[1] ?? running;
    const id = running ? `${name} ${running}` : name;
    if (outcome === "PASS") results.passed.push(id);
    else if (outcome === "SKIP") results.skipped.push(id);
    else if (outcome === "FAIL") results.failed.push({ id, message: "" });
    else if (MESSAGE.test(line)) messages.set(id, `${messages.get(id) ?? ""}\n${line.trim()}`);
  }
  results.failed = verdict === "FAIL" ? ownFailures(results.failed, messages) : [];
  if (verdict === "FAIL" && !results.failed.length) {
    results.failed.push({ id: name, message: before.find((line) => line.startsWith("panic: ")) ?? "" });
  }
  // Where a command's own flags keep Go from being verbose, it names only the package.
  const ranUnnamed = verdict === "ok" && !running && !remark.includes("[no tests to run]");
  if (ranUnnamed) results.passed.push(`${name} (all its tests)`);
  return results;
}

/** A test that failed only because its subtests did is left out. */
function ownFailures(failed: FailedTest[], messages: Map<string, string>): FailedTest[] {
  return failed.map(({ id }) => ({ id, message: messages.get(id)?.trim() ?? "" }))
    .filter(({ id, message }) => message || !failed.some((other) => other.id.startsWith(`${id}/`)));
}

/** `go test -json` wraps the same text in events, and mixes those of the packages. */
function withoutJson(lines: string[]): string[] {
  const outputs = new Map<string, string>();
  const plain = [];
  for (const line of lines) {
    const event = eventIn(line);
    if (event) outputs.set(event.Package ?? "", (outputs.get(event.Package ?? "") ?? "") + (event.Output ?? ""));
    else plain.push(line);
  }
  return [...plain, ...[...outputs.values()].flatMap((output) => output.split("\n"))];
}

function eventIn(line: string): { Package?: string; Output?: string } | undefined {
  if (!/^\{"(?:Time|ImportPath)":/.test(line)) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
