import { LATE } from "../../base/deadline.ts";
import { evidenceFor, type EvidenceReader } from "../../evidence/evidence.ts";
import { roleOf } from "../../evidence/findings/roles.ts";
import { changesOf } from "../../evidence/work/starting_point.ts";
import type { Event } from "../../harness/event.ts";
import { findingText } from "../../model/change.ts";
import { type Cycle, isPlanning, PHASES } from "../../model/cycle.ts";
import { type CycleFacts, evidenceWants, gateWants } from "../../model/gates.ts";
import type { HookContext } from "../../runtime/hook.ts";
import type { StopCheck, StopReason } from "../../runtime/stop_reason.ts";
import { inTimeForStop } from "../../runtime/stop_time.ts";
import { type Message, notify } from "../../runtime/verdict.ts";
import { isUnderGoal } from "../../session/native_goal.ts";
import { lastPromptAt } from "../../session/prompts.ts";
import type { Session } from "../../session/session.ts";
import { EDITED_THIS_TURN } from "../../session/state.ts";
import { followSession } from "../../session/working_tree.ts";
import { hasChangedSince } from "../../tree/changed.ts";
import { gatherCycleFacts } from "./facts.ts";
import { nextInCycle } from "./next_action.ts";
import { leftOpen, notDone, tooSlowToTell } from "./wording.ts";

export const continueCycle: StopCheck = { id: "continue-cycle", feature: "workflow", findReason: reasonForCycle };

async function reasonForCycle(event: Event<"stop">, context: HookContext): Promise<StopReason | Message | undefined> {
  const { session, settings, belay } = context;
  const cycle = session.readableWork()?.cycle;
  if (!cycle) return undefined;
  const underGoal = settings.features.goals && await isUnderGoal(session, event.transcript);
  if (isPlanning(cycle.phase) && !underGoal) return nameOpenCycle(cycle);
  // Named by the step and not the cycle, and with all earlier phases, so that neither a reset nor a step back is new.
  const reached = PHASES.slice(0, PHASES.indexOf(cycle.phase) + 1).map((phase) => `${cycle.step ?? 0}:${phase}`);
  const gather = async () => {
    await followSession(session, event.cwd);
    const reader = { session, caller: "hook", settings } as const;
    const followed = session.work().cycle ?? cycle;
    const facts = await gatherCycleFacts(reader, followed, !isPlanning(cycle.phase));
    return { facts, mayStop: !underGoal && await mayLeaveOpen(reader, facts) };
  };
  const gathered = await inTimeForStop(gather());
  if (gathered === LATE) return { progress: reached, words: () => tooSlowToTell(cycle, belay) };
  const { facts, mayStop } = gathered;
  const source = facts.checkStatus?.source;
  if (mayStop) return nameOpenCycle(cycle, source);

  const findings = facts.change?.open.map((finding) => `Open: ${findingText(finding)}`) ?? [];
  const wanting = facts.checkStatus ? evidenceWants(facts) : [];
  const missing = [...new Set([...gateWants(cycle.phase, facts), ...wanting, ...findings])];
  const next = nextInCycle(facts, (words) => `${belay} ${words}`);
  const elsewhere = facts.cycle.root === session.root() ? undefined : facts.cycle.root;
  return {
    progress: [...reached, ...(source ? [source] : [])],
    words: () => notDone(cycle, missing, next.text, belay, elsewhere),
  };
}

/** The user hears once for each state of the cycle that the agent has left it open. */
function nameOpenCycle(cycle: Cycle, source = ""): Message {
  return notify(leftOpen(cycle), { once: `open:${cycle.id}:${cycle.moves}:${source}` });
}

/** Whether the agent may stop in build or check: it did nothing in this turn, or nothing speaks against its change. */
async function mayLeaveOpen(reader: EvidenceReader, facts: CycleFacts): Promise<boolean> {
  const { cycle, change } = facts;
  if (await isIdleTurn(reader.session, cycle)) return true;
  if (evidenceWants(facts).length || change?.open.length) return false;
  return change?.isJudged || !await hasChangedOldTests(reader, cycle);
}

/** Since a person last spoke, no file has changed and no command has touched the work. */
async function isIdleTurn(session: Session, { root, commit }: Cycle): Promise<boolean> {
  const at = lastPromptAt(session);
  if (!at || session.get(EDITED_THIS_TURN)) return false;
  if (session.work().history.some((entry) => entry.at >= at)) return false;
  return !await hasChangedSince(root, { at, commit }, session.env);
}

/** Green checks say little then, and only `belay done` can tell how little. */
async function hasChangedOldTests(reader: EvidenceReader, { root, start }: Cycle): Promise<boolean> {
  const evidence = evidenceFor(reader, root);
  const { settings } = await evidence.checks();
  const changes = await changesOf(evidence, start) ?? [];
  return changes.some(({ path, status }) => {
    const role = roleOf(path, settings);
    return status !== "added" && (role === "test" || role === "configuration");
  });
}
