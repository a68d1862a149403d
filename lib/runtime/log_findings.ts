import { maskSecrets } from "../base/secrets.ts";
import { oneLine } from "../base/text.ts";
import { findingsLog } from "../session/findings.ts";
import type { Session } from "../session/session.ts";
import type { Finding } from "./finding.ts";

export async function logFindings(findings: Finding[], session: Session, isAllowed = false): Promise<void> {
  try {
    for (const { rule, severity, happened, evidence } of findings) {
      const question = "question" in evidence ? evidence.question : undefined;
      const masked = oneLine(maskSecrets(happened), 400);
      const wasAllowed = (isAllowed && severity === "halt-and-report") || undefined;
      await findingsLog(session).append({ at: Date.now(), rule, severity, happened: masked, question, wasAllowed });
    }
  } catch {
    // The finding itself still reaches the agent and the user, and a broken store is reported where it matters.
  }
}
