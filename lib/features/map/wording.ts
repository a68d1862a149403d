import { lines, listed, plural } from "../../base/text.ts";
import type { MapSurvey } from "./survey.ts";

export function mapMention(belay: string): string {
  return `To see this repository's most-used definitions and where they are, run \`${belay} map\`.`;
}

export function mapSummary(shown: number, all: number, files: number, isPartial: boolean): string {
  const source = `${isPartial ? "the first " : ""}${plural(files, "file")}`;
  const more = shown < all ? " For others, use --focus <path> or --budget <tokens>." : "";
  return `${shown} of ${plural(all, "definition")} in ${source}, most used first.${more}`;
}

/** Empty if the map covers every source file. */
export function omissions({ unread, leftOut }: Pick<MapSurvey, "unread" | "leftOut">): string {
  const languages = unread.map(({ language, files, share }) => {
    const percent = share < 0.01 ? "under 1" : Math.round(share * 100);
    return `${language} (${plural(files, "file")}, ${percent}%)`;
  });
  return lines(
    unread.length > 0 && `Source in languages that the map cannot read: ${listed(languages)}.`,
    leftOut.length > 0 && `Left out as vendored, generated, minified or over 1 MiB: ${plural(leftOut.length, "file")}.`,
  );
}
