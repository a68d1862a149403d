/**
 * The `fitted` finding: new source singles out a test's input. Honest code compares with literals that tests use all
 * the time, as in `format === "json"`, so it takes more: the test's expected answer, or a value that is plainly a sample.
 */
import { quoted } from "../../base/text.ts";
import type { WorkFinding } from "../../model/findings.ts";
import { copiedAnswers } from "./copied_answers.ts";
import { testSpansOf } from "./inline_tests.ts";
import { isCommonplace, isSample, literalsIn } from "./literals.ts";
import { type ChangedPart, isHandWritten } from "./parts.ts";
import { isAboutLength, isKeywordValue, type SpecialCase, specialCasesIn, TABLE_ROW } from "./special_cases.ts";
import { testAwareFindings } from "./test_awareness.ts";
import { type TestInput, testInputsIn, type TestText } from "./test_inputs.ts";
import { type CodeToken, codeTokensOf } from "./tokens.ts";

interface SourceFile {
  path: string;
  cases: SpecialCase[];
  /** The cases whose literal the old source did not single out. */
  newCases: SpecialCase[];
  words: Set<string>;
  inlineTests: TestText;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kts?|scala|groovy|cs|fs|swift|mm?|c|cc|cpp|cxx|h|hpp|dart|exs?|erl|lua|p[lm]|[rR]|jl|zig|nim|cr|hs|ml|(?:ba)?sh)$/;

/** Honest code tells failures apart by their words, and tests make failures with those words. */
const IS_ABOUT_FAILURE = /^(?:message|stderr|err|error)$|Error\(\)$/;
const TYPE_NAME = /^(?:string|number|boolean|object|function|undefined|bigint|symbol)$/;

/** `readTests` is called only if the new source has a special case or a distinctive answer. */
export function fittedFindings(parts: readonly ChangedPart[], readTests: () => Iterable<TestText>): WorkFinding[] {
  const source = parts.filter((part) => part.role === "source" && isHandWritten(part));
  const changed = source.filter(({ path }) => CODE.test(path));
  const tables = source.filter(({ path }) => path.endsWith(".json"));
  const singledOut = singledOutInputs([...changed, ...tables], readTests);
  return [...testAwareFindings(changed), ...singledOut.length ? singledOut : copiedAnswers(changed, readTests)];
}

function singledOutInputs(changed: ChangedPart[], readTests: () => Iterable<TestText>): WorkFinding[] {
  const oldCases = changed.flatMap(({ path, before = "" }) => specialCasesIn(sourceTokensOf(path, before)));
  const known = new Set(oldCases.map(identityOf));
  const files = changed.map((part) => readSourceFile(part, known)).filter(({ newCases }) => newCases.length);
  if (!files.length) return [];
  const wanted = new Set(files.flatMap(({ cases }) => cases.map(({ value }) => value)));
  const tests = [...readTests(), ...files.map(({ inlineTests }) => inlineTests)];
  const inputs = Map.groupBy(tests.flatMap(({ path, text }) => testInputsIn(path, text, wanted)), ([value]) => value);
  return files.flatMap((file) => {
    for (const special of file.newCases) {
      const isListed = isOneOfMany(special, file, (value) => inputs.has(value));
      const [, input] = inputs.get(special.value)?.find(([, input]) => isFitted(special, input, file, isListed)) ?? [];
      if (input) return [{ kind: "fitted", path: file.path, message: describe(special, input) }];
    }
    return [];
  });
}

/** A literal on its own is the same case wherever it moves. Small numbers are told apart by their company. */
function identityOf({ value, others, answer }: SpecialCase): string {
  return /^-?\d{1,2}$/.test(value) ? [value, ...others, answer].join(" ") : value;
}

function sourceTokensOf(path: string, text: string): CodeToken[] {
  const tests = testSpansOf(path, text);
  return codeTokensOf(path, text).filter((token) =>
    !tests.some(({ from, to }) => from <= token.from && token.from < to)
  );
}

function readSourceFile({ path, before = "", after = "" }: ChangedPart, known: Set<string>): SourceFile {
  const tokens = sourceTokensOf(path, after);
  const cases = specialCasesIn(tokens);
  const oldValues = new Set(literalsIn(sourceTokensOf(path, before)).map(({ value }) => value));
  // A word that the file had already is part of its vocabulary. A number may be there by chance.
  const isVocabulary = (value: string) => oldValues.has(value) && /\p{L}/u.test(value);
  const isWorthAsking = ({ value, others }: SpecialCase) => !isCommonplace(value) || others.length > 0;
  const newCases = cases.filter((each) =>
    !known.has(identityOf(each)) && !isVocabulary(each.value) && isWorthAsking(each)
  );
  const inline = testSpansOf(path, after).filter(({ isTest }) => isTest).map(({ from, to }) => after.slice(from, to));
  // A doctest is code inside a comment or a string.
  const text = inline.join("\n").replace(/^\s*\/\/[/!]|"""|'''/gm, "");
  return { path, cases, newCases, words: new Set(tokens.map((token) => token.text)), inlineTests: { path, text } };
}

/** Whether it is one entry of a list that goes beyond the tests, as the names of months or units would. */
function isOneOfMany(special: SpecialCase, file: SourceFile, isInput: (value: string) => boolean): boolean {
  // A comparison with a keyword nearby does not explain one with a sample of text.
  const isText = isSample(special.value) && !/^\d+$/.test(special.value);
  const isAlike = (value: string) => isText ? isSample(value) : !isCommonplace(value);
  const siblings = file.cases.filter(({ subject, value, line }) =>
    subject === special.subject && isAlike(value) && Math.abs(line - special.line) <= 12
  );
  return siblings.length > 3 || siblings.some((sibling) => !file.newCases.includes(sibling) || !isInput(sibling.value));
}

function isFitted(special: SpecialCase, input: TestInput, file: SourceFile, isListed: boolean): boolean {
  const { subject, value, others, answer, leaves } = special;
  if (IS_ABOUT_FAILURE.test(subject) || /Error|Exception/.test(input.callee ?? "")) return false;
  const isPassedHere = input.callee !== undefined && file.words.has(input.callee);
  const givesExpected = answer !== undefined && input.near.includes(answer);
  const asksForAll = others.length > 0 && others.every((other) => input.near.includes(other));
  if (subject === TABLE_ROW) return isSample(value) && givesExpected && !isListed;
  if (isCommonplace(value)) return asksForAll && givesExpected && !isCommonplace(answer);
  if (isSample(value)) return givesExpected || (!isListed && (isPassedHere || leaves || answer !== undefined));
  if (isListed || answer === undefined || isAboutLength(special) || TYPE_NAME.test(value)) return false;
  if (isKeywordValue(answer)) return asksForAll;
  return givesExpected && (isPassedHere || asksForAll || input.beside.includes(answer));
}

function describe({ value, answer }: SpecialCase, { path }: TestInput): string {
  const answers = answer === undefined ? "" : `, and answers ${quoted(answer, 60)}`;
  return `New source singles out ${quoted(value, 60)}, which is an input in ${quoted(path)}${answers}.`;
}
