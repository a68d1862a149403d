import { BelayError, messageOf } from "../../../base/errors.ts";
import { lines } from "../../../base/text.ts";
import { projectRoot } from "../../../base/repository.ts";
import type { ToolCall } from "../../../harness/event.ts";
import { forAnyServer } from "../../../harness/mcp.ts";
import { loadSettings } from "../../../settings/load.ts";
import { type Finding, renderFinding } from "../../../runtime/finding.ts";
import { admit } from "../../../runtime/held_calls.ts";
import { logFindings } from "../../../runtime/log_findings.ts";
import { howToAllow } from "../../../runtime/wording.ts";
import { type Examination, examine, type GuardCaller, isSwitchedOff, obstacles } from "../commands.ts";
import { matchesWord } from "../../../shell/globs.ts";
import { holdUnjudged } from "../../../runtime/unjudged.ts";
import { askUser, DECLINED, NOBODY_TO_ASK, notJudged } from "./wording.ts";

export type CallDecision =
  /** The call goes on, with words to add to its result. */
  | { kind: "pass"; note: string }
  | { kind: "refuse"; reason: string }
  | { kind: "ask"; question: string; reason: string; note: string };

/** What becomes of one call to the server behind the guard. `canAsk`: the client can put a question to the user. */
export async function decideCall(call: ToolCall, caller: GuardCaller, canAsk: boolean): Promise<CallDecision> {
  const { session } = caller;
  const render = (findings: Finding[]) => findings.map(renderFinding).join("\n\n");
  let judged: Examination;
  try {
    judged = await examine(call, caller);
  } catch (error) {
    const cause = messageOf(error);
    if (call.kind === "schedule" && call.verb !== "view") return { kind: "refuse", reason: notJudged(cause) };
    // MCP does not say what a tool does, so any call may destroy something.
    judged = { actions: [], findings: [holdUnjudged(cause)], failures: [], isOff: isSwitchedOff(caller) };
  }
  if (judged.isOff) return { kind: "pass", note: "" };
  const found = obstacles(judged, session);
  const notes = judged.findings.filter(({ severity }) => severity === "advisory");
  const note = lines(render(notes), ...judged.failures);
  const pass: CallDecision = { kind: "pass", note };
  if (session) await logFindings([...found, ...notes], session);
  if (!found.length) return pass;

  const refusal = (ending?: string) => lines(render(found), ending);
  if (found.some(({ severity }) => severity === "block")) return { kind: "refuse", reason: refusal() };
  if (canAsk) {
    return {
      kind: "ask",
      question: askUser(found.map(({ summary }) => summary)),
      reason: refusal(DECLINED),
      note,
    };
  }
  const admission = await session?.update((record) => admit(record, call))
    .catch((error) => error instanceof BelayError ? undefined : Promise.reject(error));
  if (admission?.mayRun) return pass;
  return {
    kind: "refuse",
    reason: refusal(admission ? howToAllow(admission.code).agent : NOBODY_TO_ASK),
  };
}

/** The id of an own rule that would be about this call, if its server had another name. */
export async function ruleForOtherServer(
  { name }: ToolCall,
  { cwd, env, session }: GuardCaller,
): Promise<string | undefined> {
  const { rules } = await loadSettings(session?.root() ?? projectRoot(cwd, env), env);
  const fits = (pattern: string) => matchesWord(pattern, name);
  return rules.find(({ tool = [], severity }) =>
    severity !== "off" && !tool.some(fits) && tool.map(forAnyServer).some(fits)
  )?.id;
}
