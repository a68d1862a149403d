import { parser } from "@lezer/cpp";
import { childOf, childrenOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

const TYPES = ["ClassSpecifier", "StructSpecifier", "UnionSpecifier", "EnumSpecifier"];
const NAMES = ["Identifier", "FieldIdentifier", "TypeIdentifier"];
/** What can stand around the name that is declared, as in `*Cart::add(int n)`. */
const AROUND_NAME = /Declarator$|^(?:ScopedIdentifier|ScopedTypeIdentifier|TemplateType|TemplateFunction)$/;
const MACRO_NAME = /^[A-Z][A-Z\d_]+$/;
/** Macros that export a name: `class SHOP_EXPORT DB {` and `SHOP_API(char *) name_of(`. */
const CLASS_MACRO = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= +(?!final\b)\w+\s*[:{])/g;
const RETURN_TYPE_MACRO = /^(?=\w*[A-Z]{3})\w+\([\w *]+\)(?= +\w+ ?\()/gm;

/** Reads C as well. */
export const cpp: Grammar = {
  parser,
  containers: ["NamespaceDefinition", "LinkageSpecification", "CompoundStatement", "TemplateDeclaration"],
  uses: [...NAMES, "NamespaceIdentifier", "MacroName"],
  hasArrows: true,
  isImport: ({ name, from }, text) => name === "PreprocDirective" && /^#\s*include/.test(text.slice(from, from + 20)),
  simplify: (text) => text.replace(CLASS_MACRO, padded("")).replace(RETURN_TYPE_MACRO, padded("int")),
  declarations,
};

function padded(replacement: string): (found: string) => string {
  return (found) => replacement.padEnd(found.length);
}

function declarations(node: SyntaxNode, text: string): Declaration[] {
  if (TYPES.includes(node.name)) return typeIn(node, text);
  switch (node.name) {
    case "PreprocDirective":
      return macroIn(node, text);
    case "AliasDeclaration":
      return [{ name: node.getChild("TypeIdentifier"), from: node.from, to: node.to, isPublic: isPublic(node, text) }];
    case "TypeDefinition":
      return typedefIn(node, text);
    case "FunctionDefinition":
    case "Declaration":
    case "FieldDeclaration":
      return [...typeIn(childOf(node, ...TYPES), text), ...functionOrVariableIn(node, text)];
    default:
      return [];
  }
}

/** A macro without a value is a switch, such as a header's include guard. */
function macroIn(node: SyntaxNode, text: string): Declaration[] {
  const name = node.getChild("Identifier");
  if (!name || !node.getChild("#define") || !node.getChild("PreprocArg")) return [];
  const parameters = text[name.to] === "(" ? node.getChild(")") : undefined;
  return [{ name, from: node.from, to: (parameters ?? name).to, isPublic: true }];
}

/** `struct cart` without a body only mentions the type. */
function typeIn(node: SyntaxNode | undefined, text: string): Declaration[] {
  const body = childOf(node, "FieldDeclarationList", "EnumeratorList");
  const name = nameIn(childOf(node, "TypeIdentifier", "ScopedTypeIdentifier", "TemplateType"));
  if (!node || !body || !name) return [];
  const statement = node.parent?.name === "FieldDeclaration" ? node.parent : node;
  return [{ name, from: node.from, to: body.from, isPublic: isPublic(statement, text), body }];
}

function typedefIn(node: SyntaxNode, text: string): Declaration[] {
  const name = nameIn(declaratorOf(node));
  const body = childOf(childOf(node, ...TYPES), "FieldDeclarationList", "EnumeratorList");
  return name ? [{ name, from: node.from, to: node.to, omitted: body, isPublic: isPublic(node, text) }] : [];
}

function functionOrVariableIn(node: SyntaxNode, text: string): Declaration[] {
  const declarator = declaratorOf(node);
  const name = nameIn(declarator);
  if (!declarator || !name || childOf(childOf(node, ...TYPES), "FieldDeclarationList", "EnumeratorList")) return [];
  const isFunction = name.parent?.name === "FunctionDeclarator" || name.parent?.parent?.name === "FunctionDeclarator";
  const isInClass = node.matchContext(["FieldDeclarationList"]);
  if (!isFunction && isInClass) return [];
  // `TEST(cart, adds) { ... }` only looks like a function.
  if (declarator.from === node.from && !isInClass && MACRO_NAME.test(textOf(name, text))) return [];
  const isStatic = !isInClass && !!node.getChild("static") && !node.getChild("inline");
  // The function itself follows in the same file.
  if (isStatic && isFunction && node.name === "Declaration") return [];
  const end = declarator.name === "InitDeclarator" ? declarator.firstChild! : declarator;
  const isMember = name.parent?.name === "ScopedIdentifier" || undefined;
  return [{ name, from: node.from, to: end.to, isPublic: !isStatic && isPublic(node, text), isMember }];
}

/** The last child that holds a name: any before it is the type. */
function declaratorOf(node: SyntaxNode): SyntaxNode | undefined {
  const children = childrenOf(node);
  const comma = children.findIndex(({ name }) => name === ",");
  return children.slice(0, comma < 0 ? undefined : comma).findLast(holdsName);
}

function nameIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || NAMES.includes(node.name)) return node;
  const holders = childrenOf(node).filter(holdsName);
  return nameIn(node.name.startsWith("Scoped") ? holders.at(-1) : holders[0]);
}

function holdsName({ name }: SyntaxNode): boolean {
  return NAMES.includes(name) || AROUND_NAME.test(name);
}

function isPublic(node: SyntaxNode, text: string): boolean {
  const member = node.parent?.name === "TemplateDeclaration" ? node.parent : node;
  if (member.parent?.name !== "FieldDeclarationList") return true;
  for (let before = member.prevSibling; before; before = before.prevSibling) {
    if (before.name === "AccessSpecifier") return !textOf(before, text).startsWith("private");
  }
  return member.parent.parent?.name !== "ClassSpecifier";
}
