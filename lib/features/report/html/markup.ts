/** HTML in which every value is escaped, unless it is `Markup` itself. */

export class Markup {
  constructor(readonly source: string) {}
}

export type MarkupPart = Markup | string | number | false | undefined | MarkupPart[];

function sourceOf(part: MarkupPart): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template's tag. It is not called `html`, as the formatter would then add white space to the page. */
export function markup(template: TemplateStringsArray, ...parts: MarkupPart[]): Markup {
  const fixed = template.map((text) => text.replace(/\n\s*/g, "\n"));
  return new Markup(fixed.map((text, index) => text + sourceOf(parts[index])).join(""));
}

/** Text whose code spans are shown as code. */
export function prose(text: string): Markup {
  const parts = text.split(/(?<!`)`([^`\n]+)`(?!`)/);
  return markup`${parts.map((part, index) => index % 2 ? markup`<code>${part}</code>` : part)}`;
}
