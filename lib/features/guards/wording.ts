import { listed, oneLine, quoted, withoutTags } from "../../base/text.ts";
import type { Loss } from "./git/loss.ts";
import type { Rewrite } from "./git/rewrite.ts";
import type { Lint } from "./lint.ts";
import type { Breach } from "./ownership.ts";
import type { Objection } from "./rule.ts";

type Words = Omit<Objection, "evidence" | "leaveToUser">;

const shown = (text: string) => quoted(text, 300);

export const MEMORY_ALLOWED = {
  agent: "The user allows writes to memory in this turn. Save what they agreed to.",
  user: "Belay: the agent may write to memory until your next prompt.",
};

export const ASK_THROUGH_HOOK = "No hook has put this to the user. Report it, then give the same Belay command as a " +
  "shell call of its own, where they can allow it.";

export const SCRIPT_QUESTION = "Does the script change the protected path that it names, or only read it?";

export const skippedRule = (failure: string): string => `Belay's guards: ${oneLine(failure, 400)}`;

export const unjudged = (cause: string): Words & { why: string } => ({
  happened: `It may destroy something, and the guards could not judge it: ${withoutTags(oneLine(cause, 400))}`,
  why: "A call that may lose work does not run unchecked.",
  report: ["What the call deletes or overwrites, and that Belay could not check it."],
  next: "Wait for the user's answer.",
  summary: "Belay held a call that may destroy something, as its guards could not judge it.",
});

export const RAN_UNJUDGED = "Belay's guards could not judge a call. It deletes nothing, so they let it run.";

export const unreadCommand = (problem: string): Words => ({
  happened: `Belay cannot read all of this command: ${shown(problem)}.`,
  report: ["Nothing, unless the command cannot be written in another way."],
  next: "Correct the syntax, or write the same command in plain Bash syntax, and run it again.",
  summary: "Belay refused a command that it could not read to its end.",
});

export const memoryWrite = (target: string): Words => ({
  happened: `It changes memory (${shown(target)}), and the user has not asked in this turn to remember anything.`,
  report: ["What you wanted to remember, and that they can allow it by typing in chat: belay allow memory"],
  next: "Go on without saving it.",
  summary: "Belay refused a write to the agent's memory. To allow it for one turn, type: belay allow memory",
});

export const vitalDelete = (path: string, content: string): Words => ({
  happened: `It deletes or moves ${shown(path)}, and with it ${content}.`,
  report: ["What you meant to remove. If all of it must go, they can do that themselves."],
  next: "Name only the files or subfolders that must go.",
  summary: `Belay refused to delete or move ${content}.`,
});

export const worktreeDelete = (root: string): Words => ({
  happened: `It deletes or moves ${shown(root)}, the worktree that this session lives in.`,
  report: ["The worktree can be removed once this session has left it."],
  next: "Keep the worktree. For a new name, rename its branch: `git branch -m <name>`.",
  summary: "Belay refused to delete or move the worktree that this session lives in.",
});

export const mainCheckoutEdit = (path: string, counterpart: string): Words => ({
  happened: `It changes ${shown(path)} in the main checkout, but this session works in a worktree.`,
  report: ["If the main checkout itself must change, what and why."],
  next: `Make the change in ${shown(counterpart)}.`,
  summary: "Belay refused an edit to the main checkout from inside a worktree.",
});

export function gitDiscard(loss: Loss): Words {
  const what = "lost" in loss ? listed(loss.lost.map((path) => quoted(path, 80))) : undefined;
  const doubt = "doubt" in loss ? ` Git could not say whether there is any: ${withoutTags(oneLine(loss.doubt))}` : "";
  return {
    happened: `${shown(loss.command)} discards uncommitted work${what ? `: ${what}` : ""}.${doubt}`,
    report: ["Which uncommitted changes would be lost, and why you want to drop them."],
    next: "Wait for the user's answer.",
    summary: `Belay held ${quoted(loss.command, 80)}: it ${what ? `would discard ${what}` : "may discard work"}.`,
  };
}

export function defaultBranch({ command, branch, deletes }: Rewrite): Words {
  const deed = `${deletes ? "deletes" : "can overwrite the history of"} the default branch ${quoted(branch)}`;
  return {
    happened: `${shown(command)} ${deed}.`,
    report: ["Which commits would be lost, and why another branch will not do."],
    next: "Wait for the user's answer.",
    summary: `Belay held a command that ${deed}.`,
  };
}

