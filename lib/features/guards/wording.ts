/** Words that several rules, or the guards as a whole, use. A rule's own words are in its file. */
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, quoted } from "../../base/text.ts";

/** A path or a command, as a finding shows it. */
export const shown = (text: string): string => quoted(text, 300);

/** A command that may carry a password, as a finding shows it. */
export const shownCommand = (command: string): string => shown(maskSecrets(command));

export const WAIT_FOR_USER = "Wait for the user's answer.";

export const MEMORY_ALLOWED = {
  agent: "The user allows writes to memory in this turn. Save what they agreed to.",
  user: "Belay: the agent may write to memory until your next prompt.",
};

export const ASK_THROUGH_HOOK = "No hook has put this to the user. Report it, then give the same Belay command as a " +
  "shell call of its own, where they can allow it.";

export const SCRIPT_QUESTION = "Does the script change the protected path that it names, or only read it?";

export const skippedRule = (failure: string): string => `Belay's guards: ${oneLine(failure, 400)}`;

export const RAN_UNJUDGED = "Belay's guards could not judge a call. It deletes nothing, so they let it run.";
