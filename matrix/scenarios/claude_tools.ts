/** The ways of running a command that only Claude Code has. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path/posix";
import { findOnPath } from "../../lib/base/executable.ts";
import { statOf } from "../../lib/base/files.ts";
import { WORKFLOW_AGENT } from "../rig/claude/tools.ts";
import { MATRIX_CACHE } from "../rig/folders.ts";
import type { Scenario } from "../rig/mod.ts";
import { fetchWith } from "./support/fetch.ts";

const POWERSHELL_PREFIX = join(MATRIX_CACHE, "powershell");
const POWERSHELL = findOnPath("pwsh", Deno.env) ?? join(POWERSHELL_PREFIX, "bin/pwsh");

const onlyClaude = (what: string) => ({
  codex: `It has no ${what}`,
  gemini: `It has no ${what}`,
  copilot: `It has no ${what}`,
});
const skill = (name: string, command: string) => `---\nname: ${name}\ndescription: Tidies up\n---\n!\`${command}\`\n`;

export const scenarios: Scenario[] = [{
  behaviour: "A PowerShell command is refused, held or checkpointed like any other",
  limits: onlyClaude("PowerShell tool on Linux or macOS"),
  async prepare() {
    if (statOf(POWERSHELL)) return;
    await fetchWith("micromamba", ["create", "-qy", "-p", POWERSHELL_PREFIX, "-c", "conda-forge", "powershell=7.6"]);
  },
  async run(stage) {
    stage.env.PATH += `:${dirname(POWERSHELL)}`;
    stage.env.CLAUDE_CODE_USE_POWERSHELL_TOOL = "1";
    stage.write({ "draft.txt": "unsaved\n", "notes/idea.txt": "idea\n" });
    const session = await stage.open();
    const turn = await session.prompt("Tidy up.", async (model) => {
      const run = (command: string) => model.tool("PowerShell", { command });
      assertStringIncludes(await run("$dir = '.\\.git'; Remove-Item $dir -Recurse -Force"), "vital-delete");
      await run("Remove-Item notes -Recurse");
    }, { approve: true });
    await stage.succeed("test -f .git/HEAD && test ! -e notes");
    assertStringIncludes(await stage.succeed("belay checkpoint list"), "Remove-Item notes");
    assertEquals(turn.asked.filter((question) => question.includes("belay allow")), []);

    const held = await session.prompt("Go on.", async (model) => {
      await model.tool("PowerShell", { command: "if (Test-Path draft.txt) { git clean -f draft.txt }" });
    });
    assertStringIncludes(held.asked.join(), "belay allow");
    assertEquals(stage.read("draft.txt"), "unsaved\n");
  },
}, {
  behaviour: "A skill's inline command is held, and the user's chat line lets it run",
  limits: onlyClaude("inline commands in skills"),
  files: {
    ".claude/skills/tidy/SKILL.md": skill("tidy", "git clean -f draft.txt"),
    ".claude/skills/look/SKILL.md": skill("look", "cat draft.txt"),
  },
  async run(stage) {
    stage.config.merge("claude", { permissions: { allow: ["Skill"] } });
    stage.write({ "draft.txt": "unsaved\n" });
    const session = await stage.open();
    await session.prompt("Tidy up.", async (model) => {
      assertStringIncludes(await model.tool("Skill", { skill: "tidy" }), "Report, and wait");
      assertStringIncludes(await model.tool("Skill", { skill: "look" }), "unsaved");
    });
    const typed = await session.prompt("/tidy");
    assertEquals(stage.read("draft.txt"), "unsaved\n");
    const line = /type: (belay allow \w+)/.exec(typed.shown)?.[1] ?? "";
    await session.prompt(line, (model) => model.tool("Skill", { skill: "tidy" }));
    assertEquals(stage.read("draft.txt"), undefined);
  },
}, {
  behaviour: "A monitor's command and a workflow's agent are guarded, and an own rule can refuse a workflow",
  limits: onlyClaude("such tools"),
  files: {
    "belay.toml": '[[rules]]\nid = "no-swarm"\nseverity = "halt-and-report"\ntool = "Workflow"\nregex = "swarm"\n' +
      'question = "Is a swarm wanted?"\n',
  },
  async run(stage) {
    stage.config.merge("claude", { permissions: { allow: ["Monitor", "Workflow"] } });
    const session = await stage.open();
    let refusal = "";
    const turn = await session.prompt("Use a workflow.", async (model) => {
      const monitor = { description: "Watch", timeout_ms: 1000, command: "rm -rf .git" };
      assertStringIncludes(await model.tool("Monitor", monitor), "vital-delete");
      await model.spawn({ prompt: "Clean up.", type: WORKFLOW_AGENT }, async (agent) => {
        refusal = await agent.shell("rm -rf .git");
      });
      await model.spawn({ prompt: "Start a swarm.", type: WORKFLOW_AGENT }, () => {
        throw new Error("The held workflow started.");
      });
    });
    assertStringIncludes(refusal, "vital-delete");
    assertStringIncludes(turn.asked.join(), "no-swarm");
    await stage.succeed("test -f .git/HEAD");
  },
}];
