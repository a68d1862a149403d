import { oneLine } from "../../base/text.ts";
import type { Definition } from "./outline.ts";
import type { Ranked } from "./rank.ts";
import type { SourceFile } from "./survey.ts";

export interface MappedFile {
  path: string;
  definitions: { name: string; line: number; depth: number; signature: string }[];
}

/** Code takes more tokens than prose, whose rule of thumb is four characters to one. */
const BYTES_PER_TOKEN = 3.5;
/** Each further line from one file must score this much higher, so that one large file does not fill the map. */
const CROWDING = 0.1;
/** After this many lines that did not fit, the budget counts as spent. */
const MAX_MISFITS = 3;

/** An estimate that needs no model's tokenizer. */
export function tokensIn(text: string): number {
  return new TextEncoder().encode(text).length / BYTES_PER_TOKEN;
}

/** The best definitions that fit the budget, with those that hold them. The file with the best one comes first. */
export function select(ranked: Ranked[], budget: number, shownPath: (path: string) => string): MappedFile[] {
  const chosen = new Map<SourceFile, Set<Definition>>();
  let left = budget;
  let misfits = 0;
  for (const { file, definition } of spread(ranked)) {
    const shown = chosen.get(file) ?? new Set();
    const added = lineage(definition, file).filter((holder) => !shown.has(holder));
    const lines = added.map((holder) => lineOf(described(holder, file)));
    const heading = chosen.has(file) ? [] : [shownPath(file.path)];
    const cost = tokensIn([...heading, ...lines, ""].join("\n"));
    if (cost > left) {
      misfits++;
      if (misfits > MAX_MISFITS) break;
      continue;
    }
    left -= cost;
    for (const holder of added) shown.add(holder);
    chosen.set(file, shown);
  }
  return [...chosen].map(([file, shown]) => ({
    path: shownPath(file.path),
    definitions: file.definitions.filter((one) => shown.has(one)).map((one) => described(one, file)),
  }));
}

export function render(files: MappedFile[]): string {
  return files.flatMap(({ path, definitions }) => [oneLine(path, 1000), ...definitions.map(lineOf)]).join("\n");
}

function spread(ranked: Ranked[]): Ranked[] {
  const counts = new Map<SourceFile, number>();
  return ranked.map((one) => {
    const before = counts.get(one.file) ?? 0;
    counts.set(one.file, before + 1);
    return { ...one, score: one.score / (1 + before * CROWDING) };
  }).sort((a, b) => b.score - a.score);
}

/** A definition and those that hold it. */
function lineage(definition: Definition, { definitions }: SourceFile): Definition[] {
  const all = new Set([definition]);
  for (const { parent = -1 } of all) if (definitions[parent]) all.add(definitions[parent]);
  return [...all];
}

function described(definition: Definition, file: SourceFile): MappedFile["definitions"][number] {
  const { name, line, signature } = definition;
  return { name, line, depth: lineage(definition, file).length - 1, signature };
}

function lineOf({ line, depth, signature }: MappedFile["definitions"][number]): string {
  return `${String(line).padStart(5)} ${"  ".repeat(depth)}${oneLine(signature)}`;
}
