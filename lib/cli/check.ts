import { ownExecutable } from "../base/executable.ts";
import { bullets, lines, quoted } from "../base/text.ts";
import { runNamedChecks } from "../features/cycle/check.ts";
import { startJob } from "../features/jobs/start.ts";
import { compareTurn } from "../features/turn/compare.ts";
import { checksToAskFor, failedChecks } from "../features/turn/outcome.ts";
import { comparisonText } from "../features/turn/wording.ts";
import { isPlanning } from "../model/cycle.ts";
import type { Command } from "./command.ts";
import { commandRunner, workCommand } from "./running.ts";

export const command: Command = {
  summary: "Run the project's checks, and record the result in a receipt",
  access: "runs",
  usage: "[<name>…]",
  args: [0, Infinity],
  flags: { background: { help: "Run them as a background job" } },
  async run(context) {
    if (context.flag("background")) {
      return await startJob(
        context,
        [ownExecutable() ?? "belay", "check", `--session=${context.session().id}`, ...context.args],
        "belay check",
      );
    }
    const session = context.namedSession();
    const { cwd, env, args: names } = context;
    const runner = commandRunner(context);
    const { root, unshown, ...report } = await runNamedChecks({ session, cwd, env, names, runner });
    const { passed, notes } = report;
    const namedPassed = names.length > 0 && report.results.length > 0 &&
      !report.results.some(({ exitCode }) => exitCode);
    const turn = session && await compareTurn(workCommand(context, session), root);
    const isEnough = namedPassed && turn && !checksToAskFor(turn).length && !failedChecks(turn).length;
    const cycle = session?.work().cycle;
    const text = lines(
      unshown.length > 0 && !isEnough && `Still wanted:\n${bullets(unshown)}`,
      session && root !== session.root() && `Working tree: ${quoted(root, 400)}`,
      bullets(notes),
      turn && comparisonText(turn),
      passed && cycle && !isPlanning(cycle.phase) && `Next: ${context.hint("done")}`,
    );
    return {
      ok: passed || namedPassed,
      text,
      json: { ...report, newFailures: turn?.newFailures, findings: turn?.findings },
    };
  },
};
