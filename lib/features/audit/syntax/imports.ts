import { declarationOf } from "./bindings.ts";
import { type Module, moduleOf, type Node, parentOf } from "./module.ts";
import { dottedName, textOf } from "./nodes.ts";

const JOINS_PATHS = /(?:^|\.)(?:join|resolve|pathToFileURL)$/;
const DEPTH_LIMIT = 8;

/** What an `import` or a `require` names, where that is fixed. A path built on `__dirname` comes out relative. */
export function specifierOf(node: Node): string | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ImportExpression":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return fixedPath(node.source, 0);
    case "CallExpression":
      return dottedName(node.callee) === "require" ? fixedPath(node.arguments[0], 0) : undefined;
  }
}

export function importedBy(node: Node): Module | undefined {
  const specifier = specifierOf(node);
  return specifier === undefined ? undefined : moduleOf(node).import(specifier);
}

function fixedPath(node: Node | null | undefined, depth: number): string | undefined {
  if (!node || depth > DEPTH_LIMIT) return undefined;
  const joined = (parts: Node[], separator: string) => {
    if (parts.length > DEPTH_LIMIT) return undefined;
    let path = "";
    for (const [index, part] of parts.entries()) {
      const text = fixedPath(part, depth + 1);
      if (text === undefined || path.length > 1000) return undefined;
      path += (index ? separator : "") + text;
    }
    return path;
  };
  switch (node.type) {
    case "Identifier": {
      if (node.name === "__dirname") return ".";
      const declaration = declarationOf(node);
      const declarator = declaration && parentOf(declaration);
      return declarator?.type === "VariableDeclarator" ? fixedPath(declarator.init, depth + 1) : undefined;
    }
    case "MemberExpression":
      return dottedName(node) === ".href" ? fixedPath(node.object, depth + 1) : undefined;
    case "CallExpression":
      return JOINS_PATHS.test(dottedName(node.callee)) ? joined(node.arguments, "/") : undefined;
    case "BinaryExpression":
      return joined([node.left, node.right], "");
    case "TemplateLiteral":
      return joined([...node.quasis, ...node.expressions].sort((a, b) => a.start - b.start || a.end - b.end), "");
    default:
      return textOf(node);
  }
}
