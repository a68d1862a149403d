/** How text in any script is cut into the units that the index and a query agree on. */

/** Scripts that put no spaces between words, or glue particles to them. Each of their characters is a token. */
export const UNSPACED = "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af" +
  "\\u{20000}-\\u{3ffff}";

/** A character of any other word. */
export const WORD_CHARACTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])`;

const TOKEN = new RegExp(`[${UNSPACED}]|${WORD_CHARACTER}+`, "gu");
const NOT_ASCII = /[\u0080-\uffff]/;

/** Text without differences of letter case, accents and character width. */
export function fold(text: string): string {
  const plain = NOT_ASCII.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC") : text;
  return plain.toLowerCase();
}

export function tokensOf(text: string): string[] {
  const folded = fold(text);
  return folded.match(NOT_ASCII.test(folded) ? TOKEN : /[a-z0-9]+/g) ?? [];
}
