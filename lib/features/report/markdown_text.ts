/** Other people's text inside Markdown, where it can make no markup, link, image or mention. */

/** A code span, or what GitHub would turn into a link or a notification: an address, a mention or an issue's number. */
const AS_CODE =
  /((?:`[^`]+`|(?:https?:\/\/|www\.)[^\s`]*[^\s`.,;:)"']|[\w.+-]{0,64}@\w[\w./-]*\w|@\w|(?:#|\bGH-)\d+)+)/i;
const SPECIAL = /[\\`*_[\]<>|~&$]/g;
/** What starts a heading, a list or an underline at the start of a line. */
const BLOCK_START = /^(\d*)([#+=:.)-])/;

const fenceFor = (text: string, shortest: number) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));

export function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** On one line. Its code spans stay code. */
export function inline(text: string): string {
  const parts = text.replace(/\s+/g, " ").trim().split(AS_CODE);
  const escaped = parts.map((part, index) =>
    index % 2 ? code(part.replaceAll("`", "")) : part.replace(SPECIAL, "\\$&")
  );
  return escaped.join("").replace(BLOCK_START, "$1\\$2");
}

/** A quotation that keeps its line breaks. Fenced code in it stays code. */
export function quote(text: string): string {
  const parts = text.trim().split(/^```[\w-]*\n([^]*?)\n```$/m);
  const prose = (part: string) => part.trim().split("\n").map(inline).join("  \n").replace(/ +\n(?: *\n)+/g, "\n\n");
  const body = parts.map((part, index) => index % 2 ? block(part) : prose(part)).filter(Boolean).join("\n\n");
  return body && body.replace(/^/gm, "> ");
}

export function block(text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}
