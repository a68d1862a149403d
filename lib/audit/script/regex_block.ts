/** Findings of severity `block` whose only evidence is a text match. */
import type { Fault } from "../finding.ts";
import { assignmentsTo, declarationOf, isReference } from "../syntax/bindings.ts";
import { ancestorsOf, type Node, parentOf, placeOf, sourceOf } from "../syntax/module.ts";
import {
  type Call,
  contains,
  dottedName,
  isFunction,
  keyOf,
  ofType,
  ownerOf,
  subtree,
  textOf,
} from "../syntax/nodes.ts";
import { originsOf } from "../syntax/origins.ts";
import { type Code, targetsOf } from "../syntax/reach.ts";

/** Calls that ask the disk, another program or a parser. */
const STRUCTURAL_CALL =
  /(?:Sync|\.(?:resolve|relative|stat|access)|^(?:spawn|execFile))$|(?:^|\.)_?(?:parse|tokeni[sz]e)/;
const PAYLOAD_FIELD = /^tool_?(?:input|name|response)$|^hook_event_name$|^event$/i;

/** The text that a call matches against a regular expression, if it is such a call. */
export function matchedText({ callee, arguments: [argument] }: Call): Node | undefined {
  if (callee.type !== "MemberExpression") return undefined;
  const method = keyOf(callee) ?? "";
  if (/^(?:match|matchAll|search)$/.test(method)) return callee.object;
  const isRegex = (node: Node) => node.type === "NewExpression" || node.type === "Literal" && node.regex !== undefined;
  return method === "test" || method === "exec" && originsOf(callee.object).some(isRegex) ? argument : undefined;
}

export function* checkRegexBlocks(code: Code, harnesses: Fault["harnesses"]): Generator<Fault> {
  for (const property of ofType(code.nodes, "Property").filter((each) => keyOf(each) === "severity")) {
    const owner = ownerOf(property);
    for (const literal of originsOf(property.value, code.callers).filter((origin) => textOf(origin) === "block")) {
      // A named constant says nothing about when it is used.
      const site = ownerOf(literal).type === "Program" && !contains(property, literal) ? property : literal;
      const isUnconditional = site === property || contains(property, literal) ? !conditionsOf(site).length : false;
      for (const each of isUnconditional ? code.callers.get(owner) ?? [] : [site]) {
        if (!restsOnRegex(each)) continue;
        yield {
          ...placeOf(each),
          harnesses,
          rule: "regex-block",
          severity: "warning",
          message:
            "This blocks on a regular expression alone, which harmless text can match and another spelling evades.",
          fix:
            'Use severity "halt-and-report", or ground the block in a parsed command, a resolved path or file state.',
        };
      }
    }
  }
}

interface Condition {
  test: Node;
  /** It is a test that leaves early, as opposed to one that `site` stands under. */
  leaves: boolean;
}

function restsOnRegex(site: Node): boolean {
  const conditions = conditionsOf(site).map((condition) => ({ ...condition, evidence: evidenceOf(condition.test) }));
  // Leaving on a match is an exemption; leaving on its absence makes the match the evidence.
  const first = conditions.find(({ test, leaves, evidence }) =>
    evidence.some(isTextMatch) && leaves === /^!|===? *null|===? *0/.test(sourceOf(test))
  );
  return first !== undefined &&
    !conditions.some(({ test, leaves, evidence }) =>
      (!leaves || test.start >= first.test.start) && evidence.some(isStructural)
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

/** The tests in its function that decide whether `site` is reached, in the order of the source. */
function conditionsOf(site: Node): Condition[] {
  const conditions: Condition[] = [];
  let child = site;
  for (const parent of ancestorsOf(site)) {
    if (isFunction(parent)) break;
    if ("test" in parent && parent.test && parent.test !== child) {
      conditions.push({ test: parent.test, leaves: "alternate" in parent && parent.alternate === child });
    } else if (parent.type === "LogicalExpression" && parent.right === child) {
      conditions.push({ test: parent.left, leaves: parent.operator !== "&&" });
    } else if (parent.type === "BlockStatement" || parent.type === "Program") {
      const earlier = ofType(parent.body, "IfStatement").filter(({ end }) => end <= child.start);
      conditions.push(
        ...earlier.filter(({ consequent }) => leaves(consequent)).map(({ test }) => ({ test, leaves: true })),
      );
    }
    child = parent;
  }
  return conditions.sort((a, b) => a.test.start - b.test.start);
}

function leaves(branch: Node): boolean {
  const last = branch.type === "BlockStatement" ? branch.body.at(-1) : branch;
  return last !== undefined &&
    (/^(?:Return|Continue|Throw)Statement$/.test(last.type) || /^process\.exit/.test(sourceOf(last)));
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
