import * as z from "zod/mini";
import type { Format } from "../state/document.ts";
import { Journal } from "../state/journal.ts";
import { type Session, sessionFolder } from "./session.ts";

/** A finding as `belay log` and reviewers see it, with secrets masked. */
export interface LoggedFinding {
  at: number;
  rule: string;
  severity: string;
  happened: string;
  /** What a reviewer should decide, where the rule only matched text. */
  question?: string;
}

const LOGGED_FINDING: Format<LoggedFinding> = {
  version: 1,
  schema: () =>
    z.object({
      at: z.number(),
      rule: z.string(),
      severity: z.string(),
      happened: z.string(),
      question: z.optional(z.string()),
    }),
};

export function findingsLog(session: Session): Journal<LoggedFinding> {
  return new Journal(session.home, `${sessionFolder(session.id)}/findings.jsonl`, LOGGED_FINDING);
}
