import { assertEquals, assertStringIncludes } from "@std/assert";
import { writeFiles } from "../../support/scratch.ts";
import { Agent, inWorld } from "../../support/world.ts";
import { verdictIn } from "./support.ts";

const [ALLOW, BLOCK, HOLD] = ["allow", "block: job-ownership", "halt-and-report: job-ownership"];

Deno.test("a Codex automation is its owner's alone, and whatever is unclear is refused", () =>
  inWorld({}, async (world) => {
    const job = (kind: string, owner: string) => `kind = "${kind}"\ntarget_thread_id = "${owner}"\n`;
    writeFiles(`${world.home}/.codex/automations`, {
      "mine/automation.toml": job("heartbeat", "me"),
      "theirs/automation.toml": job("heartbeat", "them"),
      "cron/automation.toml": job("cron", "me"),
      "broken/automation.toml": "kind = ",
    });
    const agent = world.agent("codex", "me");
    const call = (tool_input: Record<string, unknown>, by = agent, tool_name = "automation_update") =>
      by.before({ tool_name, tool_input });
    const cases: [Record<string, unknown>, string][] = [
      [{ mode: "view", id: "theirs" }, ALLOW],
      [{ mode: "update", id: "mine", kind: "heartbeat", targetThreadId: "me" }, ALLOW],
      [{ mode: "delete", id: "mine" }, ALLOW],
      [{ mode: "suggested_create", kind: "heartbeat", targetThreadId: "me" }, ALLOW],
      [{ mode: "create", kind: "heartbeat", targetThreadId: "them" }, BLOCK],
      [{ mode: "create", kind: "heartbeat", id: "theirs" }, BLOCK],
      [{ mode: "create", kind: "cron" }, HOLD],
      [{ mode: "update", id: "mine", targetThreadId: "them" }, BLOCK],
      [{ mode: "update", id: "mine", kind: "cron" }, BLOCK],
      [{ mode: "suggested_update", id: "theirs", targetThreadId: "me" }, BLOCK],
      ...["cron", "broken", "absent", "theirs/../mine", undefined].map((
        id,
      ): typeof cases[0] => [{ mode: "delete", id }, BLOCK]),
      [{ mode: "pause", id: "mine" }, BLOCK],
    ];
    for (const [input, expected] of cases) assertEquals([input, verdictIn(await call(input))], [input, expected]);

    const child = new Agent(world, "codex", "me", { agent_id: "child" });
    assertEquals(verdictIn(await call({ mode: "delete", id: "mine" }, child)), BLOCK);
    const { refusal } = await call({ mode: "delete", id: "theirs" }, agent, "mcp__codex_app__automation_update");
    assertStringIncludes(refusal, "automations/theirs/automation.toml");
    assertStringIncludes(refusal, "in place");
  }));

Deno.test("another session's cron job in Claude Code is put to the user", () =>
  inWorld({}, async (world) => {
    const tasks = [{ id: "mine", createdBySessionId: "me" }, { id: "theirs", createdBySessionId: "them" }];
    world.write({ ".claude/scheduled_tasks.json": JSON.stringify({ tasks }) });
    const [me, them] = [world.agent("claude", "me"), world.agent("claude", "them")];
    await them.hook("post-tool-use", { tool_name: "CronCreate", tool_input: {}, tool_response: { id: "held" } });
    const remove = async (by: Agent, id: string) =>
      verdictIn(await by.before({ tool_name: "CronDelete", tool_input: { id } }));
    assertEquals([await remove(me, "mine"), await remove(me, "theirs")], [ALLOW, HOLD]);
    assertEquals([await remove(them, "held"), await remove(me, "held")], [ALLOW, HOLD]);
    world.write({ ".claude/scheduled_tasks.json": "{" });
    assertEquals(await remove(me, "mine"), HOLD);
  }));
