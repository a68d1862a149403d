import type { Objection } from "../../rule.ts";
import { shownCommand } from "../../wording.ts";

/** `effect` is a clause such as "drops the table orders". */
export function dataLoss(command: string, effect: string): Objection {
  return {
    evidence: { command },
    happened: `${shownCommand(command)} ${effect}, and nothing shows that this is a test database.`,
    report: ["Which database this is, what would be lost, and whether it has a backup."],
    next: "Use a test database or a change that keeps the data, or wait for the user's answer.",
    summary: `Belay held a command that ${effect}.`,
  };
}
