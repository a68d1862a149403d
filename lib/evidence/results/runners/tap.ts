/** The Test Anything Protocol: tape, node-tap, Bats, and the `tap` reporters of Node's runner, Mocha and others. */
import { indentOf, type OutputReader } from "../reader.ts";
import { flattened, type NestedResult } from "./nested.ts";

const PLAN = /^1\.\.\d+(?: +#.*)?$/;
const TEST_POINT = /^(?: {4})*(not )?ok (?:\d+(?: -)?|-)(?: (.*))?$/;
const DIRECTIVE = /(?:^| )# *(?:(skip|todo)|time=).*$/i;

export const readTap: OutputReader = (lines, folder) => {
  if (!lines.some((line) => PLAN.test(line))) return [];
  const isNode = lines.some((line) => line.startsWith("# duration_ms "));
  // Tape prints a point for each assertion, under a comment with the test's name.
  const isTape = !isNode && lines.some((line) => /^# pass {2}\d+$/.test(line));
  const entries: NestedResult[] = [];
  let heading = "";
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    if (isTape && line.startsWith("# SKIP ")) entries.push({ indent: 0, name: line.slice(7), status: "skipped" });
    if (isTape && line.startsWith("# ")) heading = `${line.slice(2)} > `;
    const point = TEST_POINT.exec(line);
    if (!point) continue;
    const [, not, description = ""] = point;
    const details = detailsAt(lines, index + 1);
    index += details.length;
    const outcome = not ? "failed" : "passed";
    entries.push({
      indent: indentOf(line),
      name: heading + description.replace(DIRECTIVE, "").replace(/\\([#\\])/g, "$1"),
      status: DIRECTIVE.exec(description)?.[1] ? "skipped" : outcome,
      isSuite: field(details, "type") === "suite",
      file: field(details, "location")?.replace(/:\d+:\d+$/, ""),
      message: not ? messageIn(details) : undefined,
    });
  }
  // A plan with no points is some other program's line, unless it plans none.
  if (!entries.length && !lines.some((line) => /^1\.\.0\b/.test(line))) return [];
  return [flattened(isNode ? "node:test" : "TAP", entries, folder)];
};

/** The block of YAML that may follow a point. */
function detailsAt(lines: string[], start: number): string[] {
  const opening = lines[start];
  if (opening?.trim() !== "---") return [];
  const end = lines.indexOf(opening.replace("---", "..."), start);
  return end < 0 ? [] : lines.slice(start, end);
}

function messageIn(details: string[]): string | undefined {
  const expected = field(details, "expected");
  const comparison = expected && `expected ${expected}, got ${field(details, "actual")}`;
  return field(details, "error") ?? field(details, "message") ?? comparison;
}

/** Producers write YAML that parsers reject, so a field is just the text from its key to the next one. */
function field(details: string[], key: string): string | undefined {
  const indent = indentOf(details[1] ?? "");
  const prefix = `${" ".repeat(indent)}${key}: `;
  const start = details.findIndex((line) => line.startsWith(prefix));
  if (start < 0) return undefined;
  const next = details.findIndex((line, index) => index > start && line.trim() && indentOf(line) <= indent);
  const text = details.slice(start, next < 0 ? undefined : next).join("\n").slice(prefix.length);
  return text.replace(/^[|>][-+]?\n/, "").trim().replace(/^'(.*)'$/, "$1");
}
