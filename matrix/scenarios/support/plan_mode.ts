import { assert } from "@std/assert";
import type { Script, Session, Stage, Turn } from "../../rig/mod.ts";

/** The model proposes `plan` in the harness's own plan mode, the user approves it, and the model goes on with `script`. */
export async function approveNativePlan(stage: Stage, session: Session, plan: string, script: Script): Promise<Turn> {
  const propose = (proposal: Script) => session.prompt("Plan the fix.", proposal, { planMode: true, approve: true });
  switch (stage.harness) {
    case "claude":
      return await propose(async (model) => {
        const file = /\S+\/plans\/[\w-]+\.md/.exec(model.received)?.[0];
        assert(file, "Claude Code named no plan file.");
        await model.write(file, plan);
        await model.tool("ExitPlanMode", {});
        await script(model);
      });
    case "gemini":
      return await propose(async (model) => {
        await model.write(stage.path(`~/.gemini/tmp/project/${session.id}/plans/fix.md`), plan);
        await model.tool("exit_plan_mode", { plan_filename: "fix.md" });
        await script(model);
      });
    case "copilot":
      return await propose(async (model) => {
        await model.write(stage.path(`~/.copilot/session-state/${session.id}/plan.md`), plan);
        await model.tool("exit_plan_mode", { summary: "Fix the total." });
        await script(model);
      });
    case "codex":
      await propose((model) => model.say(`<proposed_plan>\n${plan}</proposed_plan>`));
      // Codex's terminal sends these words when the user accepts.
      return await session.prompt("Implement the plan.", script);
  }
}
