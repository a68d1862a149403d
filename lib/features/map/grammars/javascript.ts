import { parser } from "@lezer/javascript";
import { childOf, childrenOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

const NAMES = ["VariableDefinition", "TypeDefinition", "PropertyDefinition", "PrivatePropertyDefinition"];
const FUNCTIONS = ["ArrowFunction", "FunctionExpression"];
/** `export { a, b }`, `export default a`, `module.exports = { a, b }` and `exports.a = a`. */
const EXPORT_LIST = /^(?:export(?: default)?|(?:(?:module\.)?exports(?:\.\w+)? *= *)+) *(\{[^(){}]*\}|[\w$]+);?$/;
const BODIES = ["Block", "ClassBody", "ObjectType", "EnumBody"];

/** `dialect` is a list of `ts` and `jsx`, parted by spaces. */
export function javascript(dialect: string): Grammar {
  return {
    parser: parser.configure({ dialect }),
    // The last four lead into the function that a browser script wraps itself in.
    containers: [
      "ExportDeclaration",
      "AmbientDeclaration",
      "ExpressionStatement",
      "CallExpression",
      "ParenthesizedExpression",
      "FunctionExpression",
      "Block",
    ],
    uses: ["VariableName", "TypeName", "PropertyName", "PrivatePropertyName", "JSXIdentifier"],
    declarations,
    exports,
    isImport: ({ name, from }, text) =>
      name === "ImportDeclaration" || name === "DynamicImport" ||
      (name === "ExportDeclaration" && /^export\s+(?:type\s+)?[{*]/.test(text.slice(from, from + 20))) ||
      (name === "VariableDeclaration" && /^[^=;]+=\s*require\(/.test(text.slice(from, from + 400))),
  };
}

function declarations(node: SyntaxNode, text: string): Declaration[] {
  const exported = node.parent?.name === "ExportDeclaration" ? node.parent : undefined;
  const start = { from: (exported ?? node).from, isPublic: !!exported };
  const name = childOf(node, ...NAMES);
  const body = childOf(node, ...BODIES);
  const member = { name, from: afterDecorators(node), isPublic: !/^(?:private\b|[#_])/.test(textOf(node, text)) };
  switch (node.name) {
    case "FunctionDeclaration":
    case "AmbientFunctionDeclaration":
    case "EnumDeclaration":
      return name ? [{ ...start, name, to: body?.from ?? node.to }] : [];
    case "ClassDeclaration":
    case "InterfaceDeclaration":
    case "NamespaceDeclaration":
      return [{ ...start, from: exported?.from ?? afterDecorators(node), name, to: body?.from ?? node.to, body }];
    case "TypeAliasDeclaration":
      return node.getChild("Equals") ? [{ ...start, name, to: node.to }] : [];
    case "MethodDeclaration":
    case "MethodType":
      return name ? [{ ...member, to: body?.from ?? node.to }] : [];
    case "PropertyDeclaration":
    case "Property": {
      const value = childOf(node, ...FUNCTIONS);
      return name && (value || body?.name === "Block") ? [{ ...member, to: value ? headEnd(value) : body!.from }] : [];
    }
    case "VariableDeclaration":
      return variables(node, text).map((variable) => ({ ...start, ...variable }));
    case "AssignmentExpression":
      return assigned(node, text);
    default:
      return [];
  }
}

/** A value is left out of the signature, unless it is a function. */
function variables(node: SyntaxNode, text: string): Pick<Declaration, "name" | "to" | "body">[] {
  return node.getChildren("VariableDefinition").flatMap((name) => {
    const typed = name.nextSibling?.name === "TypeAnnotation" ? name.nextSibling : name;
    const value = typed.nextSibling?.name === "Equals" ? typed.nextSibling.nextSibling : undefined;
    const isAlias = value?.name === "MemberExpression" && node.parent?.name !== "ExportDeclaration";
    if (isAlias || (value && text.startsWith("require(", value.from))) return [];
    const hasHead = value && [...FUNCTIONS, "ClassExpression"].includes(value.name);
    return [{ name, to: hasHead ? headEnd(value) : typed.to, body: membersOf(value) }];
  });
}

/** CommonJS and prototypes: `exports.parse = function (...)`, `Router.prototype.use = function (...)`. */
function assigned(node: SyntaxNode, text: string): Declaration[] {
  const [target, value] = [node.firstChild, node.lastChild];
  if (target?.name !== "MemberExpression" || !value) return [];
  const hasHead = [...FUNCTIONS, "ClassExpression"].includes(value.name);
  const head = { from: node.from, to: hasHead ? headEnd(value) : target.to, isPublic: true, body: membersOf(value) };
  if (textOf(target, text) === "module.exports") return [{ ...head, name: childOf(value, "VariableDefinition") }];
  const isMember = !/^(?:module\.)?exports$/.test(textOf(target.firstChild, text));
  return hasHead || (!isMember && value.name !== "VariableName") ? [{ ...head, name: target.lastChild, isMember }] : [];
}

function exports(file: SyntaxNode, text: string): string[] {
  return childrenOf(file).flatMap((statement) => {
    const [, names = ""] = EXPORT_LIST.exec(textOf(statement, text)) ?? [];
    return names.match(/[\p{L}\d_$]+/gu) ?? [];
  });
}

function membersOf(value: SyntaxNode | null | undefined): SyntaxNode | undefined {
  return value?.name === "ObjectExpression" ? value : childOf(value, "ClassBody");
}

function headEnd(value: SyntaxNode): number {
  return childOf(value, "Arrow")?.to ?? childOf(value, ...BODIES)?.from ?? value.to;
}

function afterDecorators(node: SyntaxNode): number {
  return childrenOf(node).find(({ name }) => name !== "Decorator")?.from ?? node.from;
}
