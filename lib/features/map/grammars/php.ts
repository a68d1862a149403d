import { parser } from "@lezer/php";
import { childOf, childrenOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

export const php: Grammar = {
  parser,
  // A function is often defined inside `if (!function_exists(...))`.
  containers: ["NamespaceDefinition", "IfStatement", "Block", "ColonBlock"],
  uses: ["Name"],
  hasArrows: true,
  isImport: ({ name }) => ["NamespaceUseDeclaration", "RequireExpression", "IncludeExpression"].includes(name),
  declarations,
};

function declarations(node: SyntaxNode, text: string): Declaration[] {
  if (!/^(?:(?:Class|Interface|Trait|Enum|Method|Const)Declaration|FunctionDefinition)$/.test(node.name)) return [];
  const { from } = childrenOf(node).find(({ name }) => name !== "Attributes") ?? node;
  const isPublic = textOf(node.getChild("Visibility"), text) !== "private";
  if (node.name === "ConstDeclaration") {
    const name = node.getChild("VariableDeclarator")?.getChild("Name");
    return name ? [{ name, from, to: name.to, isPublic }] : [];
  }
  const body = childOf(node, "DeclarationList", "EnumBody");
  const to = (body ?? node.getChild("Block"))?.from ?? node.to;
  return [{ name: node.getChild("Name"), from, to, isPublic, body }];
}
