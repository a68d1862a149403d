/** What the installation says to the model, and shows while a hook runs. */
import type { HookName } from "../../lib/harness/event.ts";
import type { Guide } from "../../lib/harness/setup.ts";

export const STATUS_MESSAGES: Record<HookName, string> = {
  "session-start": "Belay: opening the session",
  "user-prompt-submit": "Belay: reading the prompt",
  "pre-tool-use": "Belay: checking the call",
  "post-tool-use": "Belay: noting the result",
  "subagent-start": "Belay: briefing the subagent",
  "subagent-stop": "Belay: reading the subagent's report",
  "stop": "Belay: checking for unverified work",
  "pre-compact": "Belay: saving a checkpoint",
  "post-compact": "Belay: noting the compaction",
  "session-end": "Belay: closing the session",
};

export function guides(belay: string): { skill: Guide; reviewer: Guide } {
  return {
    skill: {
      name: "belay",
      description: "Do a task through Belay's cycle of plan, audit, build and check, or work towards a Belay goal. " +
        "Use it only when the user asks for Belay, its cycle or a Belay goal.",
      body: `# Belay

Belay takes a task through plan, audit, build and check. It runs the project's checks itself, and the task is done only
when they pass, some test fails without the change, and no test was bent to get there.

- The output of every command names the next action. If a command is refused, fix what it says is missing.
- \`${belay} status\` shows where things stand.
- \`${belay} pause "<why>"\` lets you stop to ask the user something.
- For an objective with several steps, open a goal with \`${belay} goal start "<objective>"\` and give it criteria with
  \`${belay} goal criterion "<text>" --run "<command>"\`.
- Never edit \`.belay/\` (the plan aside), weaken a check or write a reviewer's verdict yourself.

Begin with \`${belay} start "<task>" --plan -\` and the plan on stdin: Markdown with a list under \`## Steps\` and one under
\`## Acceptance\`. Add \`--kind feature\` or \`--kind refactor\` if it is no fix. If the user wants to be asked about the
task first, pass \`--interview\` in place of a plan. When the change is made, run \`${belay} done\`.`,
    },
    reviewer: {
      name: "belay-reviewer",
      description:
        "Read-only reviewer of the plan or the change in a Belay cycle. Use it when Belay asks for a reviewer.",
      body: `You review a plan, or a change that was made. Edit nothing, and run no command that changes anything.

1. Run \`${belay} review\` in the shell. It shows what the user asked for, and what to judge.
2. Read the code that it touches.
3. Judge it against the user's words. Does it miss a caller, an edge case or a risk? Would its tests or acceptance items
   catch a wrong result? Fail it only for a defect that matters, not for taste.

Give your reasons, and each defect with its place and its fix. End with one line: \`VERDICT: PASS\` or \`VERDICT: FAIL\`.`,
    },
  };
}
