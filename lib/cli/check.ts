import { ownExecutable } from "../base/executable.ts";
import { bullets, lines, quoted } from "../base/text.ts";
import { runAllChecks } from "../features/cycle/check.ts";
import { startJob } from "../features/jobs/start.ts";
import type { Command } from "./command.ts";
import { commandRunner } from "./running.ts";

export const command: Command = {
  summary: "Run the project's checks and keep a receipt",
  flags: { background: { help: "Run them as a background job" } },
  async run(context) {
    if (context.flag("background")) {
      return await startJob(
        context,
        [ownExecutable() ?? "belay", "check", `--session=${context.session().id}`],
        "belay check",
      );
    }
    const session = context.namedSession();
    const { cwd, env } = context;
    const { root, ...report } = await runAllChecks({ session, cwd, env, runner: commandRunner(context) });
    const { passed, missing, notes } = report;
    const text = lines(
      passed ? "The checks passed on the present source." : `The checks have not passed:\n${bullets(missing)}`,
      session && root !== session.root() && `Working tree: ${quoted(root, 400)}`,
      bullets(notes),
      passed && session?.work().cycle && `Next: ${context.hint("next")}`,
    );
    return { ok: passed, text, json: report };
  },
};
