// deno-lint-ignore-file no-control-regex
import { maskSecrets } from "./secrets.ts";

const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot drive a terminal: no escapes, control characters or direction overrides. Lines and tabs stay. */
export function printable(text: string): string {
  return text.replace(TERMINAL_ESCAPE, "").replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(INVISIBLE, "");
}

/** For code, where a hidden character is worth seeing: each is written out, as in `<U+202E>`. */
export function withVisibleControls(line: string): string {
  const name = (character: string) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return line.replace(INVISIBLE, name).replace(/[\u2028\u2029]/g, name);
}

/** What may go to `output`: printable text, which keeps its colours only on a terminal. */
export function fitFor(output: { isTerminal(): boolean }, text: string): string {
  if (!output.isTerminal()) return printable(text);
  return text.split(/(\x1b\[[\d;]*m)/).map((part, index) => index % 2 ? part : printable(part)).join("");
}

/** At most `limit` characters, ending in an ellipsis if any were cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Someone else's words on one line of ours, unable to close a tag that the line stands in. */
export function oneLine(text: string, limit = 200): string {
  const line = printable(text.slice(0, limit * 20)).replace(/\s+/g, " ").trim();
  return clip(line.includes("<") ? line.replace(/<(?= ?\/ ?[\w-]+ ?>)/g, "&lt;") : line, limit);
}

/** Text that can open or close no tag. A `<` that could start none, as in `a < b`, stays readable. */
export function withoutTags(text: string): string {
  return text.replace(/<(?=\s*\/|[a-z!?])/gi, "&lt;");
}

/** Someone else's words inside one of our sentences: one line, in quotes, unable to end them, and masked. */
export function quoted(text: string, limit = 200): string {
  // Masking comes first, as a secret that was clipped may no longer look like one.
  const masked = maskSecrets(text.slice(0, limit * 20));
  return JSON.stringify(withoutTags(oneLine(masked, limit)));
}

/** Someone else's lines, with secrets masked, and marked so that the model takes them as data. */
export function untrusted(source: string, text: string): string {
  const data = withoutTags(maskSecrets(printable(text))).trimEnd();
  return `<untrusted-data source=${quoted(source)}>\n${data}\n</untrusted-data>`;
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few items, then how many more there are. */
export function listed(items: readonly string[], limit = 5): string {
  const rest = items.length - limit;
  return items.slice(0, limit).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** The parts that have something to say, one to a line. */
export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** A length of time in its largest fitting unit, such as `340 ms`, `2.5 s` or `3 h`. */
export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 3_600_000) return `${Math.round(ms / 60_000)} min`;
  return ms < 172_800_000 ? `${Math.round(ms / 3_600_000)} h` : `${Math.round(ms / 86_400_000)} days`;
}