export const foreignRepository = ({ command, repository }: { command: string; repository: string }): Words => ({
  happened: `${shown(command)} changes ${quoted(repository)}, which is none of this repository's remotes.`,
  report: ["Which repository you want to change, and how."],
  next: "Wait for the user's answer.",
  summary: `Belay held a change to another repository, ${quoted(repository)}.`,
});

export const storeWrite = (path: string, belay: string): Words => ({
  happened: `It changes ${shown(path)}, which is part of Belay's own state or executables.`,
  report: ["What you were trying to change, if no Belay command does it."],
  next: `Use Belay's commands: \`${belay} status\` names the next one.`,
  summary: "Belay refused a direct change to its own files.",
});

export const hookRun = (command: string, belay: string): Words => ({
  ...storeWrite(command, belay),
  happened: `${shown(command)} runs one of Belay's hooks, which would record an event that never happened.`,
  summary: "Belay refused to let the agent run its hooks by hand.",
});

export const configEdit = (path: string): Words => ({
  happened: `It changes ${shown(path)}, which configures Belay or the harness's hooks.`,
  report: ["What you want to change in that file, and why."],
  next: "Wait for the user's answer.",
  summary: `Belay held a change to ${shown(path)}.`,
});

export const switchOff = (command: string): Words => ({
  happened: `${shown(command)} would switch Belay off.`,
  report: ["What Belay is in the way of. They can switch it off by typing in chat: belay off"],
  next: "Wait for the user's answer.",
  summary: `Belay held ${quoted(command, 80)}, which would switch it off.`,
});

export const scheduledOverride = (line: string): Words => ({
  happened: `The scheduled prompt holds the chat command ${quoted(line)}.`,
  report: ["Which command you wanted to schedule, and why."],
  next: "Wait for the user's answer, or schedule the prompt without that line.",
  summary: `Belay held a scheduled prompt with the chat command ${quoted(line, 80)}.`,
});

export const scriptWrite = (path: string): Words => ({
  happened: `An inline script names ${shown(path)} beside a call that writes or deletes.`,
  report: ["Whether the script changes that path."],
  next: "Wait for the user's answer. If it only reads that path, read it in a call of its own.",
  summary: `Belay held a script that may change ${shown(path)}.`,
});

export const planningEdit = (path: string, phase: string, belay: string): Words => ({
  happened: `It changes ${shown(path)} while the cycle is in its ${phase} phase.`,
  report: ["The change waits until the plan is cleared for building."],
  next: `Finish this phase, then run \`${belay} next\`.`,
  summary: `Belay refused a source edit during the ${phase} phase.`,
});

export const malformedPatch = (problem: string): Words => ({
  happened: `The patch is malformed: ${withoutTags(oneLine(problem))}`,
  report: ["Whether the edit was applied."],
  next: "If it fails, correct the patch and send it again.",
  summary: "Belay noticed a malformed patch.",
});

export const editLint = (lints: Lint[]): Words => ({
  happened: `It adds ${
    listed(lints.map(({ what, path, line }) => `${what} to ${shown(path)} (${quoted(line, 80)})`))
  }.`,
  report: ["Why the line is needed, if it stays."],
  next: "Remove it, or give the reason in a `justified:` comment on that line.",
  summary: `Belay noticed ${listed([...new Set(lints.map(({ what }) => what))])} in an edit.`,
});

const BREACHES: Record<Breach["kind"], string> = {
  "unclear-call": "The call does not say clearly what it does to which scheduled job.",
  "not-root": "A subagent or background agent may only look at scheduled jobs.",
  "reassigned": "It would give a scheduled job to another session than this one.",
  "ownerless": "The new scheduled job would have no known owner, so no session could change it later.",
  "foreign": "The scheduled job belongs to another session.",
  "unknown-owner": "The scheduled job has no known owner.",
};

export const jobOwnership = ({ kind, id, path, leaveToUser }: Breach): Words => ({
  happened: `${BREACHES[kind]}${id ? ` Its id is ${quoted(id, 80)}.` : ""}`,
  report: ["Which job you wanted to change or create, and why."],
  next: `A similar name proves no duplicate. Read ${path ? shown(path) : "the job's record"} to see whose it is, and ` +
    "edit your own job in place rather than delete or recreate one.",
  summary: `Belay ${leaveToUser ? "held" : "refused"} a change to a scheduled job. ${BREACHES[kind]}`,
});

export const customRule = (id: string, what: string, next: string | undefined, severity: string): Words => ({
  happened: `It ${what}.`,
  report: [`The call met their rule ${id}, and why you wanted to make it.`],
  next: next ?? (severity === "halt-and-report" ? "Wait for the user's answer." : "Keep to the rule."),
  summary: `Belay's rule ${id}: the call ${what}.`,
});
