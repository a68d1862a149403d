import * as z from "zod/mini";
import type { Format } from "../state/document.ts";
import { Journal } from "../state/journal.ts";
import { type Session, sessionFolder } from "./session.ts";

const loggedFindingSchema = () =>
  z.object({
    at: z.number(),
    rule: z.string(),
    severity: z.string(),
    happened: z.string(),
    /** What a reviewer should decide, where the rule only matched text. */
    question: z.optional(z.string()),
    /** The hash of the call that it held. */
    call: z.optional(z.string()),
    /** The call had been held before, and now ran with the user's permission. */
    wasAllowed: z.optional(z.boolean()),
  });

/** A finding as `belay log` and reviewers see it, with secrets masked. */
export type LoggedFinding = z.infer<ReturnType<typeof loggedFindingSchema>>;

const LOGGED_FINDING: Format<LoggedFinding> = { version: 1, schema: loggedFindingSchema };

export function findingsLog(session: Session, id = session.id): Journal<LoggedFinding> {
  return new Journal(session.home, `${sessionFolder(id)}/findings.jsonl`, LOGGED_FINDING);
}
