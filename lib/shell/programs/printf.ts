import { shellWord } from "../../base/text.ts";
import type { Budget } from "../interpreter/budget.ts";
import { UNKNOWN } from "../interpreter/unknown.ts";

const LETTERS: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

/** Text with its backslash escapes applied, as by `echo -e`. */
export function withEscapes(text: string): string {
  return text.replace(/\\(?:([ntr\\])|(0?[0-7]{1,3})|x([\da-fA-F]{1,2}))/g, (_, letter, octal, hex) => {
    return letter ? LETTERS[letter]! : String.fromCharCode(octal ? parseInt(octal, 8) : parseInt(hex, 16));
  });
}

/** What `printf` prints. The format is used again until the values run out. */
export function formatted(format: string, values: string[], budget: Budget): string {
  const pieces = format.split(/(%[-+ #\d.*]*[a-zA-Z%])/);
  let text = "";
  let used = 0;
  do {
    budget.spendOnText(format.length);
    for (const [index, piece] of pieces.entries()) {
      const isDirective = index % 2 === 1;
      if (!isDirective) text += withEscapes(piece);
      else if (piece === "%%") text += "%";
      else text += converted(piece, values[used++] ?? "");
    }
  } while (used > 0 && used < values.length);
  return text;
}

function converted(directive: string, value: string): string {
  if (directive === "%s" || directive === "%d") return value;
  if (directive === "%b") return withEscapes(value);
  return directive === "%q" ? shellWord(value) : UNKNOWN;
}
