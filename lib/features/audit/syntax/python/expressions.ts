/** Python's expressions as JavaScript. */
import type { SyntaxNode } from "@lezer/common";
import { stringLiteral, UNKNOWN, unknownFrom } from "../translation.ts";
import { libraryCall, libraryValue } from "./library.ts";
import { childrenOf, isExpression, itemsOf, nameOf, type PythonFile } from "./tree.ts";

const OPERATORS = new Map([
  ["and", "&&"],
  ["or", "||"],
  ["==", "==="],
  ["is", "==="],
  ["!=", "!=="],
  ["is not", "!=="],
  ["<", "<"],
  ["<=", "<="],
  [">", ">"],
  [">=", ">="],
  ["+", "+"],
]);
const QUOTED = /^[a-z]*("""|'''|"|')([^]*)\1$/i;

export function expression(node: SyntaxNode | undefined, file: PythonFile): string {
  if (!node) return UNKNOWN;
  const children = childrenOf(node);
  const operands = () => children.filter(isExpression).map((child) => expression(child, file));
  switch (node.name) {
    case "VariableName":
      return nameOf(node, file);
    case "Number":
      return /^(?:0|[1-9]\d*)$/.test(file.textOf(node)) ? file.textOf(node) : UNKNOWN;
    case "Boolean":
      return file.textOf(node).toLowerCase();
    case "None":
      return "null";
    case "String":
      return stringLiteral(contentOf(node, file));
    case "FormatString":
      return formatString(node, file);
    case "ContinuedString":
      return `(${operands().join(" + ")})`;
    case "ParenthesizedExpression":
    case "AwaitExpression":
      return operands().at(-1) ?? UNKNOWN;
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return `[${operands().join(", ")}]`;
    case "DictionaryExpression":
      return `({${itemsOf(node).map((item) => entry(item, file)).join(", ")}})`;
    case "ConditionalExpression": {
      const [consequent, test, alternate] = operands();
      return alternate ? `(${test} ? ${consequent} : ${alternate})` : UNKNOWN;
    }
    case "UnaryExpression":
      return children[0]?.name === "not" ? `(!${expression(children[1], file)})` : unknownFrom(operands());
    case "BinaryExpression":
      return binary(children, file);
    case "MemberExpression":
      return member(node, file);
    case "CallExpression":
      return call(children[0]!, children[1]!, file);
    default:
      return unknownFrom(operands());
  }
}

function contentOf(node: SyntaxNode, file: PythonFile): string {
  return QUOTED.exec(file.textOf(node))?.[2] ?? "";
}

/** The words of an f-string matter to the rules, and their order among its values does not. */
function formatString(node: SyntaxNode, file: PythonFile): string {
  const values = node.getChildren("FormatReplacement").map((hole) => childrenOf(hole).find(isExpression));
  const parts = [stringLiteral(contentOf(node, file)), ...values.map((value) => expression(value, file))];
  return `(${parts.join(" + ")})`;
}

function entry([key, second, value]: SyntaxNode[], file: PythonFile): string {
  if (!value) return `...${expression(second, file)}`;
  const name = key?.name === "String" ? expression(key, file) : `[${expression(key, file)}]`;
  return `${file.markOf(value)}${name}: ${expression(value, file)}`;
}

function binary(children: SyntaxNode[], file: PythonFile): string {
  const left = expression(children[0], file);
  const right = expression(children.at(-1), file);
  const operator = children.slice(1, -1).map(file.textOf).join(" ");
  if (operator === "in") return `(${right}).includes(${left})`;
  if (operator === "not in") return `(!(${right}).includes(${left}))`;
  return OPERATORS.has(operator) ? `(${left} ${OPERATORS.get(operator)} ${right})` : unknownFrom([left, right]);
}

function member(node: SyntaxNode, file: PythonFile): string {
  const known = libraryValue(file.textOf(node));
  if (known) return known;
  const object = `(${expression(node.firstChild!, file)})`;
  const subscript = node.getChild("Subscript");
  if (!subscript) return `${object}[${stringLiteral(file.textOf(node.lastChild!))}]`;

  const [index = []] = itemsOf(subscript);
  const start = expression(index[0], file);
  if (index.length === 1) return `${object}[${start}]`;
  return index.length === 2 && index[1]?.name === ":" ? `${object}.slice(${start})` : unknownFrom([object]);
}

function call(callee: SyntaxNode, list: SyntaxNode, file: PythonFile): string {
  const positional: string[] = [];
  const keywords = new Map<string, string>();
  for (const item of itemsOf(list)) {
    const [first, second, third] = item;
    if (second?.name === "AssignOp") keywords.set(nameOf(first!, file), expression(third, file));
    else if (item.length === 1) positional.push(expression(first, file));
    else positional.push(`...${unknownFrom(item.filter(isExpression).map((part) => expression(part, file)))}`);
  }

  const name = file.textOf(callee);
  const own = file.parameters.get(name);
  const known = own ? undefined : libraryCall(name, positional, keywords);
  if (known) return known;
  if (name.endsWith(".get") && positional[0] && !positional.some((each) => each.startsWith("..."))) {
    const value = `(${expression(callee.firstChild!, file)})[${positional[0]}]`;
    return positional[1] ? `(${value} ?? ${positional[1]})` : value;
  }
  const rest = own
    ? own.slice(positional.length).map((parameter) => keywords.get(parameter) ?? "undefined")
    : [...keywords.values()].map((value) => unknownFrom([value]));
  return `(${expression(callee, file)})(${[...positional, ...rest].join(", ")})`;
}
