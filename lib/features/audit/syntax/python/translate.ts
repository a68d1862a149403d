/** A Python script as JavaScript, through Lezer's grammar. */
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { lineFinder } from "../../../../harness/config_text.ts";
import { markLine, stringLiteral, UNKNOWN, unknownFrom } from "../translation.ts";
import { expression } from "./expressions.ts";
import { childrenOf, identifier, isExpression, itemsOf, nameOf, type PythonFile } from "./tree.ts";

/** The specifier of the file that a dotted module name stands for, if the audited folder has it. */
export type FindModule = (dotted: string) => string | undefined;

/** The file, as seen from within one function or from the top level. */
interface PythonScope extends PythonFile {
  /** The names that an assignment no longer declares. */
  declared: Set<string>;
  findModule: FindModule;
}

/** `undefined` for a file that the grammar cannot read, which may be the grammar's fault. */
export function translatePython(source: string, findModule: FindModule): string | undefined {
  const tree = parser.parse(source);
  const lineAt = lineFinder(source);
  const scope: PythonScope = {
    textOf: (node) => source.slice(node.from, node.to),
    markOf: (node) => markLine(lineAt(node.from)),
    parameters: new Map(),
    declared: new Set(),
    findModule,
  };
  const cursor = tree.cursor();
  while (cursor.next()) if (cursor.type.isError) return undefined;

  for (const definition of tree.topNode.getChildren("FunctionDefinition")) {
    const names = parametersOf(definition).map(([name]) => nameOf(name!, scope));
    scope.parameters.set(scope.textOf(definition.getChild("VariableName")!), names);
  }
  const body = block(tree.topNode, scope);
  return `${body}\nmodule.exports = {${[...scope.declared].join(", ")}};`;
}

function block(node: SyntaxNode | null | undefined, scope: PythonScope): string {
  const statements = node ? childrenOf(node).filter(({ name }) => /Statement|Definition$/.test(name)) : [];
  return statements.map((each) => scope.markOf(each) + statement(each, scope)).join("");
}

function statement(node: SyntaxNode, scope: PythonScope): string {
  const children = childrenOf(node);
  const values = () => children.filter(isExpression).map((child) => expression(child, scope));
  switch (node.name) {
    case "ExpressionStatement":
      return `${values().join(", ") || UNKNOWN};`;
    case "AssignStatement":
    case "UpdateStatement":
      return assignment(children, scope);
    case "ReturnStatement":
      return `return ${oneValue(values())};`;
    case "RaiseStatement": {
      const [error = UNKNOWN] = values();
      return error.startsWith("process.exit(") ? `${error};` : `throw ${error};`;
    }
    case "IfStatement":
      return branches(children, scope);
    case "TryStatement":
      return attempt(children, scope);
    case "ForStatement":
    case "WhileStatement":
      return `while (${unknownFrom(values())}) {${forget(children, scope)}${bodies(node, scope)}}`;
    case "WithStatement":
      return `${unknownFrom(values())}; ${bodies(node, scope)}`;
    case "MatchStatement":
      return clauses(node, scope);
    case "ContinueStatement":
      return "continue;";
    case "FunctionDefinition":
      return definition(node, scope);
    case "ClassDefinition":
      return classDefinition(node, scope);
    case "ImportStatement":
      return imports(node, scope);
    case "ScopeStatement":
      for (const name of values()) scope.declared.add(name);
      return "";
    default:
      return block(node, scope);
  }
}

function oneValue(values: string[]): string {
  return values.length > 1 ? `[${values.join(", ")}]` : values[0] ?? "null";
}

function bodies(node: SyntaxNode, scope: PythonScope): string {
  return node.getChildren("Body").map((body) => block(body, scope)).join("");
}

function bind(name: string, value: string, scope: PythonScope): string {
  const keyword = scope.declared.has(name) ? "" : "var ";
  scope.declared.add(name);
  return `${keyword}${name} = ${value};`;
}

/** Gives a loop's own variables a value that is not known. */
function forget(children: SyntaxNode[], scope: PythonScope): string {
  const end = children.findIndex(({ name }) => name === "in");
  const names = children.slice(0, Math.max(end, 0)).filter(({ name }) => name === "VariableName");
  return names.map((name) => bind(nameOf(name, scope), UNKNOWN, scope)).join("");
}

