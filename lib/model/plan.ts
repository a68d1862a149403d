import { digest } from "../base/digest.ts";

/** A plan as the gates see it. */
export interface Plan {
  /** The items that say something. */
  steps: string[];
  acceptance: string[];
  /** Neither digest changes with white space, comments or ticked boxes. */
  digest: string;
  acceptanceDigest: string;
}

const HEADING = /^ {0,3}(#{1,6})[ \t]*(.*)$/;
/** The two titles that matter count however they are set: indented in a here-document, bold, or bare. */
const OWN_HEADING = /^\s*(#*)[ *_]{0,9}((?:steps|acceptance)(?: criteria)?)[\s*_:]*$/i;
/** Only one that starts a line runs over several, so an item can mention `<!--` without hiding the rest. */
const COMMENT = /^ *<!--[^]*?(?:-->|(?![^]))|(?<!`)<!--(?:(?!<!--).)*?-->/gm;
const ITEM = /^\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]?\]\s*)?(.*)$/;
const FENCE = /^\s*(?:```|~~~)/;

/** Words that say nothing of any particular task. */
const EMPTY_WORDS = new Set(
  ("todo tbd tba wip na none nothing placeholder foo bar baz asdf etc step steps item items criterion criteria " +
    "acceptance task tasks one two three first second third next last do does done make implement fix finish " +
    "complete it this that the a an is are be to in and of some all thing things stuff something everything work " +
    "works working change changes ok okay good fine yes here later fill write add your plan as needed").split(" "),
);

export function parsePlan(text: string): Plan {
  const content = text.replace(COMMENT, "");
  const lines = content.split(/\r\n?|\n/);
  const acceptance = section(lines, /^acceptance\b/);
  return {
    steps: itemsOf(section(lines, /^steps\b/)),
    acceptance: itemsOf(acceptance),
    digest: essence(content),
    acceptanceDigest: essence(acceptance.join("\n")),
  };
}

function essence(text: string): string {
  return digest(text.replace(/\[[ xX]?\]/g, "").replace(/\s+/g, ""));
}

/** A heading's level and its title, without emphasis, numbering or letter case. */
export function headingOf(line: string): { level: number; title: string } | undefined {
  const [, marks, title = ""] = HEADING.exec(line) ?? OWN_HEADING.exec(line) ?? [];
  if (marks === undefined) return undefined;
  return { level: marks.length || 2, title: title.replace(/^[^\p{L}]+/u, "").toLowerCase() };
}

/** The lines under every heading that `wanted` matches, its subheadings' too. Fenced code is marked with a `|`. */
function section(lines: string[], wanted: RegExp): string[] {
  const found: string[] = [];
  let level: number | undefined;
  let fenced = false;
  for (const line of lines) {
    if (FENCE.test(line)) fenced = !fenced;
    const heading = fenced ? undefined : headingOf(line);
    const isOurs = heading && /^(?:steps|acceptance)\b/.test(heading.title);
    if (heading && (level === undefined || heading.level <= level || isOurs)) {
      level = wanted.test(heading.title) ? heading.level : undefined;
    } else if (level !== undefined && line.trim()) found.push(fenced ? `|${line}` : line);
  }
  return found;
}

function itemsOf(lines: string[]): string[] {
  return lines.flatMap((line) => ITEM.exec(line)?.[1]?.trim() ?? []).filter((item) => !isFiller(item));
}

function isFiller(item: string): boolean {
  if (/^(?:(?:todo|tbd)\s*[:-]|lorem ipsum|<[^>]*>$)/i.test(item)) return true;
  // A call names something particular, even if its name is as plain as `add`.
  if (/\w\((?!s\))/.test(item)) return false;
  const words = item.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.every((word) => EMPTY_WORDS.has(word) || /^(.)\1*$/u.test(word));
}
