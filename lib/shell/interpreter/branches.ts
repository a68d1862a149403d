import type { AndOr, Case, CompoundList, If } from "unbash";
import { conditional, decided, type ExitOutcome, type Frame, negated } from "./frame.ts";
import { matcher } from "./pattern.ts";
import type { Scope } from "./scope.ts";
import { isKnown } from "./unknown.ts";
import { expandPattern, expandText } from "./words.ts";

/** `a && b || c`, taken as stretches of the same operator: each goes on in the state that its last command left. */
export function runAndOr({ commands, operators }: AndOr, outer: Frame): ExitOutcome {
  const { interpreter } = outer.analysis;
  let outcome = interpreter.node(commands[0]!, outer);
  for (let next = 0; next < operators.length;) {
    const operator = operators[next];
    const asGoingOn = (result: ExitOutcome) => operator === "&&" ? result : negated(result);
    let frame = outer;
    let reached: ExitOutcome = "true";
    for (; operators[next] === operator; next++) {
      const goesOn = asGoingOn(outcome);
      if (goesOn === "false" || outer.loop?.jump) continue;
      if (goesOn !== "true" && frame.scope === outer.scope) {
        frame = conditional(outer, goesOn === "likely" ? outer.scope : outer.scope.fork());
        reached = goesOn;
      }
      const run = () => interpreter.node(commands[next + 1]!, frame);
      outcome = reached === "unlikely" ? outer.analysis.recorder.asFallback(run) : run();
    }
    if (reached === "unknown") outer.scope.join([frame.scope, outer.scope.fork()]);
    outcome = asGoingOn(both(reached, asGoingOn(outcome)));
  }
  return outcome;
}

/** Whether two things both succeed. */
function both(first: ExitOutcome, second: ExitOutcome): ExitOutcome {
  const worstFirst = ["false", "unlikely", "unknown", "likely", "true"] as const;
  return worstFirst.find((outcome) => outcome === first || outcome === second)!;
}

interface Arm {
  applies(frame: Frame): ExitOutcome;
  body: CompoundList;
}

export function runIf(node: If, frame: Frame): ExitOutcome {
  const arms: Arm[] = [node, ...node.elif].map(({ clause, then }) => ({
    applies: (frame) => frame.analysis.interpreter.node(clause, frame),
    body: then,
  }));
  if (node.else) arms.push({ applies: () => "true", body: node.else });
  return runFirstArm(arms, frame);
}

export function runCase({ word, items }: Case, frame: Frame): ExitOutcome {
  const subject = expandText(word, frame);
  const fallsThrough = items.some(({ terminator }) => terminator && terminator !== ";;");
  const arms = items.map(({ pattern, body }): Arm => ({
    body,
    applies(frame) {
      const patterns = pattern.map((choice) => expandPattern(choice, frame));
      if (fallsThrough || !isKnown(subject) || !patterns.every(isKnown)) return "unknown";
      return decided(patterns.some((choice) => matcher(choice, frame.analysis.budget)(subject)), frame);
    },
  }));
  return runFirstArm(arms, frame);
}

/** Runs every arm that may apply, and goes on in the state that the probable ones agree on. */
function runFirstArm(arms: Arm[], outer: Frame): ExitOutcome {
  const probable: Scope[] = [];
  let isSettled = false;
  let frame = outer;
  for (const { applies, body } of arms) {
    const outcome = applies(frame);
    if (outcome === "false") continue;
    if (outcome === "true" && frame === outer) return outer.analysis.interpreter.node(body, outer);
    const branch = conditional(outer, outer.scope.fork());
    const run = () => outer.analysis.interpreter.node(body, branch);
    if (isSettled || outcome === "unlikely") outer.analysis.recorder.asFallback(run);
    else run();
    if (!isSettled && outcome !== "unlikely") probable.push(branch.scope);
    isSettled ||= outcome === "true" || outcome === "likely";
    if (outcome === "true") break;
    frame = conditional(outer, outer.scope);
  }
  outer.scope.join(isSettled ? probable : [...probable, outer.scope.fork()]);
  return "likely";
}
