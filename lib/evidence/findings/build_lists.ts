/** A build file configures the checks, but its list of source files has to match the source that it is run with. */
import { diffArrays } from "diff";
import type { FileRole } from "./roles.ts";

interface Edit {
  path: string;
  role: FileRole;
  status: string;
  before?: string;
  after?: string;
}

const BUILD_FILE = /(?:^|\/)(?:(?:GNUm|[Mm])akefile|CMakeLists\.txt|meson\.build|BUILD\.bazel)$|\.(?:mk|cmake)$/;
const MAX_DIFFERENT_WORDS = 200;

/** Whether all that changed in a build file are the names of source files that came or went. */
export function onlyListsSource({ path, before = "", after = "" }: Edit, parts: Edit[]): boolean {
  if (!BUILD_FILE.test(path)) return false;
  const cameOrWent = parts.filter(({ role, status }) => role === "source" && status !== "changed");
  const stems = new Set(cameOrWent.map(({ path }) => stemOf(path)));
  const edits = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_DIFFERENT_WORDS });
  const words = edits?.filter(({ added, removed }) => added || removed).flatMap(({ value }) => value) ?? [];
  return words.length > 0 && words.every((word) => stems.has(stemOf(word)));
}

function wordsOf(text: string): string[] {
  return text.match(/[^\s\\,"'()]+/g) ?? [];
}

/** A Makefile may name `src/tax.c` as `tax.o`. */
function stemOf(path: string): string {
  return path.replace(/^.*\/|\.\w+$/g, "");
}
