import { lines, oneLine } from "../base/text.ts";
import { block, type Finding } from "./finding.ts";

export function overLimit(limit: string): Finding {
  return block({
    rule: "limits",
    evidence: { state: limit },
    happened: limit,
    why: "Belay cannot judge a call past its limits, and lets no call run unjudged.",
    report: ["A call was too large or too deeply nested to judge."],
    next: "Split it into smaller, flatter calls.",
    summary: `Belay refused a call: ${limit}`,
  });
}

export function failedGate(gate: string, cause: string, belay: string): Finding {
  return block({
    rule: gate,
    evidence: { state: cause },
    happened: `It could not be judged: ${oneLine(cause, 400)}`,
    why: "A gate that cannot decide stays shut.",
    report: ["Belay could not judge this call, and why."],
    next: `Run \`${belay} doctor\`.`,
    summary: `Belay refused a call that ${gate} could not judge.`,
  });
}

export function failureNotice(failure: string): string {
  return `Belay skipped part of a hook. ${oneLine(failure, 400)}`;
}

export function howToAllow(code: string): { agent: string; user: string } {
  const line = `belay allow ${code}`;
  return {
    agent: `Do not try another way. Report, and wait: the user allows this exact call by typing in chat: ${line}`,
    user: `To let it run once, type: ${line}`,
  };
}

/** What the user reads in the harness's prompt. A headless run has none, and gives these words to the model. */
export function permissionPrompt(findings: Finding[], code: string): string {
  return lines(
    ...findings.map(({ happened, why, rule }) => `${happened} ${why} (Belay's rule: ${rule})`),
    `If it is not approved here, type \`belay allow ${code}\` in chat to let it run once.`,
  );
}

/** The user sees this line only after answering the prompt, when the call may well have run. */
export function afterPrompt({ summary }: Finding): string {
  return summary.replace(/^Belay held /, "Belay asked for approval of ");
}

/** What the model reads beside that prompt, whatever the user's answer. */
export function ifDeclined({ severity, rule, report, next }: Finding): string {
  return lines(
    `This call was put to the user (${severity}: ${rule}). If it ran, carry on. Otherwise:`,
    `Tell the user: ${report.join(" ")}`,
    `Next: ${next}`,
  );
}
