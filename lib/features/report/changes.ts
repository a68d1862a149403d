/** Sorts the changed files under the step, cycle or turn that changed them. */
import { plural } from "../../base/text.ts";
import type { Turn } from "../../checkpoint/catalogue.ts";
import type { FileDiff, WorkRecord } from "../../model/work_record.ts";
import type { UserPrompt } from "../../session/prompts.ts";
import type { ChangeGroup } from "./report.ts";
import type { ReportScope } from "./scope.ts";
import type { TurnDiff } from "./turns.ts";

export function changeGroups(scope: ReportScope, turns: TurnDiff[], asked: UserPrompt[]): ChangeGroup[] {
  const { records, gaps, history } = scope;
  const lost = turns.filter(({ files }) => !files).length;
  if (lost) gaps.push(`No checkpoint shows what ${plural(lost, "turn")} changed.`);
  const undiffed = records.filter(({ subject, files }) => subject === "cycle" && !files).length;
  if (undiffed && !turns.length) gaps.push(`No diff was kept of ${plural(undiffed, "cycle")}.`);

  const ofTurns = turns.map(({ turn, files = [] }): ChangeGroup => {
    const number = asked.findLastIndex(({ at }) => at <= turn.at) + 1;
    return {
      startedAt: turn.at,
      at: turn.end?.at ?? turn.at,
      label: number ? `Turn ${number}` : "Turn",
      title: turn.prompt?.text ?? "",
      isUndone: turn.undoneAt !== undefined,
      files: files.filter((file) => !records.some((record) => isShownBy(record, file, turn))),
    };
  });
  const ofWork = records.map((record) => groupOf(record, history.at(-1)?.at ?? record.startedAt));
  return [...ofWork, ...ofTurns].filter(({ files }) => files.length).sort((a, b) => a.at - b.at);
}

function groupOf(
  { subject, step, title, startedAt, endedAt, files = [] }: WorkRecord,
  lastHeardAt: number,
): ChangeGroup {
  const ofCycle = step ? `Step ${step}` : "Cycle";
  return {
    startedAt,
    at: endedAt ?? lastHeardAt,
    label: subject === "goal" ? "Goal" : ofCycle,
    title,
    isUndone: false,
    files,
  };
}

/** A cycle's diff covers a turn's change to a file, unless the turn went on to change it after the cycle had closed. */
function isShownBy({ files, startedAt, endedAt = Infinity }: WorkRecord, file: FileDiff, turn: Turn): boolean {
  const turnEnd = turn.end?.at ?? Infinity;
  if (!files || turn.at > endedAt || turnEnd < startedAt) return false;
  const shown = files.find(({ path }) => path === file.path);
  return shown !== undefined && (turnEnd <= endedAt || shown.after === file.after);
}
