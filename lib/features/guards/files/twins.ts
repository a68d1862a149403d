import { infoOf, repositoryAt } from "../../../base/disk.ts";
import { readText } from "../../../base/files.ts";

const MOST_BYTES = 100_000;
const TEMPLATE_ENDINGS = [".example", ".sample", ".template", ".dist"];

/** Whether an ignored file is an unchanged copy of its template, or in a worktree of the main checkout's file. */
export function hasTwin(file: string, tree: string): boolean {
  const size = infoOf(file)?.size ?? Infinity;
  if (size > MOST_BYTES) return false;
  const mainRoot = repositoryAt(tree)?.mainRoot ?? tree;
  const inMainCheckout = mainRoot === tree ? [] : [mainRoot + file.slice(tree.length)];
  const twins = [...TEMPLATE_ENDINGS.map((ending) => file + ending), ...inMainCheckout];
  return twins.some((twin) => infoOf(twin)?.size === size && isSameText(twin, file));
}

function isSameText(one: string, other: string): boolean {
  const text = readText(one);
  // Bytes that are no text all read as the same character.
  return text !== undefined && !text.includes("\ufffd") && text === readText(other);
}
