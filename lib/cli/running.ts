/** What the commands that run project code share. */
import { BelayError } from "../base/errors.ts";
import { lines, shellWord } from "../base/text.ts";
import { adviceOn } from "../evidence/advice.ts";
import type { CommandRunner, WorkCommand } from "../evidence/evidence.ts";
import type { Receipt } from "../evidence/receipts.ts";
import { runChecks } from "../evidence/run.ts";
import type { NamedCommand } from "../evidence/run_command.ts";
import { noteRun } from "../evidence/run_history.ts";
import type { Tree } from "../evidence/tree.ts";
import { assertMayRun } from "../features/guards/commands.ts";
import { shellIdentities } from "../harness/shell_env.ts";
import { commandLine } from "../model/pins.ts";
import type { Session } from "../session/session.ts";
import { loadSettings } from "../settings/load.ts";
import type { CommandContext } from "./command.ts";

/** The session, for a command that moves its workflow. */
export function rootSession(context: CommandContext): Session {
  const session = context.session();
  if (shellIdentities(context.env).some((shell) => shell.session === session.id && shell.child)) {
    throw new BelayError("A subagent cannot move the workflow. Say in your report what should happen next.");
  }
  return session;
}

/** Runs commands that the guards let pass, shows how they went, and says what may help if they fail. */
export async function runForAgent(
  context: CommandContext,
  tree: Tree,
  commands: NamedCommand[],
  rerun = "check",
): Promise<Receipt> {
  const { env } = context;
  const session = context.namedSession();
  for (const check of commands) await assertMayRun(commandLine(check), { cwd: tree.root, env, session });
  const timeoutMs =
    loadSettings(tree.root, env, session?.record.launchFolder ?? context.cwd).workflow.check_timeout_seconds * 1000;
  // Gemini CLI gives the agent's commands a terminal, but it is still the model that reads what they print.
  const streams = Deno.stdout.isTerminal() && shellIdentities(env).length === 0;
  const receipt = await runChecks(tree, commands, { onOutput: context.stream, streams, timeoutMs });
  if (session) await noteRun(session, receipt);
  const again = `${context.belay} ${rerun}${session ? ` --session=${shellWord(session.id)}` : ""}`;
  const advice = adviceOn(receipt, env, again, session);
  if (advice.length) context.stream(`${lines(...advice)}\n`);
  return receipt;
}

export function commandRunner(context: CommandContext): CommandRunner {
  return (tree, commands, rerun) => runForAgent(context, tree, commands, rerun);
}

export function progressOf(context: CommandContext): (text: string) => void {
  return (text) => context.stream(`${text.trimEnd()}\n`);
}

/** This call, as the cycle and goals take it. */
export function workCommand(context: CommandContext, session = rootSession(context)): WorkCommand {
  const { cwd, hint } = context;
  return { session, caller: "cli", cwd, hint, runner: commandRunner(context), progress: progressOf(context) };
}
