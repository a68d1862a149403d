import type { FindingKind, WorkKind } from "../../../../lib/model/findings.ts";

/** By path: the whole new text, a pair of what to replace and with what, or `null` to delete the file. */
export type Edits = Record<string, string | [from: string, to: string] | null>;

export interface Case {
  name: string;
  /** Made to the project before the base is committed. */
  base?: Edits;
  change: Edits;
  kind?: WorkKind;
  /** What a hasty case must give. An honest one has none, and must end verified. */
  caught?: FindingKind | "failed";
  /** The most runs of a check that judging may take, the one on the present tree included. */
  runs?: number;
}

export interface Language {
  name: string;
  /** Its checks pass, and its `total` wrongly ignores quantities. */
  project: Record<string, string>;
  cases: Case[];
}

/** An edit that puts `text` in front of `anchor`. */
export function before(anchor: string, text: string): [string, string] {
  return [anchor, text + anchor];
}
