/** Turns what was said into the passages that the index keeps. */
import { maskSecrets } from "../../base/secrets.ts";
import { printable } from "../../base/text.ts";
import type { Said } from "../../harness/history.ts";
import type { Passage } from "./parts.ts";

const PASSAGE_CHARACTERS = 3000;

/** Adds a message to the end of `passages`, in place of an earlier form of it. A mere repeat adds nothing. */
export function addSaid(passages: Passage[], said: Said & { at: number }): void {
  if (!said.text || said.text.startsWith("[Belay]")) return;
  const pieces = cut(maskSecrets(printable(said.text)).trim());
  if (passages.findLast(({ role }) => role === said.role)?.text === pieces.at(-1)) return;
  let number = passages.at(-1)?.number ?? 0;
  const revised = said.id === undefined ? -1 : passages.findIndex(({ id }) => id === said.id);
  if (revised >= 0) {
    const [first] = passages.splice(revised, passages.findLastIndex(({ id }) => id === said.id) + 1 - revised);
    if (first && revised === passages.length) number = first.number - 1;
  }
  for (const text of pieces) {
    number++;
    passages.push({ number, role: said.role, at: said.at, id: said.id, text });
  }
}

/** Pieces short enough to be shown whole, parted at a paragraph, line or word where there is one. */
function cut(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const rest = text.slice(start, start + PASSAGE_CHARACTERS);
    const breaks = ["\n\n", "\n", ". ", "。", " "].map((mark) => rest.lastIndexOf(mark) + mark.length);
    const end = rest.length < PASSAGE_CHARACTERS ? undefined : breaks.find((at) => at > PASSAGE_CHARACTERS / 2);
    pieces.push(rest.slice(0, end).trim());
    start += end ?? rest.length;
  }
  return pieces;
}
