/** Turns the nested results of TAP and of Node's runner into a list of tests. */
import { resolve } from "@std/path/posix";
import { readText } from "../../../base/files.ts";
import { noTests, type TestResults } from "../tests.ts";

/** A test or suite. Its own tests come before it, further in. */
export interface NestedResult {
  indent: number;
  name: string;
  status: "passed" | "skipped" | "failed";
  isSuite?: boolean;
  file?: string;
  message?: string;
}

const SCRIPT_NAME = /^[^\s]{1,250}\.[cm]?[jt]sx?$/;

export function flattened(runner: string, entries: NestedResult[], folder: string): TestResults {
  const waiting: NestedResult[] = [];
  for (const entry of entries) {
    const start = waiting.findLastIndex(({ indent }) => indent <= entry.indent) + 1;
    const inner = waiting.splice(start);
    for (const test of inner) waiting.push({ ...test, indent: entry.indent, name: `${entry.name} > ${test.name}` });
    if (standsForItself(entry, inner, folder)) waiting.push(entry);
  }
  const results = noTests(runner);
  for (const { name, status, file, message = "" } of waiting) {
    if (status !== "failed") results[status].push(name);
    else results.failed.push({ id: name, file, message, unloaded: testFile(name, folder)?.includes("node:test") });
  }
  return results;
}

function standsForItself({ name, status, isSuite }: NestedResult, inner: NestedResult[], folder: string): boolean {
  if (status === "failed") return !inner.some((test) => test.status === "failed");
  if (inner.length) return false;
  return status === "skipped" || !(isSuite || isFileWithoutTests(name, folder));
}

/** Node reports a file that declares no test as one test that passed. That is true only of a script of assertions. */
export function isFileWithoutTests(name: string, folder: string): boolean {
  const text = testFile(name, folder);
  return text !== undefined && (text.includes("node:test") || !/assert|expect|should|throw|exit/.test(text));
}

function testFile(name: string, folder: string): string | undefined {
  return SCRIPT_NAME.test(name) ? readText(resolve(folder, name)) : undefined;
}
