/** The user's own word on the cycle and its checks. */
import { quoted } from "../../base/text.ts";
import { seenFailuresIn } from "../../evidence/accepted.ts";
import { resultOfRun } from "../../evidence/receipts.ts";
import { changesSince, pinChecks, pinningSession, resolveChecks, type ResolvedChecks } from "../../evidence/resolve.ts";
import { isStoredCommand } from "../../evidence/stored_command.ts";
import { type LatestRun, treeDocument, treeOf } from "../../evidence/tree.ts";
import type { Event } from "../../harness/event.ts";
import { parseMove } from "../../model/gates.ts";
import { commandLine } from "../../model/pins.ts";
import { addHistory } from "../../model/work.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import type { SeenFailure } from "../../session/record.ts";
import type { Session } from "../../session/session.ts";
import { followSession, workingTree } from "../../session/working_tree.ts";
import { acceptFindings } from "./accept_findings.ts";
import { overrideGates, resetCycle } from "./move.ts";
import { startCycle } from "./open.ts";
import { cycleStatus, renderStatus } from "./status.ts";

export const obeyCycleCommand: Handler<"user-prompt-submit"> = {
  id: "obey-cycle-command",
  feature: "workflow",
  run(event, context) {
    const { chat } = context;
    if (chat?.verb === "orchestrate") return orchestrate(chat.rest, event, context);
    if (chat?.verb === "accept") return accept(chat.rest, event, context);
  },
};

function tellBoth(text: string): Reply {
  return [notify(text), inform(`The user's command has been carried out; do not run it again. ${text}`)];
}

async function orchestrate(
  rest: string,
  event: Event<"user-prompt-submit">,
  context: HookContext,
): Promise<Reply> {
  const { session, belay } = context;
  const reader = { session, caller: "hook" } as const;
  const [, word = "", named = ""] = /^(\w+)[:.!]? ?(.*)$/.exec(rest) ?? [];
  const move = parseMove(word) ?? "status";
  if (session.work().cycle) await followSession(session, event.cwd);
  if (move === "status") {
    const status = await cycleStatus(reader, (words) => `${belay} ${words}`);
    return tellBoth(renderStatus(status));
  }
  let { cycle } = session.work();
  if (!cycle && (move === "reset" || move === "done")) return tellBoth("No cycle is open.");
  if (cycle && (move === "reset" || (named && named !== cycle.task))) {
    await resetCycle(session, cycle, "user");
    cycle = undefined;
  }
  if (move === "reset") return inform("The user closed the cycle. No phase applies any more.");
  const task = named || textAfterFirstLine(event.prompt) || "The user's request";
  const phase = move === "interview" ? move : "plan";
  cycle ??= await startCycle(reader, { task, phase, cwd: event.cwd, by: "user" });
  await overrideGates(reader, cycle, move);
  if (move === "done") return inform("The user closed the cycle by their word. It is recorded as overridden.");
  const skipped = session.work().cycle?.overridden ?? [];
  const consequence = skipped.length
    ? ` Your word passed the gate of ${skipped.join(", ")}, so it cannot end as verified.`
    : "";
  return notify(`The cycle ${quoted(cycle.task, 120)} is in ${move}.${consequence}`);
}

function textAfterFirstLine(prompt: string): string {
  const [, ...rest] = prompt.trim().split("\n");
  return rest.join("\n").trim().slice(0, 2000);
}

/** `belay accept findings`, `belay accept checks` and `belay accept failing <check>`. */
async function accept(rest: string, event: Event, context: HookContext): Promise<Reply> {
  const { session, env } = context;
  if (rest.toLowerCase() === "findings") return tellBoth(await acceptFindings(context));
  const root = await workingTree(session, event.cwd);
  const resolved = await resolveChecks(root, env, session);
  const name = /^failing (.*?)[.!]?$/i.exec(rest)?.[1]?.replace(/^["'`](.*)["'`]$/, "$1");
  return await (name === undefined
    ? acceptChanges(session, root, resolved)
    : acceptFailure(session, root, resolved, name));
}

async function acceptChanges(session: Session, root: string, resolved: ResolvedChecks): Promise<Reply> {
  const [problem] = resolved.settings.checkProblems;
  if (problem) return notify(`Nothing was accepted: ${problem}.`);
  const now = pinChecks(root, resolved.settings, session.env);
  const changes = changesSince(resolved, now, root);
  if (!changes.length) return tellBoth("The checks are as they were pinned, so there is nothing to accept.");
  await pinningSession(session).update((record) => {
    record.pins = now;
    record.acceptedChanges = [...record.acceptedChanges, ...changes].slice(-20);
  });
  await session.updateWork((work) => {
    work.addedChecks = [];
    addHistory(work, "user", `Accepted: ${changes.join("; ")}`);
  });
  return tellBoth(`Accepted: ${changes.join("; ")}.`);
}

async function acceptFailure(session: Session, root: string, { checks }: ResolvedChecks, name: string): Promise<Reply> {
  const check = checks.find((check) =>
    [check.name, check.command].some((text) => text.toLowerCase() === name.toLowerCase())
  );
  if (!check) {
    const known = checks.map((check) => quoted(check.name)).join(", ") || "none";
    return notify(`There is no check ${quoted(name)}, so nothing was accepted. The checks: ${known}.`);
  }
  // The user may know of a failure that Belay has not seen, but a check that passes would only lose its teeth.
  const command = commandLine(check);
  const run = treeDocument(treeOf(session, root, "hook")).readOrEmpty().runs
    .find((run) => isStoredCommand(run.command, command));
  if (run?.exitCode === 0 && !failuresIn(session, run, command).length) {
    return tellBoth(`The check ${quoted(check.name)} passed when it last ran, so there is no failure to accept.`);
  }
  const seen = run ? failuresIn(session, run, command) : [];
  await pinningSession(session).update((record) => {
    record.acceptedFailures = [...new Set([...record.acceptedFailures, command])];
    record.seenFailures = [...record.seenFailures.filter((known) => known.command !== command), ...seen];
  });
  await session.updateWork((work) => addHistory(work, "user", `Accepted that the check ${quoted(check.name)} fails`));
  return tellBoth(
    `The check ${quoted(check.name)} may go on failing as it ${
      run ? "did when it last ran" : "did before the work"
    }. ` +
      "A new failure still blocks, and work that closes with this one is qualified, not verified.",
  );
}

function failuresIn({ project }: Session, run: LatestRun, command: string): SeenFailure[] {
  const result = resultOfRun(project, run);
  return result ? seenFailuresIn(result, command, run.source) : [];
}
