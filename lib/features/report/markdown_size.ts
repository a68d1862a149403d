/** Keeps Markdown short enough for a pull request. Only whole parts are cut, so no fence or fold is left open. */
import { lines, plural } from "../../base/text.ts";

/** GitHub refuses a description of more than 65,536 characters. */
const LONGEST_DESCRIPTION = 65_000;
const LONGEST_LIST = 6_000;
export const SHOWN_ITEMS = 30;

export interface MarkdownSection {
  title?: string;
  parts: string[];
}

export function list(items: string[]): string {
  const shown = items.slice(0, SHOWN_ITEMS).map((item) => `- ${item}`);
  while (shown.length > 1 && lines(...shown).length > LONGEST_LIST) shown.pop();
  const hidden = items.length - shown.length;
  return lines(...shown, hidden > 0 && `- and ${hidden} more`);
}

/** While the whole is too long, the longest section loses its last part. */
export function joinSections(sections: MarkdownSection[]): string {
  const drafts = sections.filter(({ parts }) => parts.length).map((section) => draftOf(section, section.parts.length));
  const whole = () => drafts.map(({ text }) => text).join("\n\n");
  while (whole().length > LONGEST_DESCRIPTION) {
    const longest = drafts.reduce((one, other) => other.text.length > one.text.length ? other : one);
    Object.assign(longest, draftOf(longest.section, longest.kept - 1));
  }
  return whole();
}

function draftOf(section: MarkdownSection, kept: number) {
  const { title, parts } = section;
  const cut = parts.length - kept;
  const note = cut > 0 && `_Left out for length: ${plural(cut, "more part")}. The HTML report has no such limit._`;
  const text = [title && `### ${title}`, ...parts.slice(0, kept), note].filter(Boolean).join("\n\n");
  return { section, kept, text };
}
