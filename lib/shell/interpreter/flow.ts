import type { Pipeline, Statement, SyntaxNode } from "unbash";
import { parseSource } from "../zsh.ts";
import { runAndOr, runCase, runIf } from "./branches.ts";
import { runCommand } from "./command.ts";
import { type ExitOutcome, type Frame, negated, nested, subshell } from "./frame.ts";
import { runArithmeticFor, runFor, runWhile } from "./loops.ts";
import { withRedirects } from "./redirects.ts";
import { runSubstitutions } from "./substitutions.ts";
import { testExpression } from "./tests.ts";

/** Follows shell text as a shell would, recording its effects instead of having them. */
export function runSource(text: string, frame: Frame): ExitOutcome {
  const { script, problem } = parseSource(text, frame.analysis.budget);
  if (problem) frame.analysis.recorder.syntaxError(problem);
  // What the parser made of a faulty script still counts, as a shell runs the lines before the fault.
  return runStatements(script.commands, frame);
}

export function runNode(node: SyntaxNode, frame: Frame): ExitOutcome {
  frame.analysis.budget.spend();
  switch (node.type) {
    case "Command":
      return runCommand(node, frame);
    case "Script":
    case "CompoundList":
      return runStatements(node.commands, frame);
    case "Pipeline":
      return runPipeline(node, frame);
    case "AndOr":
      return runAndOr(node, frame);
    case "Redirected":
      return withRedirects(node.redirects, frame, (inner) => runNode(node.command, inner));
    case "BraceGroup":
      return runNode(node.body, nested(frame));
    case "Subshell":
    case "Coproc":
      return runNode(node.body, subshell(nested(frame)));
    case "If":
      return runIf(node, nested(frame));
    case "Case":
      return runCase(node, nested(frame));
    case "For":
    case "Select":
      return runFor(node, nested(frame));
    case "While":
      return runWhile(node, nested(frame));
    case "ArithmeticFor":
      return runArithmeticFor(node, nested(frame));
    case "Function":
      frame.scope.define(node);
      return "likely";
    case "TestCommand":
      return testExpression(node.expression, frame);
    default:
      runSubstitutions(node, frame);
      return "unknown";
  }
}

function runStatements(statements: readonly Statement[], frame: Frame): ExitOutcome {
  let outcome: ExitOutcome = "likely";
  for (const { command, background } of statements) {
    if (frame.loop?.jump) break;
    outcome = runNode(command, background ? subshell(frame) : frame);
    if (background) outcome = "likely";
  }
  return outcome;
}

function runPipeline({ commands, prefixes }: Pipeline, frame: Frame): ExitOutcome {
  let outcome: ExitOutcome = "likely";
  let { input } = frame;
  const { runs } = frame.analysis.recorder.effects;
  const start = runs.length;
  for (const [index, command] of commands.entries()) {
    const pipe = { text: "" };
    const output = index === commands.length - 1 ? frame.output : pipe;
    outcome = runNode(command, commands.length === 1 ? frame : { ...subshell(frame), input, output });
    input = { text: pipe.text, source: { start, end: runs.length } };
  }
  return prefixes.filter(({ type }) => type === "Negation").reduce(negated, outcome);
}
