import { parser } from "@lezer/rust";
import { childOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

const BODIES = ["Block", "DeclarationList", "FieldDeclarationList", "EnumVariantList"];

export const rust: Grammar = {
  parser,
  containers: ["AttributeItem"],
  uses: ["Identifier", "TypeIdentifier", "FieldIdentifier", "ScopeIdentifier"],
  // A path such as `store::open()` reaches a module without a `use`.
  isImport: ({ name }) => name === "UseDeclaration" || name === "ScopeIdentifier",
  declarations,
};

function declarations(node: SyntaxNode, text: string): Declaration[] {
  const name = childOf(node, "BoundIdentifier", "TypeIdentifier", "Identifier");
  const body = childOf(node, ...BODIES);
  const isPublic = !!node.getChild("Vis") || node.parent?.parent?.name === "TraitItem";
  const head = { name, from: node.from, to: body?.from ?? node.to, isPublic };
  switch (node.name) {
    case "FunctionItem":
    case "StructItem":
    case "UnionItem":
    case "EnumItem":
    case "TypeItem":
      return [head];
    case "TraitItem":
      return [{ ...head, body }];
    case "ImplItem":
      return [{ ...head, name: undefined, body }];
    case "ModItem":
      return body && textOf(name, text) !== "tests" ? [{ ...head, body }] : [];
    case "ConstItem":
    case "StaticItem":
      return [{ ...head, to: (childOf(node, "=")?.prevSibling ?? node).to }];
    case "MacroDefinition":
      return [{ ...head, to: name?.to ?? node.to, isPublic: true }];
    default:
      return [];
  }
}
