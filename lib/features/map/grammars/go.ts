import { parser } from "@lezer/go";
import { childOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

export const go: Grammar = {
  parser,
  containers: ["TypeDecl", "ConstDecl", "VarDecl", "SpecList"],
  uses: ["VariableName", "TypeName", "FieldName"],
  isImport: ({ name }) => name === "ImportDecl",
  declarations,
};

function declarations(node: SyntaxNode, text: string): Declaration[] {
  const name = childOf(node, "DefName", "FieldName");
  if (!name) return [];
  // A declaration in a group of several has no keyword of its own.
  const from = node.name.endsWith("Spec") && node.parent?.name !== "SpecList" ? node.parent!.from : node.from;
  const start = { name, from, isPublic: /^\p{Lu}/u.test(textOf(name, text)) };
  switch (node.name) {
    case "FunctionDecl":
    case "MethodDecl":
    case "MethodElem":
      return [{ ...start, to: node.getChild("Block")?.from ?? node.to, isMember: node.name !== "FunctionDecl" }];
    case "TypeSpec": {
      const body = childOf(node.lastChild, "StructBody", "InterfaceBody");
      return [{ ...start, to: body?.from ?? node.to, body }];
    }
    case "ConstSpec":
    case "VarSpec":
      return [{ ...start, to: (childOf(node, "=")?.prevSibling ?? node).to }];
    default:
      return [];
  }
}
