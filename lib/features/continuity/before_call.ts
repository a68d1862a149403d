/** Saves what a tool call may change, before it runs. */
import type { Handler } from "../../runtime/hook.ts";
import { changeOf, ownCommandOf } from "./triggers.ts";

/** Most calls change nothing, and need not load the checkpoints' code. */
const loadSaving = () => import("./save_for_call.ts");

export const checkpointBeforeChange: Handler<"pre-tool-use"> = {
  id: "checkpoint-before-change",
  feature: "checkpoints",
  actors: "all",
  whenFailed: async (context) => (await loadSaving()).holds.get(context),
  async run({ call }, context) {
    if (!["shell", "patch", "edit"].includes(call.kind) || context.isRefused()) return;
    const effects = await context.effects();
    const change = changeOf(call, effects, context.env);
    const command = ownCommandOf(call, effects, context.env);
    if (!change && !command) return;
    const { saveBeforeChange, saveForCommand } = await loadSaving();
    const notices = change ? await saveBeforeChange(change, context) : [];
    if (command) notices.push(...await saveForCommand(command, !change && command.kind !== "save", context));
    return notices;
  },
};
