/** Names that a change replaced in the source and the tests alike. Old files take them on, so that mixtures load. */
import { diffOfLines } from "./line_diff.ts";
import type { ChangedPart } from "./parts.ts";
import { namesIn } from "./renames.ts";
import { codeTokensOf, codeWordsOf } from "./tokens.ts";

/** The new name for each old one. The source defined the old one and no longer has it, and the tests swap them. */
export function renamedNames(parts: readonly ChangedPart[]): Map<string, string> {
  const source = parts.filter(({ role }) => role === "source");
  const edited = source.filter(({ status }) => status !== "added" && status !== "removed");
  const onlyOn = (side: "before" | "after", other: "before" | "after") => {
    const elsewhere = new Set(source.flatMap((part) => codeWordsOf(part.path, part[other] ?? "")));
    const shared = namesIn(edited, other);
    return new Set([...namesIn(edited, side)].filter((name) => !elsewhere.has(name) && !shared.has(name)));
  };
  const [gone, come] = [onlyOn("before", "after"), onlyOn("after", "before")];
  const renamed = new Map<string, string>();
  if (!gone.size || !come.size) return renamed;

  const tests = parts.filter(({ role }) => role === "test");
  const inTests = (names: Set<string>, side: "before" | "after") =>
    [...new Set(tests.flatMap((test) => codeWordsOf(test.path, test[side] ?? "")))].filter((word) => names.has(word));
  const [lost, gained] = [inTests(gone, "before"), inTests(come, "after")];
  if (lost.length === 1 && gained.length === 1) return renamed.set(lost[0]!, gained[0]!);

  // Of several, those belong together that stand in the same place of a line.
  for (const { path, before = "", after = "" } of tests) {
    const { removed, added } = diffOfLines(before, after);
    const newLines = added.flatMap(({ lines }) => lines).map((line) => codeWordsOf(path, line));
    const byOutline = Map.groupBy(newLines, (words) => outlineOf(words, come));
    for (const old of removed.map((line) => codeWordsOf(path, line))) {
      const [next] = byOutline.get(outlineOf(old, gone)) ?? [];
      if (!next) continue;
      for (const [index, word] of old.entries()) if (gone.has(word)) renamed.set(word, next[index]!);
    }
  }
  return renamed;
}

/** Strings stay as they are, or an expected value could change with a name. */
export function withNewNames(path: string, text: string, renamed: Map<string, string>): string {
  const uses = codeTokensOf(path, text).filter((token) => renamed.has(token.text));
  return uses.reduceRight((rest, use) => rest.slice(0, use.from) + renamed.get(use.text) + rest.slice(use.to), text);
}

function outlineOf(words: string[], names: Set<string>): string {
  return words.map((word) => names.has(word) ? "\0" : word).join(" ");
}
