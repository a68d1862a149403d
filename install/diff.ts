import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { printable } from "../lib/base/text.ts";
import type { Change } from "./draft.ts";

/** A unified diff that is safe to print. */
export function diffOf({ path, before, after }: Change): string {
  const name = (text?: string) => text === undefined ? "/dev/null" : path;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(
    name(before),
    name(after),
    before ?? "",
    after ?? "",
    undefined,
    undefined,
    options,
  );
  return printable(patch).trimEnd();
}
