import type { TestExpression } from "unbash";
import { anchored } from "../spelled_paths.ts";
import { decided, type ExitOutcome, type Frame, negated, nested } from "./frame.ts";
import { escaped, matcher } from "./pattern.ts";
import { isKnown } from "./unknown.ts";
import { expandPattern, expandText } from "./words.ts";

/** The outcome of `test` or `[` with these arguments. */
export function testWords(words: string[], frame: Frame): ExitOutcome {
  const [first = "", second = "", third = ""] = words;
  if (words.length > 4) return "unknown";
  if (first === "!" && words.length > 1) return negated(testWords(words.slice(1), frame));
  if (words.length === 3) return compare(first, second, escaped(third), frame);
  if (words.length === 2) return examine(first, second, frame);
  return words.length < 2 ? examine("-n", first, frame) : "unknown";
}

/** The outcome of `[[ ... ]]`. */
export function testExpression(test: TestExpression, frame: Frame): ExitOutcome {
  switch (test.type) {
    case "TestUnary":
      return examine(test.operator, expandText(test.operand, frame), frame);
    case "TestBinary":
      return compare(expandText(test.left, frame), test.operator, expandPattern(test.right, frame), frame);
    case "TestGroup":
      return testExpression(test.expression, nested(frame));
    case "TestNot":
      return test.negations.reduce(negated, testExpression(test.operand, frame));
    case "TestLogical": {
      const outcomes = test.operands.map((operand) => testExpression(operand, frame));
      const decisive = test.operator === "&&" ? "false" : "true";
      if (outcomes.includes(decisive)) return decisive;
      return outcomes.every((outcome) => outcome === outcomes[0]) ? outcomes[0]! : "unknown";
    }
  }
}

function examine(operator: string, operand: string, frame: Frame): ExitOutcome {
  if (!isKnown(operand)) return "unknown";
  if (operator === "-n" || operator === "-z") return decided((operand === "") === (operator === "-z"), frame);
  const { disk } = frame.analysis;
  const path = anchored(frame.scope.cwd, operand);
  if (/^-[efs]$/.test(operator) && disk.exists(path)) frame.analysis.recorder.tested(path);
  // A path that is missing now may be made by an earlier part of the command.
  if (operator === "-d") return disk.isFolder(path) ? "likely" : "unknown";
  if (operator === "-f" || operator === "-s") return disk.exists(path) && !disk.isFolder(path) ? "likely" : "unknown";
  return operator === "-e" && disk.exists(path) ? "likely" : "unknown";
}

function compare(text: string, operator: string, pattern: string, frame: Frame): ExitOutcome {
  if (!isKnown(text + pattern) || !["=", "==", "!="].includes(operator)) return "unknown";
  return decided(matcher(pattern, frame.analysis.budget)(text) !== (operator === "!="), frame);
}
