import { parser } from "@lezer/python";
import { type Grammar, textOf } from "./grammar.ts";

export const python: Grammar = {
  parser,
  containers: ["DecoratedStatement", "IfStatement", "TryStatement", "Body"],
  uses: ["VariableName", "PropertyName"],
  isImport: ({ name }) => name === "ImportStatement",
  declarations(node, text) {
    const name = node.getChild("VariableName");
    const start = { name, from: node.from, isPublic: !/^_(?!_init__)/.test(textOf(name, text)) };
    const body = node.getChild("Body");
    if (node.name === "FunctionDefinition") return [{ ...start, to: body?.from ?? node.to }];
    if (node.name === "ClassDefinition") return [{ ...start, to: body?.from ?? node.to, body }];
    // Other assignments at the top of a file are mostly the working variables of a script.
    const isConstant = node.name === "AssignStatement" && name?.from === node.from && node.parent?.name === "Script" &&
      /^[A-Z]/.test(textOf(name, text));
    return isConstant ? [{ ...start, to: (node.getChild("TypeDef") ?? name).to }] : [];
  },
};
