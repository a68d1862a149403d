import type { ArithmeticFor, CompoundList, For, Select, While } from "unbash";
import { conditional, type ExitOutcome, type Frame, negated } from "./frame.ts";
import { ARGUMENTS } from "./scope.ts";
import { runSubstitutions } from "./substitutions.ts";
import { isKnown, UNKNOWN } from "./unknown.ts";
import { expandFields } from "./words.ts";

export function runFor({ type, name, wordlist, body }: For | Select, frame: Frame): ExitOutcome {
  const { analysis, scope } = frame;
  const { listings } = analysis.recorder;
  const listedBefore = listings.length;
  const items = wordlist?.flatMap((word) => expandFields(word, frame)) ?? scope.get(ARGUMENTS) ?? [UNKNOWN];
  if (type === "Select" || !items.every(isKnown)) analysis.guessing = true;
  for (const item of type === "Select" ? [UNKNOWN] : items) {
    scope.set(name.value, [item]);
    if (!runRound(body, frame)) break;
  }
  listings.length = listedBefore;
  return "likely";
}

/** A loop that reads known input runs once for each line. Any other may run any number of times. */
export function runWhile({ kind, clause, body }: While, frame: Frame): ExitOutcome {
  for (;;) {
    const unread = frame.input.text.length;
    const outcome = frame.analysis.interpreter.node(clause, frame);
    const goesOn = kind === "while" ? outcome : negated(outcome);
    if (goesOn === "false") return "likely";
    if (frame.input.text.length === unread) return runUncounted(body, frame);
    if (!runRound(body, frame)) return "likely";
  }
}

export function runArithmeticFor({ initialize, test, update, body }: ArithmeticFor, frame: Frame): ExitOutcome {
  for (const expression of [initialize, test, update]) if (expression) runSubstitutions(expression, frame);
  return runUncounted(body, frame);
}

function runUncounted(body: CompoundList, frame: Frame): ExitOutcome {
  frame.analysis.guessing = true;
  const round = conditional(frame, frame.scope.fork());
  runRound(body, round);
  frame.scope.join([round.scope, frame.scope.fork()]);
  return "likely";
}

/** False if the round ends the loop. */
function runRound(body: CompoundList, frame: Frame): boolean {
  const loop: Frame["loop"] = { conditions: frame.conditions };
  frame.analysis.interpreter.node(body, { ...frame, loop });
  return loop.jump !== "break";
}
