import { maskSecrets } from "../../base/secrets.ts";
import { bullets, lines, listed, oneLine, quoted } from "../../base/text.ts";
import { HARNESS_TITLES } from "../../harness/names.ts";
import { isOpenGoal } from "../../model/goal.ts";
import type { Settings } from "../../settings/load.ts";
import type { Work } from "../../model/work.ts";
import { type Finding, haltAndReport } from "../../runtime/finding.ts";
import type { Session } from "../../session/session.ts";
import type { Offer, Resumed } from "./offers.ts";
import type { Trigger } from "./triggers.ts";

export const SAVED_BY_HAND = "saved on request";

/** What a call changes meanwhile may get into such a checkpoint, so it cannot claim to be from before the call. */
export const TAKEN_IN_BACKGROUND = "taken in the background";

export const END_OF_TURN = "at the end of the turn";

export const BEFORE_UNDO = "before an undo";

export const beforeRestoring = (id: string): string => `before restoring ${oneLine(id, 20)}`;

/** A checkpoint is "before" a call only if it holds all that the call is known to destroy. */
export function reasonFor(trigger: Trigger, lacking: string[] = []): string {
  switch (trigger.kind) {
    case "change":
      return beforeOrWithout(trigger.command ? describeCall(trigger.command) : "the first edit of a turn", lacking);
    case "destruction":
      return beforeOrWithout(describeCall(trigger.command), lacking);
    case "save":
      return oneLine(maskSecrets(trigger.words.join(" "))) || SAVED_BY_HAND;
    case "restore":
      return beforeRestoring(trigger.words[0] ?? "");
    case "undo":
      return BEFORE_UNDO;
  }
}

/** For a checkpoint that holds only copies of single files. */
export function beforeChanging(command: string | undefined): string {
  return command === undefined ? "before an edit" : `single files at ${describeCall(command)}`;
}

function beforeOrWithout(call: string, lacking: string[]): string {
  if (lacking.length === 0) return `before ${call}`;
  return `at ${call}, without ${listed(lacking.map((path) => quoted(path, 40)), 2)}`;
}

/** For a partial checkpoint of a call whose targets are unknown. */
export function uncommittedAt(command: string | undefined): string {
  return `the uncommitted files at ${describeCall(command)}`;
}

function describeCall(command: string | undefined): string {
  if (command === undefined) return "a patch that deletes files";
  return `\`${oneLine(maskSecrets(command.slice(0, 2000)), 80)}\``;
}

export const STILL_SAVING = "The checkpoint needs more time than a hook has, and goes on in the background.";

export function onlyPartial(problem: string): string {
  return `${problem} Until then, checkpoints hold only a call's targets and the uncommitted files.`;
}

export function unsavedCall(belay: string): Finding {
  return haltAndReport({
    rule: "no-checkpoint",
    evidence: { state: "no checkpoint holds the files" },
    happened: "This call may destroy files, and Belay could not save them first.",
    why: "Without a checkpoint, uncommitted work that it destroys is gone for good.",
    report: ["what the call deletes or overwrites, and that no checkpoint holds it yet"],
    next: `Run \`${belay} checkpoint save\`, which waits for the checkpoint or says what is wrong. Then try again.`,
    summary: "This call may destroy files that no checkpoint holds yet.",
  });
}

export function skippedFiles(paths: string[], { checkpoints }: Settings): string {
  const names = listed(paths.map((path) => quoted(path, 120)), 10);
  return `Checkpoints leave out files that are over ${checkpoints.max_file_mb} MB or cannot be read: ${names}.`;
}

export function savePending(id: string): string {
  return `Checkpoint ${id} is not taken yet: this sandbox cannot write it. A hook takes it when this command ends.`;
}

export function resumePending(status: string): string {
  return "The work lies in a folder that this sandbox cannot write, so a hook hands it over when this command " +
    `ends. Then run \`${status}\`.`;
}

export function goesOnInBackground(belay: string): string {
  return "A checkpoint is taking long and goes on in the background, so it may miss what the agent changes meanwhile. " +
    `\`${belay} checkpoint list\` shows it when it is done.`;
}

export function describeSession({ id, record }: Session): string {
  return `${HARNESS_TITLES[record.harness]} session ${oneLine(id, 80)}`;
}

function describeWork({ cycle, goal }: Work, limit = 80): string {
  return [
    cycle && `the cycle ${quoted(cycle.task, limit)} (in ${cycle.phase})`,
    goal && isOpenGoal(goal) && `the goal ${quoted(goal.objective, limit)}`,
  ].filter(Boolean).join(" and ");
}

function describeOffer({ from, work }: Offer): string {
  return `${describeSession(from)}: ${work ? describeWork(work) : "its .belay/ was deleted"}`;
}

export function openWork({ from, work }: Offer, others: number, command: string): string {
  const what = work ? describeWork(work) : "a cycle or goal";
  const more = others > 0 ? `, as did ${others} more` : "";
  return `A ${HARNESS_TITLES[from.record.harness]} session left ${what} open here${more}. ` +
    `Only if the user wants to go on with that, run \`${command}\`.`;
}

export function handOverEntry(from: Session, to: Session): string {
  return `Handed over from ${describeSession(from)} to ${describeSession(to)}.`;
}

export function handedAway(to: string): string {
  return `Session ${oneLine(to, 80)} has taken over this session's cycle or goal. Do no more work on it here.`;
}

export function takenMeanwhile(by: string | undefined): string {
  return by ? `Session ${oneLine(by, 80)} has just taken that work over.` : "That work has just been closed.";
}

export function alreadyOwnsWork(work: Work): string {
  return `This session already has ${describeWork(work)}. Finish that before taking over other work.`;
}

export function lostForGood(reset: string): string {
  return `This session's cycle or goal was deleted, and no checkpoint holds it. To start afresh, the user runs \`${reset}\`.`;
}

export function nothingToResume(wanted: string | undefined, offers: Offer[]): string {
  return lines(
    wanted
      ? `No session ${quoted(wanted)} has an open cycle or goal in this repository.`
      : "No other session has an open cycle or goal in this working tree, and no checkpoint holds one.",
    offers.length > 0 && `To take one of these, name its session:\n${bullets(offers.map(describeOffer))}`,
  );
}

export function resumed({ work, from, revivedFrom, others }: Resumed, status: string): string {
  const what = describeWork(work, 200);
  return lines(
    revivedFrom && `Brought .belay/ back from checkpoint ${revivedFrom.id}.`,
    from ? `Took over ${what} from ${describeSession(from)}.` : `This session has ${what}.`,
    others.length > 0 && `Still open elsewhere:\n${bullets(others.map(describeOffer))}`,
    `Run \`${status}\` for the plan and the next step.`,
  );
}
