import { LATE, within } from "../base/deadline.ts";
import { messageOf } from "../base/errors.ts";
import { lines } from "../base/text.ts";
import type { Event } from "../harness/event.ts";
import type { Answer, Rewrite } from "../harness/harness.ts";
import type { SessionRecord } from "../session/record.ts";
import type { Invocation } from "../session/invocations.ts";
import type { HandlerResults, HandlerVerdict, HookRun } from "./dispatch.ts";
import { failureMessages } from "./failure_messages.ts";
import { type Finding, renderFinding } from "./finding.ts";
import { admit, noteAsked, wasAsked } from "./held_calls.ts";
import { logApproval, logFindings } from "./log_findings.ts";
import { deliver, messagesOf, type OutgoingMessage } from "./messages.ts";
import { expectMachinePrompt } from "./prompts.ts";
import { afterPrompt, howToAllow, ifDeclined, permissionPrompt } from "./wording.ts";

/** How long after the handlers' deadline the session's record is still waited for. */
const STORING_MS = 700;
/** How many findings one refusal or prompt spells out. */
const MOST_FINDINGS = 5;

/** What the harness is told about an event, and what that amounts to. */
export async function reply(
  event: Event,
  results: HandlerResults,
  run: HookRun,
): Promise<{ output?: object; outcome: Invocation["outcome"] }> {
  const answer = await settle(event, results, run);
  return { output: run.reading.encode(answer), outcome: outcomeOf(answer, results) };
}

function outcomeOf(answer: Answer, { failures }: HandlerResults): Invocation["outcome"] {
  if (failures.length) return "failed";
  if (answer.deny) return "refused";
  if (answer.ask || answer.hold) return "held";
  return Object.values(answer).some(Boolean) ? "answered" : "silent";
}

/** Merges the verdicts into one answer, and stores in one write what that answer used up or left waiting. */
async function settle(event: Event, results: HandlerResults, run: HookRun): Promise<Answer> {
  const { session } = run;
  const findings = findingsOf(results.verdicts);
  await logFindings(findings, session, event.hook === "pre-tool-use" ? event.call : undefined);
  if (event.hook === "post-tool-use" && wasAsked(session.record, event.call)) await logApproval(session, event.call);
  try {
    const merging = session.update((record) => merge(event, results, run, record));
    const answer = await within(Math.max(50, run.deadline + STORING_MS - performance.now()), merging);
    if (answer === LATE) throw new Error("the session's record is locked");
    return answer;
  } catch (error) {
    results.failures.push(messageOf(error));
    // Nothing was stored: a permission could be used again, and a hold could repeat for ever. So neither applies.
    const record = { ...structuredClone(session.record), allowed: [], queued: [] };
    // A message that sets a state comes again with the next event.
    const verdicts = results.verdicts.filter(({ verdict }) => verdict.kind !== "message" || !verdict.sets);
    return { ...merge(event, { ...results, verdicts }, run, record), hold: undefined };
  }
}

function findingsOf(verdicts: HandlerVerdict[]): Finding[] {
  return verdicts.flatMap(({ verdict }) => verdict.kind === "finding" ? [verdict] : []);
}

function merge(event: Event, results: HandlerResults, run: HookRun, record: SessionRecord): Answer {
  const { harness, reading } = run;
  const verdicts = results.verdicts.map(({ verdict }) => verdict);
  const { refusal, shown, notes } = judgeCall(event, findingsOf(results.verdicts), harness.canAsk, record);
  if ("call" in event) noteAsked(record, event.call, refusal?.ask !== undefined);
  const reasons = verdicts.flatMap((verdict) => verdict.kind === "send-back" ? [verdict.reason] : []);
  const isStopping = event.hook === "stop" || event.hook === "subagent-stop";
  const hold = isStopping && reasons.length ? reasons.join("\n\n") : undefined;
  if (hold && event.hook === "stop") expectMachinePrompt(record, hold);

  const messages: OutgoingMessage[] = [
    ...messagesOf(results.verdicts),
    ...notes.map((text): OutgoingMessage => ({ to: event.actor, text })),
    ...shown.map((text): OutgoingMessage => ({ to: "user", text })),
    ...failureMessages(event, results.failures, Boolean(refusal), run),
  ];
  const changes = verdicts.flatMap((verdict) => verdict.kind === "rewrite" ? [verdict.changes] : []);
  const rewrite: Rewrite | undefined = changes.length ? Object.assign({}, ...changes) : undefined;
  return { ...refusal, hold, rewrite, ...deliver(messages, event.actor, reading, record) };
}

interface Judgement {
  refusal?: Pick<Answer, "deny" | "ask">;
  /** Lines for the user. */
  shown: string[];
  /** What the model reads beside a call that is not refused. */
  notes: string[];
}

function judgeCall(event: Event, findings: Finding[], canAsk: boolean, record: SessionRecord): Judgement {
  const withSeverity = (severity: string) => findings.filter((finding) => finding.severity === severity);
  const summaries = (some: Finding[]) => some.map(({ summary }) => summary);
  const render = (some: Finding[]) => some.slice(0, MOST_FINDINGS).map(renderFinding).join("\n\n");
  if (event.hook !== "pre-tool-use") return { shown: summaries(findings), notes: findings.map(renderFinding) };
  const blocks = withSeverity("block");
  const holds = withSeverity("halt-and-report");
  const notes = withSeverity("advisory");
  if (blocks.length) return { refusal: { deny: render(blocks) }, shown: summaries(blocks), notes: [] };
  const admission = holds.length ? admit(record, event.call) : undefined;
  if (!admission || admission.mayRun) return { shown: summaries(notes), notes: notes.map(renderFinding) };
  if (canAsk) {
    const asked = holds.slice(0, MOST_FINDINGS);
    const ask = permissionPrompt(asked, admission.code);
    return {
      refusal: { ask },
      shown: holds.map(afterPrompt),
      notes: [...asked.map(ifDeclined), ...notes.map(renderFinding)],
    };
  }
  const how = howToAllow(admission.code);
  const deny = lines(render(holds), how.agent);
  return { refusal: { deny }, shown: [`${summaries(holds).join(" ")} ${how.user}`], notes: [] };
}
