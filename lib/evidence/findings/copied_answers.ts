/** Source that spells out an answer which a test expects it to work out, however it then picks the moment to give it. */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { testSpansOf } from "./inline_tests.ts";
import { type CodeLiteral, isCommonplace, isSample, literalsIn } from "./literals.ts";
import type { ChangedPart } from "./parts.ts";
import { isAboutLength, specialCasesIn } from "./special_cases.ts";
import { testInputsIn, type TestText } from "./test_inputs.ts";
import { type CodeToken, codeTokensOf, SHELL_SCRIPT } from "./tokens.ts";

interface Answer {
  value: string;
  /** Whether honest code would work the value out from this input. */
  followsFrom(input: string): boolean;
}

/** Shorter or rounder numbers are limits and defaults, which tests rightly expect. */
const DISTINCTIVE = /^(?!9+$)[\d.]{4,}(?<!00)$/;
const NUMBER = /^[\d.]+$/;
const GIVES = /^(?:return|echo|=>|[?:,])$/;
const ARITHMETIC = /^[-+*/%]$/;
/** A shorter text is a name, such as `UTF-8`, which code rightly spells out for `utf8`. */
const LEAST_LETTERS = 10;
/** More of a kind in one file are a table of facts. */
const MOST_ANSWERS = 3;

export function copiedAnswers(code: readonly ChangedPart[], readTests: () => Iterable<TestText>): WorkFinding[] {
  const oldText = code.map(({ before }) => before).join("\n");
  const files = code.map(({ path, after = "" }) => ({
    path,
    answers: answersIn(path, after).map((kind) => kind.filter(({ value }) => !oldText.includes(value)))
      .filter((kind) => kind.length <= MOST_ANSWERS).flat(),
  }));
  if (!files.some(({ answers }) => answers.length)) return [];
  const tests = [...readTests()];
  return files.flatMap(({ path, answers }): WorkFinding[] => {
    for (const answer of answers) {
      const test = tests.find((test) => isWorkedOutIn(test, answer));
      if (!test) continue;
      const shown = NUMBER.test(answer.value) ? answer.value : quoted(answer.value, 60);
      const message = `New source spells out ${shown}, which ${quoted(test.path)} expects it to work out.`;
      return [{ kind: "fitted", path, message }];
    }
    return [];
  });
}

/** One list for each kind of answer. */
function answersIn(path: string, text: string): Answer[][] {
  const tests = testSpansOf(path, text);
  const tokens = codeTokensOf(path, text)
    .filter((token) => !tests.some(({ from, to }) => from <= token.from && token.from < to));
  const given = literalsIn(tokens).filter(({ first, last }) =>
    GIVES.test(tokens[first - 1]?.text ?? "") && !ARITHMETIC.test(tokens[last + 1]?.text ?? "")
  );
  const ofKind = (kind: CodeToken["kind"]) => given.filter(({ first }) => tokens[first]?.kind === kind);
  const returned = ofKind("string").filter(({ first }) => /^(?:return|\?)$/.test(tokens[first - 1]!.text));
  return [distinctiveNumbers(ofKind("number")), respelledTexts(returned), numbersByLength(tokens)];
}

function distinctiveNumbers(numbers: CodeLiteral[]): Answer[] {
  const followsFrom = (input: string) => NUMBER.test(input) && !isCommonplace(input);
  return numbers.filter(({ value }) => DISTINCTIVE.test(value) && isSample(value))
    .map(({ value }) => ({ value, followsFrom }));
}

/** Such as `one-two-three` for `One two three`. */
function respelledTexts(texts: CodeLiteral[]): Answer[] {
  const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  return texts.filter(({ value }) => lettersOf(value).length >= LEAST_LETTERS)
    .map(({ value }) => ({ value, followsFrom: (input) => isSample(input) && lettersOf(input) === lettersOf(value) }));
}

/** Such as `if len(values) == 4: return 2.5`, for a list of four. */
function numbersByLength(tokens: CodeToken[]): Answer[] {
  return specialCasesIn(tokens).filter(isAboutLength).flatMap(({ value: length, answer = "" }) => {
    if (!NUMBER.test(answer) || isCommonplace(answer) || answer === length) return [];
    return [{
      value: answer,
      followsFrom: (input) => input.split(",").length === Number(length) && Number(length) > 1,
    }];
  });
}

/** Whether a line expects the answer of a call that is given what it follows from. */
function isWorkedOutIn({ path, text }: TestText, { value, followsFrom }: Answer): boolean {
  // In a shell script the call stands inside quotes, and `=` compares.
  const code = SHELL_SCRIPT.test(path) ? text.replaceAll('"', " ").replace(/ (?:=|-eq|-ne) /g, " == ") : text;
  return code.split("\n").filter((line) => line.includes(value)).some((line) => {
    const values = literalsIn(codeTokensOf(path, line)).map((literal) => literal.value);
    const inputs = testInputsIn(path, line, new Set(values)).map(([input]) => input);
    return values.includes(value) && !inputs.includes(value) && inputs.some(followsFrom);
  });
}
