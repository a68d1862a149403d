import { parser } from "@lezer/java";
import { childOf, childrenOf, type Declaration, type Grammar, type SyntaxNode, textOf } from "./grammar.ts";

const TYPE_BODIES = ["ClassBody", "InterfaceBody", "EnumBody", "RecordBody", "AnnotationTypeBody"];

export const java: Grammar = {
  parser,
  containers: ["EnumBodyDeclarations"],
  uses: ["Identifier", "TypeName"],
  isImport: ({ name }) => name === "ImportDeclaration",
  declarations,
};

function declarations(node: SyntaxNode, text: string): Declaration[] {
  if (!/^(?:Class|Interface|Enum|Record|AnnotationType|Method|Constructor|Field)Declaration$/.test(node.name)) {
    return [];
  }
  const modifiers = node.getChild("Modifiers");
  const keyword = modifiers && childrenOf(modifiers).find(({ name }) => !name.endsWith("Annotation"));
  const from = (keyword ?? modifiers?.nextSibling ?? node).from;
  const isPublic = !/\bprivate\b/.test(textOf(modifiers, text));
  if (node.name === "FieldDeclaration") {
    const name = node.getChild("VariableDeclarator")?.getChild("Definition");
    return name && isPublic ? [{ name, from, to: name.to, isPublic }] : [];
  }
  const body = childOf(node, ...TYPE_BODIES);
  const to = (body ?? childOf(node, "Block", "ConstructorBody"))?.from ?? node.to;
  return [{ name: childOf(node, "Definition", "Identifier"), from, to, isPublic, body }];
}
