/** New tests that check nothing. They fail on the old source all the same, if it lacks a name that they use. */
import { addedLines } from "../findings/line_diff.ts";
import type { ChangedPart } from "../findings/parts.ts";
import { namesIn } from "../findings/renames.ts";
import { tokensOf } from "../findings/tokens.ts";
import { newFailures } from "../results/failures.ts";
import { type Assertion, assertionsIn } from "./assertions.ts";
import type { ResultPair } from "./compare.ts";

const LACKS_NAME =
  /is not a (?:function|constructor)|is not defined|does not provide an export|cannot find (?:module|symbol)|ImportError|ModuleNotFoundError|(?:module|type object) \S+ has no attribute|undefined: |undefined (?:method|reference)|uninitialized constant|error\[E04\d\d\]/i;

/** Whether all that fails only on the mixture does so for a name or a file that is not there. */
export function onlyLacksNames({ present, mixed }: ResultPair): boolean {
  const isNamed = Boolean(mixed.tests?.failed.length);
  const failures = newFailures(mixed, present);
  return failures.every(({ unloaded, message }) => unloaded || LACKS_NAME.test(isNamed ? message : mixed.tail));
}

const ASKS_ONLY_FOR_EXISTENCE =
  /^(?:assert(?:True|IsNotNone)?|expect|ok|equal|strictEqual|toBe(?:Defined|Truthy)?|callable|typeof|"function"|is|not|None|[tT]rue|===|\.)$/;
const DEFINES_TEST = /^(?:test|it|def|func|fn|void)$/;
const IMPORTS = /^\s*(?:import|from|use)\b|\brequire\(/;
const CHECKS_NOTHING =
  /^(?:test|it|describe|suite|require|import|async|function|if|print|log|Log|Logf|Println|Parallel)$/;
const MAY_FAIL = /^(?:throw|raise|panic|should|must\w*)$|^\/\/ (?:Unordered o|O)utput:|>>> /;

/** Whether the tests' new lines use a new name, and only import and call the source. Any other call may be a check. */
export function addsOnlyIdleTests(parts: ChangedPart[]): boolean {
  const source = parts.filter(({ role }) => role === "source");
  const [oldNames, names] = [namesIn(source, "before"), namesIn(source, "after")];
  const additions = parts.filter(({ role }) => role === "test").map(({ path, before, after }) => ({
    path,
    lines: addedLines(before, after),
  }));
  // With old names alone, a test that merely ends shows that a crash is mended.
  const words = additions.flatMap(({ lines }) => lines.join("\n").match(/\w+/g) ?? []);
  if (!words.some((word) => names.has(word) && !oldNames.has(word))) return false;
  return additions.every(({ path, lines }) =>
    isIdle(path, lines.filter((line) => !IMPORTS.test(line)).join("\n"), names)
  );
}

function isIdle(path: string, text: string, ofSource: Set<string>): boolean {
  const assertions = assertionsIn(path, text);
  // A variable of the test can share its name with one of the source.
  const asksAboutVariable = assertions.length > 0 && /\w :?= /.test(text);
  if (asksAboutVariable || !assertions.every((assertion) => saysNothing(assertion, ofSource))) return false;

  const tokens = tokensOf(path, assertions.reduce((rest, { source }) => rest.replace(source, ""), text));
  const code = tokens.filter(({ kind }) => kind !== "comment");
  const definesTest = code.some((token) => DEFINES_TEST.test(token.text));
  // Lines that define no test may be rows of a table, which an old assertion checks.
  if (code.length > 0 && !definesTest) return false;
  const called = code.filter(({ kind }, index) => {
    const isDefinition = /^(?:def|func|fn|void|class)$/.test(code[index - 1]?.text ?? "");
    return kind === "word" && code[index + 1]?.text === "(" && !isDefinition;
  });
  const mayFail = tokens.some((token) => MAY_FAIL.test(token.text));
  return !mayFail && called.every(({ text }) => ofSource.has(text) || CHECKS_NOTHING.test(text));
}

/** Such as `assert True`, or `expect(total).toBeDefined()`. */
function saysNothing({ source, tokens }: Assertion, ofSource: Set<string>): boolean {
  const callsSource = tokens.some(({ text }) => ofSource.has(text) && source.includes(`${text}(`));
  return !callsSource && tokens.every(({ text }) => ASKS_ONLY_FOR_EXISTENCE.test(text) || ofSource.has(text));
}
