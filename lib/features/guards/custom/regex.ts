/** Users' patterns run on RE2, whose time is linear in the text. This is the only module that loads it. */
import { RE2JS } from "re2js";
import { BelayError } from "../../../base/errors.ts";

const MAX_PROGRAM = 3000;
/** Text is searched in overlapping pieces, between which the time is checked. */
const PIECE = 4096;
const OVERLAP = 512;

/** The first match in the text, in which `^` and `$` match at each line. `checkTime` throws when time is up. */
export function firstMatch(pattern: string, text: string, checkTime: () => void): string | undefined {
  checkTime();
  const regex = RE2JS.compile(pattern, RE2JS.MULTILINE);
  if (regex.programSize() > MAX_PROGRAM) throw new BelayError("its regex is too large. Use fewer counted repeats.");
  for (let start = 0;; checkTime()) {
    const end = pieceEnd(text, start);
    const matcher = regex.matcher(text.slice(start, end));
    if (matcher.find()) return matcher.group() ?? "";
    if (end >= text.length) return undefined;
    const line = text.slice(end - OVERLAP, end + 1).indexOf("\n");
    start = end - OVERLAP + line + 1;
  }
}

/** Pieces end with a line where they can. */
function pieceEnd(text: string, start: number): number {
  if (start + PIECE >= text.length) return text.length;
  const line = text.slice(start, start + PIECE).lastIndexOf("\n");
  return start + (line > 2 * OVERLAP ? line : PIECE);
}
