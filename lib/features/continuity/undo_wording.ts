import { lines, listed } from "../../base/text.ts";
import type { Turn } from "../../checkpoint/catalogue.ts";
import type { FileChange } from "../../checkpoint/changes.ts";
import { describeAge, describePrompt, fileName } from "./describe.ts";
import { describeExceptions, type RestoredFiles } from "./restore_wording.ts";

export interface TurnReport {
  turn: Turn;
  /** What the turn did. */
  changes: Pick<FileChange, "kind" | "path">[];
  /** Files that were changed again after the turn, and that the undo sets back all the same. */
  overwritten: string[];
  /** Files that were changed only after the turn. */
  kept: string[];
  /** See `Completed`. */
  converted: string[];
  hasEnd: boolean;
  hasWholeStart: boolean;
  hasNewCommit: boolean;
}

const SHOWN = 40;

export function describeTurn(report: TurnReport, files: RestoredFiles): string {
  const { turn, changes, overwritten, kept, converted } = report;
  const names = (paths: string[], limit = 20) => listed(paths.map(fileName), limit);
  return lines(
    `The turn for ${describePrompt(turn.prompt)}, ${describeAge(turn)}:`,
    ...changes.slice(0, SHOWN).map(({ kind, path }) => `  ${kind.padEnd(8)}${fileName(path)}`),
    changes.length > SHOWN && `  and ${changes.length - SHOWN} more`,
    !report.hasEnd &&
      "The turn's end was not saved, so edits that you made since are among these. They are saved first.",
    !report.hasWholeStart && "Only part of the tree was saved before this turn, so files that it added stay.",
    converted.length > 0 && `Left alone, as only \`git restore\` can convert them: ${names(converted)}`,
    overwritten.length > 0 && `Edited again since; saved first, then set back too: ${names(overwritten, Infinity)}`,
    kept.length > 0 && `Edited only since, and kept: ${names(kept)}`,
    describeExceptions(files),
    report.hasNewCommit && "Commits made since stay as they are: only the files are set back.",
  );
}
