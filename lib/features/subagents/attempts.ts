import * as z from "zod/mini";
import { ROLES } from "../../settings/subagents.ts";
import { type Session, sessionFolder } from "../../session/session.ts";
import type { Format } from "../../state/document.ts";
import { Journal } from "../../state/journal.ts";

const OUTCOMES = ["requested", "accepted", "unavailable", "forbidden", "failed"] as const;

/** One step of a spawn in a role. A harness may reject a spawn without any event, which leaves only "requested". */
const attemptSchema = () =>
  z.object({
    at: z.number(),
    role: z.enum(ROLES),
    /** Absent where the harness chose. */
    model: z.optional(z.string()),
    outcome: z.enum(OUTCOMES),
  });

export type Attempt = z.infer<ReturnType<typeof attemptSchema>>;

const ATTEMPT: Format<Attempt> = { version: 1, schema: attemptSchema };

const FORBIDDEN = /\b40[13]\b|unauthori[sz]ed|forbidden|authenticat|api.key|permission|policy|safety/i;
const UNAVAILABLE =
  /\b(?:429|529)\b|quota|(?:rate|usage).?limit|exhausted|overloaded|unknown model|model.{0,80}not.(?:found|exist|available)/i;

export function spawnAttempts(session: Session): Journal<Attempt> {
  return new Journal(session.home, `${sessionFolder(session.id)}/spawns.jsonl`, ATTEMPT);
}

/** Only an "unavailable" model is worth a fallback: no other model may be used to get round "forbidden". */
export function classifyFailure(error: string): Attempt["outcome"] {
  if (FORBIDDEN.test(error)) return "forbidden";
  return UNAVAILABLE.test(error) ? "unavailable" : "failed";
}
