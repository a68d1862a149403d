import type { Format } from "../state/document.ts";
import { Journal } from "../state/journal.ts";
import { maybeText, number, object, text } from "../state/schema.ts";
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
  schema: () => object({ at: number, rule: text, severity: text, happened: text, question: maybeText }),
};

export function findingsLog(session: Session): Journal<LoggedFinding> {
  return new Journal(session.home, `${sessionFolder(session.id)}/findings.jsonl`, LOGGED_FINDING);
}
