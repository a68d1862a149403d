import { shellWord } from "../../base/text.ts";
import type { HookContext, Reply } from "../../runtime/hook.ts";
import { rewrite } from "../../runtime/verdict.ts";
import { belayCalls } from "../../shell/belay_calls.ts";

/** The start of a command line up to Belay's subcommand, where a flag can go without changing anything else. */
const LEADING_CALL = /^\s*(?:[^\s'"]|'[^']*')*belay'? +[a-z]+(?=\s|$)/;

/** Rewrites a command that calls Belay so that it names the session. */
export async function withSession(command: string, context: HookContext): Promise<Reply> {
  const effects = await context.effects();
  const count = belayCalls(effects, context.env).length;
  if (!count && !command.includes("BELAY_BIN")) return;
  const id = shellWord(context.session.id);
  // A flag keeps the command matching the user's permission rules, which an `export` in front would not.
  const told = count === 1 && effects.runs[0]?.program === "belay" && LEADING_CALL.test(command)
    ? command.replace(LEADING_CALL, (start) => `${start} --session=${id}`)
    : `export BELAY_SESSION=${id}; ${command}`;
  return rewrite({ command: told });
}
