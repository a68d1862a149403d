/** The RemoteTrigger tool. Its routines are scheduled jobs that belong to the user's account and run in the cloud. */
import { parseJsonLine } from "../../base/lines.ts";
import type { ToolAction } from "../event.ts";
import { dig, textAt } from "../payload.ts";

export const ROUTINES_PAGE = "claude.ai/code/routines";

/** Tells a routine's id from that of a job on this machine. */
const ID_PREFIX = "routine:";

export function isRoutine(id: string): boolean {
  return id.startsWith(ID_PREFIX);
}

export function readRoutineAction(input: unknown): ToolAction {
  // The tool does not say where in the body the prompt is.
  const prompt = stringsIn(dig(input, "body")).join("\n") || undefined;
  switch (textAt(input, "action")) {
    case "list":
    case "get":
    case "list_runs":
    case "get_run_log":
      return { kind: "schedule", verb: "view" };
    // Running a routine starts new work, and leaves the routine as it is.
    case "run":
    case "create":
    case "create_webhook_trigger":
      return { kind: "schedule", verb: "create", prompt };
    case "update": {
      const id = textAt(input, "trigger_id");
      return { kind: "schedule", verb: "update", id: id && ID_PREFIX + id, prompt };
    }
    default:
      return { kind: "schedule", verb: "unknown" };
  }
}

/** The id of the routine that the call in this PostToolUse payload made. */
export function createdRoutine(payload: unknown): string | undefined {
  if (textAt(payload, "tool_input", "action") !== "create") return undefined;
  const answer = parseJsonLine(textAt(payload, "tool_response", "json") ?? "");
  const id = textAt(answer, "trigger", "id") ?? textAt(answer, "id");
  return id && ID_PREFIX + id;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}
