/** JSON as a shell script spells it: in a string, a here-document, a format of printf or a filter of jq. */
import { type AnyNode, parse } from "acorn";
import { stringLiteral, UNKNOWN, unknownFrom } from "../translation.ts";

/** Stands where the shell fills something in. It is a name to JavaScript, so it may stand outside a string too. */
export const HOLE = "$_";

type Mark = (offset: number) => string;

/**
 * The translation of a text that is one object, or `undefined` for any other text.
 * `inputs` are the expressions that fill its holes.
 */
export function jsonText(template: string, markAt: Mark, inputs: string[]): string | undefined {
  if (!template.trimStart().startsWith("{")) return undefined;
  // A path such as jq's `.tool_input.command` is no JavaScript until it has an object to start from.
  const source = template.replace(/(:\s*\(?)\.(?=[a-z_])/gi, `$1${HOLE}.`);
  const object = parseObject(source);
  return object && `JSON.stringify(${value(object, markAt)}, ${unknownFrom(inputs)})`;
}

function parseObject(source: string): AnyNode | undefined {
  try {
    const [statement] = parse(`(${source}\n)`, { ecmaVersion: "latest" }).body;
    const node = statement?.type === "ExpressionStatement" ? statement.expression : undefined;
    return node?.type === "ObjectExpression" ? node : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function value(node: AnyNode, markAt: Mark): string {
  if (node.type === "Literal") {
    const isFixed = !node.regex && !node.bigint && !/\$_|\\\(/.test(node.raw ?? "");
    return isFixed ? JSON.stringify(node.value) : UNKNOWN;
  }
  if (node.type !== "ObjectExpression") return UNKNOWN;
  const properties = node.properties.map((property) => {
    const key = property.type === "Property" && !property.computed ? keyOf(property.key) : HOLE;
    if (property.type !== "Property" || key.includes(HOLE)) return `...${UNKNOWN}`;
    return `${markAt(property.start)}${stringLiteral(key.replace(/^\$/, ""))}: ${value(property.value, markAt)}`;
  });
  return `{${properties.join(", ")}}`;
}

function keyOf(key: AnyNode): string {
  if (key.type === "Identifier") return key.name;
  return key.type === "Literal" ? String(key.value) : HOLE;
}
