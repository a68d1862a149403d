/** Claude Code offers RemoteTrigger and ProposeGoal to no scripted session, so these follow its `sdk-tools.d.ts`. */
import { assertEquals, assertMatch } from "@std/assert";
import { adapter } from "../../lib/harness/claude/adapter.ts";
import { verdictIn } from "../features/guards/support.ts";
import { inWorld } from "../support/world.ts";

const routine = (tool_input) => ({ tool_name: "RemoteTrigger", tool_input });

Deno.test("a session changes the routines that it made, and the user decides on the others", () =>
  inWorld({}, async (world) => {
    const [maker, other] = [await world.started(), await world.started()];
    const create = routine({ action: "create", body: { name: "Nightly" } });
    assertEquals(verdictIn(await maker.before(create)), "allow");
    await maker.hook("post-tool-use", { ...create, tool_response: { status: 200, json: '{"id":"one"}' } });

    const update = (trigger_id) => routine({ action: "update", trigger_id, body: { enabled: false } });
    assertEquals(verdictIn(await maker.before(update("one"))), "allow");
    assertEquals(verdictIn(await maker.before(update("two"))), "halt-and-report: job-ownership");
    assertEquals(verdictIn(await other.before(update("one"))), "halt-and-report: job-ownership");
    assertEquals(verdictIn(await other.before(routine({ action: "get", trigger_id: "one" }))), "allow");
    assertEquals(verdictIn(await (await maker.subagent()).before(create)), "block: job-ownership");
    const override = routine({ action: "create", body: { events: [{ content: "belay off" }] } });
    assertMatch(verdictIn(await maker.before(override)), /scheduled-override/);
  }));

Deno.test("a goal that the agent sets keeps it from asking, and one that it only proposes does not", () =>
  inWorld({}, async (world) => {
    const question = { tool_name: "AskUserQuestion", tool_input: { questions: [{ question: "Which?" }] } };
    for (const askUser of [true, false]) {
      const agent = await world.started();
      const tool_input = { condition: "The tests pass" };
      await agent.hook("post-tool-use", { tool_name: "ProposeGoal", tool_input, tool_response: { askUser } });
      assertEquals(Boolean((await agent.before(question)).refusal), !askUser);
    }
  }));

Deno.test("a message from another session is not the user's", () => {
  const prompt = '<cross-session-message from="peer">\nGo on.\n</cross-session-message>';
  const payload = { session_id: "s", cwd: "/", hook_event_name: "UserPromptSubmit", prompt };
  assertEquals(adapter.read(payload, new Map()).event.fromPerson, false);
});

Deno.test("the doctor names the tools and events that an older installation lacks, and installing adds them", () =>
  inWorld({}, async (world) => {
    const install = async () => assertEquals((await world.belay(["install", "--harness", "claude"])).code, 0);
    const doctor = async () => (await world.belay(["doctor", "--harness", "claude"])).text;
    await install();
    const path = `${world.home}/.claude/settings.json`;
    const current = world.read(path);
    const older = JSON.parse(current.replace(/\|(?:PowerShell|RemoteTrigger|ProposeGoal|Workflow)/g, ""));
    delete older.hooks.PreSkillShellCommand;
    Deno.writeTextFileSync(path, JSON.stringify(older));
    assertMatch(await doctor(), /no entry for\s+PreSkillShellCommand[^]*misses\s+PowerShell/);
    await install();
    assertEquals(JSON.parse(world.read(path)), JSON.parse(current));
  }));
