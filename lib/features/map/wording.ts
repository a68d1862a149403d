import { plural } from "../../base/text.ts";

export function mapMention(belay: string): string {
  return `To see this repository's most-used definitions and where they are, run \`${belay} map\`.`;
}

export function mapSummary(shown: number, all: number, files: number, isPartial: boolean): string {
  const source = `${isPartial ? "the first " : ""}${plural(files, "file")}`;
  const more = shown < all ? " For others, use --focus <path> or --budget <tokens>." : "";
  return `${shown} of ${plural(all, "definition")} in ${source}, most used first.${more}`;
}
