/** Everything that happened, in order. */
import { listed, plural } from "../../base/text.ts";
import type { HistoryEntry } from "../../model/history.ts";
import { invocations } from "../../session/invocations.ts";
import type { Report, ReportedRun, TimelineEvent } from "./report.ts";
import type { ReportScope } from "./scope.ts";
import { OUTCOME_TONES } from "./standing.ts";
import { CALL_STATES, runFacts } from "./wording.ts";

type Parts = Pick<Report, "asked" | "changes" | "runs" | "calls">;

export function timelineOf(scope: ReportScope, { asked, changes, runs, calls }: Parts): TimelineEvent[] {
  const events: TimelineEvent[] = [
    ...asked.map(({ at, text }) => ({ at, kind: "prompt", tone: "plain", title: "Prompt", detail: text } as const)),
    ...changes.map(({ at, label, files, isUndone }): TimelineEvent => {
      const title = `${label} changed ${plural(files.length, "file")}${isUndone ? " (undone)" : ""}`;
      return { at, kind: "change", tone: "plain", title, detail: listed(files.map(({ path }) => `\`${path}\``)) };
    }),
    ...scope.history.flatMap(eventsOf),
    ...runs.map(eventOfRun),
    ...calls.map(({ at, state, rule, happened }): TimelineEvent => {
      const tone = state === "refused" ? "bad" : "warn";
      return { at, kind: "guard", tone, title: `${CALL_STATES[state]}: ${rule}`, detail: happened };
    }),
    ...sendBacks(scope),
  ];
  return events.sort((a, b) => a.at - b.at);
}

function eventsOf({ at, by, text, detail }: HistoryEntry): TimelineEvent[] {
  switch (detail?.kind) {
    case "checks":
      return [];
    case "findings": {
      const { findings } = detail;
      if (!findings.length) return [{ at, kind: "finding", tone: "good", title: text }];
      const kinds = listed([...new Set(findings.map(({ kind }) => kind))]);
      const title = `${plural(findings.length, "finding")}: ${kinds}`;
      return [{ at, kind: "finding", tone: "warn", title, detail: findings[0]?.message }];
    }
    case "review": {
      const hasPassed = detail.verdict === "PASS";
      const title = `A reviewer ${hasPassed ? "passed" : "failed"} the ${detail.subject}`;
      return [{ at, kind: "review", tone: hasPassed ? "good" : "bad", title }];
    }
    case "closed": {
      const subject = text.startsWith("The goal") ? "goal" : "cycle";
      const title = `The ${subject} closed as ${detail.outcome}`;
      return [{ at, kind: "work", tone: OUTCOME_TONES[detail.outcome], title }];
    }
    default:
      return [{ at, kind: "work", tone: "plain", title: by === "user" ? `By the user: ${text}` : text }];
  }
}

function eventOfRun(run: ReportedRun): TimelineEvent {
  const { at, name, hasPassed } = run;
  const title = `Check "${name}" ${hasPassed ? "passed" : "failed"}`;
  return { at, kind: "check", tone: hasPassed ? "good" : "bad", title, detail: runFacts(run) };
}

function sendBacks({ session, owners, covers }: ReportScope): TimelineEvent[] {
  return owners.flatMap((id) => invocations(id, session.env).read())
    .filter(({ at, hook, outcome }) => hook === "stop" && outcome === "held" && covers(at))
    .map(({ at }) => ({ at, kind: "stop", tone: "warn", title: "The agent tried to stop, and was sent back" }));
}
