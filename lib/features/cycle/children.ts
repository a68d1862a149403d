import type { Handler, HookContext } from "../../runtime/hook.ts";
import { block, type Finding } from "../../runtime/finding.ts";
import { belayCalls } from "../../shell/belay_calls.ts";

const MOVING =
  /^(?:start|next|done|pause|reset|resume|undo|checkpoint restore|orchestrate (?!status)|goal (?!show|check)\w|interview \w|plan -)/;
/** `plan` only prints, unless it is given input or `--next`. */
const FEEDS_PLAN =
  /\bplan\b[^|;&\n]*(?:<(?!&-| *\/dev\/null)|--next|--kind)|(?<!\|)\|\s*[^|\s]*belay['"]?(?: +-\S+)* +plan\b/;

/** A subagent's shell carries its parent's session id, so only a hook can tell that it is not the parent. */
export const keepChildrenFromMoving: Handler<"pre-tool-use"> = {
  id: "keep-children-from-moving",
  actors: "child",
  run({ call }, context) {
    if (call.kind === "shell") return refuseChildMove(call.command, context);
  },
};

async function refuseChildMove(command: string, context: HookContext): Promise<Finding | undefined> {
  const call = belayCalls(await context.effects(), context.env).find(({ words, asksForHelp }) =>
    !asksForHelp && (MOVING.test(words.join(" ")) || (words[0] === "plan" && FEEDS_PLAN.test(command)))
  );
  return call && block({
    rule: "child-moves-workflow",
    evidence: { command },
    happened: `A subagent ran \`belay ${call.words[0]}\`, which changes the workflow.`,
    why: "Only the agent that owns a cycle or goal moves it.",
    report: ["What you found, and what you think should happen next."],
    next: "Put that in your final report.",
    summary: "Kept a subagent from moving the workflow.",
  });
}
