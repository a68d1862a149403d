/** The detector functions of the shared pattern file. */
import { once } from "../../../base/once.ts";
import { listed } from "../../../base/text.ts";
import type { Fault } from "../finding.ts";
import { type Folder, within } from "../folder.ts";
import { matchedText } from "../script/regex_block.ts";
import { type Module, moduleOf, type Node, parentOf, placeOf } from "../syntax/module.ts";
import { dottedName, type FunctionNode, isFunction, keyOf, ofType, ownerOf, subtree, textOf } from "../syntax/nodes.ts";
import { originsOf, propertyOrigins } from "../syntax/origins.ts";
import { reachOf } from "../syntax/reach.ts";
import type { Layout } from "./layout.ts";

export interface Detector {
  name: string;
  node: FunctionNode;
  /** What it examines: a shell command, other text by regular expression, or something structural. */
  kind: "command" | "text" | "structure";
}

const COMMAND = /^(?:\w*(?:command|cmd)(?:line|str(?:ing)?|text)?)$/i;
const PATTERN_LIMIT = 2000;
const PROBE = /probe/i;
/** Where a project writes down what reviewers check. */
const GUIDANCE = ["rules", "agents", "commands", "skills"];

/** The top-level functions that are named as detectors and, in the pattern file, any exported one that makes findings. */
export function detectorsIn(module: Module, isPatternFile = false): Detector[] {
  return module.nodes.filter(isFunction).flatMap((node): Detector[] => {
    const name = nameOf(node);
    if (ownerOf(node).type !== "Program") return [];
    const own = subtree(node);
    const makesFindings = isPatternFile && !name.startsWith("_") &&
      propertyOrigins(module.program, name).includes(node) &&
      own.some((each) => each.type === "Property" && keyOf(each) === "severity");
    if (!name.startsWith("detect") && !makesFindings) return [];
    if (readsCommand(name, node)) return [{ name, node, kind: "command" }];
    const matches = ofType(own, "CallExpression").flatMap((call) => matchedText(call) ?? []);
    const readsText = matches.some((text) => !/path|file(?:name)?$/i.test(dottedName(text)));
    return [{ name, node, kind: readsText ? "text" : "structure" }];
  });
}

function readsCommand(name: string, node: FunctionNode): boolean {
  if (/(?:Bash|Shell|Command)$/.test(name)) return true;
  const parameters = node.params.flatMap((param) => subtree(param));
  if (parameters.some((each) => COMMAND.test(dottedName(each)))) return true;
  return subtree(node).some((each) => each.type === "MemberExpression" && keyOf(each) === "command");
}

export function* checkVariableSkipping(detectors: Detector[]): Generator<Fault> {
  for (const { name, node } of detectors.filter(({ kind }) => kind === "command")) {
    const code = reachOf(node).flatMap((each) => each.type === "Identifier" ? originsOf(each) : [each]);
    const patterns = ofType(code, "Literal").flatMap(({ regex }) => regex?.pattern.slice(0, PATTERN_LIMIT) ?? []);
    const takesOperand = patterns.some((pattern) => /(?:\\[Sw]|\.|\])[+*]/.test(pattern));
    const knowsVariables = patterns.some((pattern) => /\\\$|\[[^\]]*\$/.test(pattern)) ||
      code.some((each) => /^(?:\$[({]?|`)$/.test(textOf(each) ?? ""));
    if (!takesOperand || knowsVariables) continue;
    yield {
      ...warningAt(node),
      rule: "unskipped-variable",
      message:
        `${name} judges a command's operands as written, so it misjudges $VAR, \${VAR} and $(…), which the shell has yet to expand.`,
      fix: "Return null when the matched operand holds a $ or a backtick.",
    };
  }
}

export function* checkFixtures(detectors: Detector[], folder: Folder, layout: Layout): Generator<Fault> {
  for (const { name, node, kind } of detectors) {
    const names = folder.list(fixturesOf(name, layout));
    const lacking = ["clean-", "flag-", ...(kind === "command" ? ["skip-"] : [])]
      .filter((prefix) => !names.some((each) => each.startsWith(prefix)));
    if (!lacking.length) continue;
    const kinds = listed(lacking.map((prefix) => `${prefix}*`));
    yield {
      ...warningAt(node),
      rule: "detector-fixtures",
      message: `${name} has no ${kinds} fixture, so nothing shows when it drifts.`,
      fix: `Add to ${fixturesOf(name, layout)}/ an input that passes (clean-*), one that is caught (flag-*)` +
        `${kind === "command" ? " and one with a shell variable (skip-*)" : ""}.`,
    };
  }
}

export function* checkProbes(detectors: Detector[], folder: Folder, layout: Layout): Generator<Fault> {
  const textsIn = (path: string) =>
    folder.list(path).filter((name) => name.endsWith(".md")).map((name) => folder.read(within(path, name)) ?? "");
  const guidance = once(() => {
    const folders = GUIDANCE.flatMap((name) => folder.walk(within(layout.home, name)));
    return folders.flatMap(textsIn).filter((text) => PROBE.test(text));
  });
  for (const { name, node } of detectors.filter(({ kind }) => kind === "text")) {
    const fixtures = fixturesOf(name, layout);
    const nearby = [withComments(node), ...folder.list(fixtures), ...textsIn(fixtures)];
    if (nearby.some((text) => PROBE.test(text)) || guidance().some((text) => text.includes(name))) continue;
    yield {
      ...warningAt(node),
      rule: "detector-probe",
      message: `${name} judges text by its wording and names no review-time probe, so a rewording passes unseen.`,
      fix: "Name the probe that checks the same thing at review, in the comment above the detector or in its rule.",
    };
  }
}

function warningAt(node: Node): Pick<Fault, "file" | "line" | "harnesses" | "severity"> {
  return { ...placeOf(node), harnesses: [], severity: "warning" };
}

function fixturesOf(name: string, { home }: Layout): string {
  return within(home, "audit-fixtures/violation-patterns", name);
}

function nameOf(node: FunctionNode): string {
  const parent = parentOf(node)!;
  if (parent.type === "VariableDeclarator") return dottedName(parent.id);
  return (parent.type === "AssignmentExpression" ? keyOf(parent.left) : keyOf(parent)) ?? node.id?.name ?? "";
}

/** A function's source with all that stands between it and the function before: its comments and its patterns. */
function withComments(node: Node): string {
  const { nodes, text } = moduleOf(node);
  const earlier = nodes.filter((each) => isFunction(each) && each.end <= node.start);
  const start = earlier.reduce((last, each) => Math.max(last, each.end), 0);
  return text.slice(start, node.end);
}
