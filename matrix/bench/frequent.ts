/** The hooks that run all day, beside the floor and the fastest comparable guard. */
import { existsSync } from "@std/fs";
import { join } from "@std/path/posix";
import type { HookName } from "../../lib/harness/event.ts";
import { HARNESS_NAMES, type HarnessName } from "../../lib/harness/names.ts";
import { nodeExecutable } from "../rig/harnesses.ts";
import { REPOSITORY } from "../rig/folders.ts";
import { addHistoryEntries, addPastSessions, writeLongTranscript } from "./ageing.ts";
import { EVERYDAY_COMMANDS } from "./commands.ts";
import { type Case, execute, footprint, SILENT, table, Timings } from "./measure.ts";
import type { Site } from "./site.ts";

const RIVAL = "cc-safety-net";
const RIVAL_VERSION = "2.4.5";

function rivalCommand(): string[] {
  const folder = join(REPOSITORY, ".cache/bench", RIVAL_VERSION);
  const script = join(folder, "node_modules", RIVAL, "dist/bin/cc-safety-net.js");
  if (!existsSync(script)) {
    const argv = ["npm", "install", "--prefix", folder, "--ignore-scripts", `${RIVAL}@${RIVAL_VERSION}`];
    execute({ argv, cwd: REPOSITORY, env: Deno.env.toObject() });
  }
  return [nodeExecutable(), script, "hook", "--claude-code"];
}

const shell = (command: string) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });

/** Each round takes the next command, so that Belay and the rival judge the same ones. */
function shellCases(site: Site): { rival: Case; own: Case[] } {
  const commandOf = (round: number) => EVERYDAY_COMMANDS[round % EVERYDAY_COMMANDS.length] ?? "";
  const onClaude = (round: number) => site.hook("claude", "pre-tool-use", "idle", shell(commandOf(round)));
  const onCodex = (round: number) => site.hook("codex", "pre-tool-use", "codex", shell(commandOf(round)));
  const onGemini = (round: number) => {
    const call = { ...shell(commandOf(round)), hook_event_name: "BeforeTool", tool_name: "run_shell_command" };
    return site.hook("gemini", "pre-tool-use", "gemini", call);
  };
  const onCopilot = (round: number) => {
    const call = { ...shell(commandOf(round)), timestamp: new Date().toISOString(), transcript_path: undefined };
    return site.hook("copilot", "pre-tool-use", "copilot", call);
  };
  const argv = rivalCommand();
  return {
    rival: { name: `${RIVAL} ${RIVAL_VERSION}`, launch: (round) => ({ ...onClaude(round), argv }), expect: SILENT },
    own: [
      { name: "shell", launch: onClaude, expect: SILENT },
      { name: "shell, Codex", launch: onCodex, expect: SILENT },
      { name: "shell, Gemini CLI", launch: onGemini, expect: SILENT },
      { name: "shell, Copilot CLI", launch: onCopilot, expect: SILENT },
    ],
  };
}

function hookCases(site: Site): Case[] {
  const file_path = join(site.project, "src/m1/f1.ts");
  const edit = { tool_name: "Edit", tool_input: { file_path, old_string: "= 0;", new_string: "= 1;" } };
  const patch =
    `*** Begin Patch\n*** Update File: ${file_path}\n@@\n-export const value1 = 0;\n+export const one = 1;\n*** End Patch`;
  const listed = { ...shell("ls"), hook_event_name: "PostToolUse", tool_response: { stdout: "src" } };
  const gemini = { tool_name: "run_shell_command", tool_input: { command: "git status" } };
  const prompt = { hook_event_name: "UserPromptSubmit", prompt: "Please rename the helper in the first module." };
  const events: [string, HarnessName, HookName, string, object][] = [
    ["edit", "claude", "pre-tool-use", "idle", { ...edit, hook_event_name: "PreToolUse" }],
    ["edit, in a cycle", "claude", "pre-tool-use", "busy", { ...edit, hook_event_name: "PreToolUse" }],
    ["edit, Codex patch", "codex", "pre-tool-use", "codex", { ...shell(patch), tool_name: "apply_patch" }],
    ["post-tool-use", "claude", "post-tool-use", "idle", listed],
    ["post-tool-use, in a cycle", "claude", "post-tool-use", "busy", listed],
    ["post-tool-use, Gemini CLI", "gemini", "post-tool-use", "gemini", { ...gemini, hook_event_name: "AfterTool" }],
    ["prompt", "claude", "user-prompt-submit", "quiet", prompt],
    ["Stop, no cycle or edit", "claude", "stop", "quiet", { hook_event_name: "Stop" }],
  ];
  const afterEdit = () => {
    execute(site.hook("claude", "post-tool-use", "edited", { ...edit, hook_event_name: "PostToolUse" }));
    return site.hook("claude", "user-prompt-submit", "edited", prompt);
  };
  return [
    ...events.map(([name, ...event]) => ({ name, launch: () => site.hook(...event), expect: SILENT })),
    { name: "prompt after a turn with edits", launch: afterEdit, expect: SILENT },
  ];
}

export async function benchFrequentHooks(site: Site, floor: Case, rounds: number): Promise<string> {
  writeLongTranscript(site, 200);
  addPastSessions(site, 10_000);
  for (const id of ["idle", "quiet", "edited"]) execute(site.sessionStart("claude", id));
  for (const harness of HARNESS_NAMES) execute(site.sessionStart(harness, harness));
  site.building("claude", "busy");
  await addHistoryEntries(site, "busy", 10_000);

  const { rival, own } = shellCases(site);
  const cases = [floor, rival, ...own, ...hookCases(site)];
  const times = new Timings(floor, cases.slice(1), rounds);
  const floorMemory = footprint(floor.launch(0)).megabytes;
  return table(
    ["Process", "Median ms", "× floor", `× ${RIVAL}`, "MB over floor"],
    cases.map(({ name, launch }) => [
      name,
      times.ms(name).toFixed(1),
      times.timesFloor(name).toFixed(2),
      (times.timesFloor(name) / times.timesFloor(rival.name)).toFixed(2),
      name === floor.name ? "0.0" : (footprint(launch(0)).megabytes - floorMemory).toFixed(1),
    ]),
  );
}
