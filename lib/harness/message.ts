/** What the transcript formats have in common. */
import { dig, listAt, textAt } from "./payload.ts";

/** The text of a message's content, which is a string or a list of parts. Thoughts, calls and results are left out. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  const spoken = listAt(content).filter((part) => !dig(part, "thought"));
  return spoken.flatMap((part) => textAt(part, "text") ?? []).join("\n");
}

export function timeOf(record: unknown): number | undefined {
  return Date.parse(textAt(record, "timestamp") ?? "") || undefined;
}

/** `text` without the elements named `tag`. One that is never closed reaches to the end. */
export function withoutElement(tag: string, text: string): string {
  return text.replace(new RegExp(`<${tag}>[^]*?(?:</${tag}>|$)`, "g"), "");
}
