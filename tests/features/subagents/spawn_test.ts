import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { spawnTool } from "../../support/payloads.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";

const SKILL = "---\nname: pdf\n---\n";
const SKILLS = { ".agents/skills/pdf/SKILL.md": SKILL, ".claude/skills/pdf/SKILL.md": SKILL };

const ROLES = {
  "belay.toml": `
[roles.explorer]
model = { claude = "haiku", codex = "gpt-5.5" }
fallback = "sonnet"

[roles.reviewer]
model = "gpt-5.5"
fallback = "opus"
`,
};

testEachHarness("a spawn's skill mention is repaired, and nothing else is touched", SKILLS, async (agent) => {
  const spawn = spawnTool(agent.harness, "Use $pdf", "helper");
  const { input } = await agent.before(spawn);
  assertMatch(input.prompt ?? input.message, /^Use \[\$pdf\]\(\/.*\/skills\/pdf\/SKILL\.md\)/);
  assertEquals(Object.keys(input), Object.keys(spawn.tool_input));
  assertEquals((await agent.before(spawnTool(agent.harness, "Make a pdf", "helper"))).json, undefined);
});

testEachHarness(
  "a role's model is filled in where the harness takes one and the caller chose none",
  ROLES,
  async (agent) => {
    const spawn = spawnTool(agent.harness, "Look around", agent.harness === "claude" ? "Explore" : "explorer");
    assertEquals(
      (await agent.before(spawn)).input?.model,
      { claude: "haiku", codex: "gpt-5.5", gemini: undefined, copilot: undefined }[agent.harness],
    );
    assertEquals(
      (await agent.before({ ...spawn, tool_input: { ...spawn.tool_input, model: "opus" } })).json,
      undefined,
    );
  },
);

Deno.test("an encrypted message stays as it is beside the model", () =>
  inWorld({ ...SKILLS, ...ROLES }, async (world) => {
    const tool_input = { task_name: "review_plan", message: "gAAAAB+$pdf=" };
    const { input } = await (await world.started("codex")).before({
      tool_name: "collaborationspawn_agent",
      tool_input,
    });
    assertEquals(input, { ...tool_input, model: "gpt-5.5" });
  }));

Deno.test("a model that would fail the spawn is left out, and the user is told", () =>
  inWorld(ROLES, async (world) => {
    const { input, notice } = await (await world.started()).before(spawnTool("claude", "Review", "belay-reviewer"));
    assertEquals(input, undefined);
    assertStringIncludes(notice, "roles.reviewer.model is not applied");
  }));

Deno.test("the fallback protocol is announced once, and only if a fallback is set", () =>
  inWorld(ROLES, async (world) => {
    const agent = world.agent();
    assertStringIncludes((await agent.hook("session-start")).context, "explorer: sonnet, reviewer: opus");
    assertNotMatch((await agent.hook("session-start", { source: "resume" })).context, /fallback/i);
    world.write({ "belay.toml": '[roles.explorer]\nmodel = "haiku"\n' });
    assertNotMatch((await world.agent().hook("session-start")).context, /fallback/i);
  }));

Deno.test("a failed spawn is recorded, and answered by its kind", () =>
  inWorld(ROLES, async (world) => {
    const agent = await world.started();
    const fail = async (subagent_type: string, model: string, error: string) => {
      const call = { tool_name: "Agent", tool_input: { prompt: "Go", subagent_type, model }, error };
      return (await agent.hook("post-tool-use", { ...call, hook_event_name: "PostToolUseFailure" })).context;
    };
    assertMatch(await fail("Explore", "haiku", "429 rate_limit_error"), /once more with the model sonnet/);
    assertMatch(await fail("Explore", "sonnet", "Quota exceeded"), /do the work yourself/);
    assertMatch(await fail("belay-reviewer", "opus", "Quota exceeded"), /must stay independent/);
    assertMatch(await fail("Explore", "haiku", "401 authentication_error"), /use no fallback/);
    const { attempts } = (await agent.belay(["evidence", "list", "--json"])).json;
    assertEquals(
      attempts.map(({ model, outcome }: Record<string, string>) => `${model} ${outcome}`),
      ["haiku unavailable", "sonnet unavailable", "opus unavailable", "haiku forbidden"],
    );
  }));
