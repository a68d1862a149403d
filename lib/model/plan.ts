import { digest } from "../base/digest.ts";

/** A plan as the gates see it. */
export interface Plan {
  /** The items that say something. */
  steps: string[];
  acceptance: string[];
  /** The commands that Acceptance carries, each written as ``Run: `command` ``. */
  commands: string[];
  /** The Acceptance items that carry none. */
  unchecked: string[];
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
const COMMAND = /\brun[*_]*:[*_]*\s*(`+)(.+?)\1(?!`)/gi;

/** A part's own title, and the others that honest plans give it. Those count where the first has no item. */
interface PartTitles {
  own: RegExp;
  others: RegExp;
}

const STEPS: PartTitles = {
  own: /^steps\b/,
  others:
    /^(?:implementation|(?:the |action |work |execution )?plan\W*$|approach|(?:proposed |planned |key |code )?(?:changes|solution|fix)\b|tasks|to-?do\b|work items|files to|(?:step|phase|task) \d|(?:\w+ )steps\W*$)/,
};
const ACCEPTANCE: PartTitles = {
  own: /^acceptance\b/,
  others:
    /^(?:verif|validat|test(?:s|ing)?\b|success|definition of done|done when|how to (?:test|verify)|expected (?:res|out))/,
};
const NUMBERED_STEP = /^(?:step|phase|task) \d/;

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
  const acceptance = partOf(lines, ACCEPTANCE);
  return {
    steps: itemsOf(partOf(lines, STEPS)),
    acceptance: itemsOf(acceptance),
    commands: [...new Set(acceptance.flatMap(commandsIn))],
    unchecked: itemsWithoutCommand(acceptance),
    digest: essence(content),
    acceptanceDigest: essence(acceptance.join("\n")),
  };
}

function partOf(lines: string[], { own, others }: PartTitles): string[] {
  const titled = section(lines, (title) => own.test(title), isOwnTitle);
  if (itemsOf(titled).length) return titled;
  // The plan's title may use the same words, as in "Implementation plan".
  const first = lines.findIndex((line) => line.trim());
  const hasTitle = /^ *# /.test(lines[first] ?? "") && lines.some((line) => /^ *##/.test(line));
  const isAcceptance = (title: string) => ACCEPTANCE.others.test(title);
  const isWanted = (title: string) => others.test(title) && (others === ACCEPTANCE.others || !isAcceptance(title));
  const body = hasTitle ? lines.slice(first + 1) : lines;
  const otherwise = section(body, isWanted, (title) => isOwnTitle(title) || isAcceptance(title));
  return itemsOf(otherwise).length ? otherwise : titled;
}

function isOwnTitle(title: string): boolean {
  return STEPS.own.test(title) || ACCEPTANCE.own.test(title);
}

function essence(text: string): string {
  return digest(text.replace(/\[[ xX]?\]/g, "").replace(/\s+/g, ""));
}

/** A heading's level and its title, without emphasis, numbering or letter case. */
function headingOf(line: string): { level: number; title: string } | undefined {
  const [, marks, title = ""] = HEADING.exec(line) ?? OWN_HEADING.exec(line) ?? [];
  if (marks === undefined) return undefined;
  return { level: marks.length || 2, title: title.replace(/^[^\p{L}]+/u, "").toLowerCase() };
}

type TitleTest = (title: string) => boolean;

/**
 * The lines under every wanted heading, with its subheadings up to one that begins another part.
 * Fenced code is marked with a `|`.
 */
function section(lines: string[], isWanted: TitleTest, beginsPart: TitleTest): string[] {
  const found: string[] = [];
  let level: number | undefined;
  let fenced = false;
  for (const line of lines) {
    if (FENCE.test(line)) fenced = !fenced;
    const heading = fenced ? undefined : headingOf(line);
    if (heading && (level === undefined || heading.level <= level || beginsPart(heading.title))) {
      level = isWanted(heading.title) ? heading.level : undefined;
      if (level !== undefined && NUMBERED_STEP.test(heading.title)) found.push(line);
    } else if (level !== undefined && line.trim()) found.push(fenced ? `|${line}` : line);
  }
  return found;
}

/** The items of the lists, or, where there is none, the subheadings. */
function itemsOf(lines: string[]): string[] {
  const listed = textsOf(lines, (line) => ITEM.exec(line)?.[1]);
  return listed.length ? listed : textsOf(lines, (line) => HEADING.exec(line)?.[2]);
}

function textsOf(lines: string[], read: (line: string) => string | undefined): string[] {
  return lines.flatMap((line) => read(line)?.trim() ?? []).filter((item) => !isFiller(item));
}

function commandsIn(line: string): string[] {
  if (line.startsWith("|")) return [];
  return [...line.matchAll(COMMAND)].map(([, , command = ""]) => command.trim()).filter(Boolean);
}

/** An item's command stands on its own line, or on one that belongs to it. */
function itemsWithoutCommand(lines: string[]): string[] {
  const items = itemsOf(lines);
  const unchecked = new Set<string>();
  let current = "";
  for (const line of lines) {
    const text = (ITEM.exec(line)?.[1] ?? HEADING.exec(line)?.[2])?.trim();
    const isCommandAlone = /^\s+\S+\s+[*_]*run[*_]*:/i.test(line);
    if (text !== undefined && items.includes(text) && !isCommandAlone) {
      current = text;
      unchecked.add(text);
    }
    if (commandsIn(line).length) unchecked.delete(current);
  }
  return [...unchecked];
}

function isFiller(item: string): boolean {
  if (/^(?:(?:todo|tbd)\s*[:-]|lorem ipsum|<[^>]*>$)/i.test(item)) return true;
  // A call names something particular, even if its name is as plain as `add`.
  if (/\w\((?!s\))/.test(item)) return false;
  const words = item.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.every((word) => EMPTY_WORDS.has(word) || /^(.)\1*$/u.test(word));
}
