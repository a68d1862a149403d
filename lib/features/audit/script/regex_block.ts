/** Findings of severity `block` whose only evidence is a text match. */
import type { Fault } from "../finding.ts";
import { assignmentsTo, declarationOf, isReference } from "../syntax/bindings.ts";
import { ancestorsOf, type Node, type NodeOf, parentOf, placeOf, sourceOf } from "../syntax/module.ts";
import { type CallNode, dottedName, isFunction, keyOf, ofType, ownerOf, subtree, textOf } from "../syntax/nodes.ts";
import { originsOf } from "../syntax/origins.ts";
import { type Code, targetsOf } from "../syntax/reach.ts";
import { conditionsOf } from "./control_flow.ts";

/** Calls that ask the disk, another program or a parser. */
const STRUCTURAL_CALL =
  /(?:Sync|\.(?:resolve|relative|stat|access)|^(?:spawn|execFile))$|(?:^|\.)_?(?:parse|tokeni[sz]e)/;
const TESTS_FOR_ABSENCE = /^!|[^!=]===? *(?:null|0)/;
const PAYLOAD_FIELD = /^tool_?(?:input|name|response)$|^hook_event_name$|^event$/i;

/** The text that a call matches against a regular expression, if it is such a call. */
export function matchedText({ callee, arguments: [argument] }: CallNode): Node | undefined {
  if (callee.type !== "MemberExpression") return undefined;
  const method = keyOf(callee) ?? "";
  if (/^(?:match|matchAll|search)$/.test(method)) return callee.object;
  const isRegex = (node: Node) => node.type === "NewExpression" || node.type === "Literal" && node.regex !== undefined;
  return method === "test" || method === "exec" && originsOf(callee.object).some(isRegex) ? argument : undefined;
}

export function* checkRegexBlocks(code: Code, harnesses: Fault["harnesses"]): Generator<Fault> {
  const severities = ofType(code.nodes, "Property").filter((property) => keyOf(property) === "severity");
  for (const site of severities.flatMap((property) => blockingSites(property, code)).filter(restsOnRegex)) {
    yield {
      ...placeOf(site),
      harnesses,
      rule: "regex-block",
      severity: "warning",
      message: "This blocks on a regular expression alone, which harmless text can match and another spelling evades.",
      fix: 'Use severity "halt-and-report", or ground the block in a parsed command, a resolved path or file state.',
    };
  }
}

/** The places where it is decided that a `severity` is `block`: for a helper that always blocks, its calls. */
function blockingSites(severity: NodeOf<"Property">, { callers }: Code): Node[] {
  return originsOf(severity.value, callers).filter((origin) => textOf(origin) === "block").flatMap((literal) => {
    const isConstant = ownerOf(literal).type === "Program" && !conditionsOf(literal).length;
    const site = isConstant ? severity : literal;
    return conditionsOf(site).length ? [site] : callers.get(ownerOf(site)) ?? [];
  });
}

function restsOnRegex(site: Node): boolean {
  const conditions = conditionsOf(site).map((condition) => ({ ...condition, evidence: evidenceOf(condition.test) }));
  // Leaving on a match is an exemption; leaving on its absence makes the match the evidence.
  const match = conditions.find(({ test, isNegated, evidence }) =>
    evidence.some(isTextMatch) && isNegated === TESTS_FOR_ABSENCE.test(sourceOf(test))
  );
  // An early return before the match only picks the calls to look at.
  return match !== undefined &&
    !conditions.some(({ test, isNegated, evidence }) =>
      (!isNegated || test.start >= match.test.start) && evidence.some(isStructural)
    );
}

function isTextMatch(node: Node): boolean {
  const text = node.type === "CallExpression" ? matchedText(node) : undefined;
  return text !== undefined && !/path|file(?:name)?$|dir$|tool(?:_?name)?$/i.test(dottedName(text));
}

function isStructural(node: Node): boolean {
  if (node.type !== "CallExpression") return dottedName(node) === "process.env";
  return STRUCTURAL_CALL.test(dottedName(node.callee));
}

/** What a test is computed from. The trail stops at the payload, which every test shares. */
function evidenceOf(test: Node): Node[] {
  const evidence = new Set<Node>();
  const isShared = (node: Node) => {
    const parent = parentOf(node);
    return PAYLOAD_FIELD.test(keyOf(node) ?? "") || parent?.type === "CallExpression" && matchedText(parent) === node;
  };
  const sources = new Set([test]);
  for (const source of sources) {
    for (const node of isShared(source) ? [] : subtree(source, (child) => !isShared(child))) {
      evidence.add(node);
      for (const next of sourcesOf(node)) sources.add(next);
    }
  }
  return [...evidence];
}

function sourcesOf(node: Node): Node[] {
  if (node.type === "CallExpression") return targetsOf(node.callee);
  const declaration = node.type === "Identifier" && isReference(node) ? declarationOf(node) : undefined;
  if (!declaration || PAYLOAD_FIELD.test(declaration.name)) return [];
  const declarator = ancestorsOf(declaration).find((each) => each.type === "VariableDeclarator" || isFunction(each));
  const initial = declarator?.type === "VariableDeclarator" ? declarator.init ?? [] : [];
  return [initial, assignmentsTo(declaration).map(({ right }) => right)].flat();
}
