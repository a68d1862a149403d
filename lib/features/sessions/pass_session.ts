import { shellWord } from "../../base/text.ts";
import type { Handler, HookContext, Reply } from "../../runtime/hook.ts";
import { rewrite } from "../../runtime/verdict.ts";
import { belayCalls } from "../../shell/belay_calls.ts";
import { LimitError } from "../../shell/limits.ts";

/** The start of a command line up to Belay's subcommand, where a flag can go without changing anything else. */
const LEADING_CALL = /^\s*(?:[^\s'"]|'[^']*')*belay'? +[a-z]+(?=\s|$)/;

/** Tells Belay's commands their session, where the harness's shell does not. */
export const passSession: Handler<"pre-tool-use"> = {
  id: "pass-session",
  actors: "all",
  runsWhenOff: true,
  async run({ call, actor }, context) {
    const { exportsSessionTo } = context.harness;
    if (exportsSessionTo === "all" || exportsSessionTo === actor.role || call.kind !== "shell") return;
    try {
      return await withSession(call.command, context);
    } catch (error) {
      // This handler runs while Belay is off too, so it must not be the one to refuse a command that is too large.
      if (!(error instanceof LimitError)) throw error;
    }
  },
};

/** Rewrites a command that calls Belay so that it names the session. */
async function withSession(command: string, context: HookContext): Promise<Reply> {
  const effects = await context.effects();
  const count = belayCalls(effects, context.env).length;
  if (!count && !command.includes("BELAY_BIN")) return;
  const id = shellWord(context.session.id);
  const startsWithOnlyCall = count === 1 && effects.runs[0]?.program === "belay" && LEADING_CALL.test(command);
  if (!startsWithOnlyCall) return rewrite({ command: `export BELAY_SESSION=${id}; ${command}` });
  // A flag keeps the command matching the user's permission rules, which an `export` in front would not.
  return rewrite({ command: command.replace(LEADING_CALL, (start) => `${start} --session=${id}`) });
}