function assignment(children: SyntaxNode[], scope: PythonScope): string {
  const split = children.findLastIndex(({ name }) => name === "AssignOp" || name === "UpdateOp");
  if (split < 0) return "";
  const targets = children.slice(0, split).filter(isExpression);
  const given = oneValue(children.slice(split).filter(isExpression).map((child) => expression(child, scope)));
  const isPlain = targets.length === 1 && children[split]!.name === "AssignOp";
  return targets.map((target, index) => {
    const value = isPlain ? given : unknownFrom(index ? [] : [given]);
    if (target.name === "VariableName") return bind(nameOf(target, scope), value, scope);
    const place = expression(target, scope);
    return target.name === "MemberExpression" && place.endsWith("]") ? `${place} = ${value};` : `${value};`;
  }).join("");
}

function branches(children: SyntaxNode[], scope: PythonScope): string {
  return children.map((child) => {
    if (child.name === "Body") return `{${block(child, scope)}}`;
    if (child.name === "elif") return " else if ";
    if (child.name === "if" || child.name === "else") return ` ${child.name} `;
    const isMainGuard = /^__name__ *== *["']__main__["']$/.test(scope.textOf(child));
    return isMainGuard ? "(require.main === module)" : `(${expression(child, scope)})`;
  }).join("");
}

function attempt(children: SyntaxNode[], scope: PythonScope): string {
  const parts = { try: "", except: "", else: "", finally: "" };
  let part: keyof typeof parts = "try";
  for (const child of children) {
    if (Object.hasOwn(parts, child.name)) part = child.name as keyof typeof parts;
    if (child.name !== "Body") continue;
    const body = block(child, scope);
    parts[part] += part === "except" ? `if (${UNKNOWN}) {${body}}` : body;
  }
  return `try {${parts.try}${parts.else}} catch {${parts.except}} finally {${parts.finally}}`;
}

function clauses(node: SyntaxNode, scope: PythonScope): string {
  const subject = expression(childrenOf(node).find(isExpression), scope);
  return (node.getChild("MatchBody")?.getChildren("MatchClause") ?? []).map((clause) => {
    const literal = clause.getChild("LiteralPattern")?.firstChild ?? undefined;
    return `if (${subject} === ${expression(literal, scope)}) {${bodies(clause, scope)}}`;
  }).join(" else ");
}

/** Each parameter as its name and, if it has one, its default. */
function parametersOf(definition: SyntaxNode): SyntaxNode[][] {
  return itemsOf(definition.getChild("ParamList")!).map((item) => item.filter(isExpression))
    .filter((item) => item.length > 0);
}

function definition(node: SyntaxNode, scope: PythonScope): string {
  const inner = { ...scope, declared: new Set<string>() };
  const parameters = parametersOf(node).map(([parameter, fallback]) => {
    const name = nameOf(parameter!, scope);
    inner.declared.add(name);
    return fallback ? `${name} = ${expression(fallback, scope)}` : name;
  });
  const value = `function (${parameters.join(", ")}) {${bodies(node, inner)}}`;
  return bind(nameOf(node.getChild("VariableName")!, scope), value, scope);
}

/** Calls of methods are not followed, so all of a class's code counts once the class is named. */
function classDefinition(node: SyntaxNode, scope: PythonScope): string {
  const inner = { ...scope, declared: new Set<string>() };
  const body = bodies(node, inner);
  const value = `function () {${body} ${UNKNOWN}([${[...inner.declared].join(", ")}]);}`;
  return bind(nameOf(node.getChild("VariableName")!, scope), value, scope);
}

function imports(node: SyntaxNode, scope: PythonScope): string {
  const text = scope.textOf(node).replace(/#.*/g, "").replace(/[()\\\s]+/g, " ");
  const [, from, list = ""] = /^(?:from (\S+) )?import (.*)$/.exec(text) ?? [];
  const load = (dotted: string) => {
    const specifier = scope.findModule(dotted);
    return specifier && `require(${stringLiteral(specifier)})`;
  };
  return list.split(",").map((item) => {
    const [name = "", alias = name] = item.trim().split(" as ");
    const parent = from && load(from);
    const value = parent ? `${parent}[${stringLiteral(name)}]` : load(from ? `${from}.${name}` : name);
    return value && /^\w+$/.test(alias) ? bind(identifier(alias), value, scope) : "";
  }).join("");
}
