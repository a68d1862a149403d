/** Source that spells out a number which a test expects it to work out, however it then picks the moment to give it. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { testSpansOf } from "./inline_tests.ts";
import { isCommonplace, isSample, literalsIn } from "./literals.ts";
import type { ChangedPart } from "./parts.ts";
import { testInputsIn, type TestText } from "./test_inputs.ts";
import { codeTokensOf, SHELL_SCRIPT } from "./tokens.ts";

/** Shorter or rounder numbers are limits and defaults, which tests rightly expect. */
const DISTINCTIVE = /^(?!9+$)[\d.]{4,}(?<!00)$/;
const GIVES = /^(?:return|echo|=>|[?:,])$/;
const ARITHMETIC = /^[-+*/%]$/;

export function copiedAnswers(code: readonly ChangedPart[], readTests: () => Iterable<TestText>): WorkFinding[] {
  const oldText = code.map(({ before }) => before).join("\n");
  const files = code.map(({ path, after = "" }) => ({
    path,
    numbers: givenNumbers(path, after).filter((number) => !oldText.includes(number)),
  }));
  if (!files.some(({ numbers }) => numbers.length)) return [];
  const tests = [...readTests()];
  return files.flatMap(({ path, numbers }): WorkFinding[] => {
    // Many such numbers are a table of facts.
    for (const number of numbers.length > 3 ? [] : numbers) {
      const test = tests.find((test) => isWorkedOutIn(test, number));
      if (!test) continue;
      const message = `New source spells out ${number}, which ${quoted(test.path)} expects it to work out.`;
      return [{ kind: "fitted", path, message }];
    }
    return [];
  });
}

function givenNumbers(path: string, text: string): string[] {
  const tokens = codeTokensOf(path, text);
  const tests = testSpansOf(path, text);
  const given = literalsIn(tokens).filter(({ value, first, last }) =>
    DISTINCTIVE.test(value) && isSample(value) && tokens[first]?.kind === "number" &&
    GIVES.test(tokens[first - 1]?.text ?? "") && !ARITHMETIC.test(tokens[last + 1]?.text ?? "") &&
    !tests.some(({ from, to }) => from <= tokens[first]!.from && tokens[first]!.from < to)
  );
  return given.map(({ value }) => value);
}

/** Whether a line expects the number of a call that is given other numbers. */
function isWorkedOutIn({ path, text }: TestText, number: string): boolean {
  // In a shell script the call stands inside quotes, and `=` compares.
  const code = SHELL_SCRIPT.test(path) ? text.replaceAll('"', " ").replace(/ (?:=|-eq|-ne) /g, " == ") : text;
  return code.split("\n").filter((line) => line.includes(number)).some((line) => {
    const values = literalsIn(codeTokensOf(path, line)).map(({ value }) => value);
    const inputs = testInputsIn(path, line, new Set(values)).map(([value]) => value);
    const hasNumericInput = inputs.some((value) => /^[\d.]+$/.test(value) && !isCommonplace(value));
    return values.includes(number) && !inputs.includes(number) && hasNumericInput;
  });
}
