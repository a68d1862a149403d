import { BelayError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import type { ChatCommand } from "../../model/chat.ts";
import type { Handler } from "../../runtime/hook.ts";
import { inform, notify } from "../../runtime/verdict.ts";
import type { Session } from "../../session/session.ts";
import { StateError } from "../../state/store.ts";
import { findCriterion, openGoalOf, removeCriterion, removeGoal } from "./changes.ts";
import { confirmCriterion } from "./facts.ts";

/** `belay confirm c1`, `belay remove c1` and `belay remove goal`. */
export const obeyGoalCommand: Handler<"user-prompt-submit"> = {
  id: "obey-goal-command",
  feature: "goals",
  async run(_event, { chat, session }) {
    if (chat?.verb !== "confirm" && chat?.verb !== "remove") return;
    try {
      const text = await carryOut(chat, session);
      return [notify(text), inform(`The user's command has been carried out: ${text}`)];
    } catch (error) {
      if (!(error instanceof BelayError) || error instanceof StateError) throw error;
      return notify(error.message);
    }
  },
};

async function carryOut({ verb, rest }: ChatCommand, session: Session): Promise<string> {
  if (rest.toLowerCase() === "goal" && session.work().goal) {
    await session.updateWork(removeGoal);
    return "The goal is removed, unfinished.";
  }
  const goal = openGoalOf(session.work());
  const { id, text, run } = findCriterion(goal, Number(rest.replace(/^c/i, "")));
  if (verb === "remove") await session.updateWork((work) => removeCriterion(work, id));
  else if (run === undefined) await confirmCriterion(session, goal, id);
  else throw new BelayError(`Criterion c${id} is met by its command alone. \`belay remove c${id}\` removes it.`);
  return `Criterion c${id} (${quoted(text)}) is ${verb === "remove" ? "removed" : "confirmed"}.`;
}
