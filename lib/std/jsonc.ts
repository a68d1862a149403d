/** `@std/jsonc`, over `jsonc-parser`. */
import { parse as parseLeniently, type ParseError, printParseErrorCode } from "jsonc-parser";

export type JsonValue = { [key: string]: JsonValue | undefined } | JsonValue[] | string | number | boolean | null;

export function parse(text: string): JsonValue {
  const errors: ParseError[] = [];
  const value = parseLeniently(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    throw new SyntaxError(`Cannot parse JSONC: ${printParseErrorCode(errors[0].error)} at ${errors[0].offset}`);
  }
  return value;
}
