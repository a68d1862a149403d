import { assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { statOf } from "../../lib/base/files.ts";
import { managedObstacles } from "../../lib/harness/copilot/managed.ts";
import { HARNESSES } from "../../lib/harness/harness.ts";
import { HISTORIES } from "../../lib/harness/history.ts";
import { contextFill } from "../../lib/harness/signals.ts";
import { planned, UNAUDITED } from "../support/cycle.ts";
import { CAPTURED } from "../support/history.ts";
import { readAnswer, shellTool, writeTool } from "../support/payloads.ts";
import { FIXTURES, inScratch, writeFiles } from "../support/scratch.ts";
import { type Agent, DIST, inWorld } from "../support/world.ts";

const { copilot } = HARNESSES;
const ROOT_ID = "07189e0e-6c53-47b6-89e8-d0be72c4d7b0";
const CONVERSATION = `${FIXTURES}/transcripts/copilot/${CAPTURED.copilot}/events.jsonl`;
const RUNNING = `${FIXTURES}/transcripts/copilot-running/holds-and-background.jsonl`;

const captured = (name: string) => JSON.parse(Deno.readTextFileSync(`${FIXTURES}/payloads/copilot/${name}.json`));
const recordsIn = (path: string) => Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line));

function read(name: string, fields: object = {}, home = "/home/dev") {
  return copilot.read({ ...captured(name), ...fields }, new Map([["HOME", home]]));
}

/** Gives the agent the captured transcript up to and with the first record that `isLast` accepts. */
function replay(agent: Agent, path: string, isLast: (record) => boolean) {
  const records = recordsIn(path);
  Deno.mkdirSync(join(agent.transcript, ".."), { recursive: true });
  Deno.writeTextFileSync(agent.transcript, "");
  agent.record(...records.slice(0, records.findIndex(isLast) + 1));
}

Deno.test("Copilot CLI's payloads mean what they say", () => {
  const reviewer = { role: "child", id: "8297ff87-f5a2-4f7a-8652-071b6d7d306d", type: "reviewer" };
  const expectations: [string, (event) => unknown, unknown][] = [
    ["PreToolUse-Write", ({ call }) => [call.path, call.text], ["/home/dev/project/a.txt", "one\n"]],
    ["PreToolUse-Edit", ({ call }) => [call.before, call.text], ["one", "two"]],
    ["PreToolUse-Edit-apply_patch", ({ call }) => call.kind, "patch"],
    ["PreToolUse-mcp", ({ call }) => call.mcp, { server: "demo", tool: "echo" }],
    ["PostToolUse-Bash", ({ result }) => result.failed, false],
    ["PostToolUse-Bash-failing", ({ result }) => result.failed, true],
    ["PostToolUse-AskUserQuestion", ({ call }) => call.questions[0].answer, "SQLite"],
    ...["SubagentStart", "SubagentStop", "PreToolUse-Bash-in-subagent", "UserPromptSubmit-subagent"]
      .map((name) => [name, ({ session, actor }) => [session, actor], [ROOT_ID, reviewer]]),
    ["UserPromptSubmit", ({ fromPerson }) => fromPerson, true],
    ["UserPromptSubmit-subagent", ({ fromPerson }) => fromPerson, false],
  ];
  for (const [name, pick, expected] of expectations) assertEquals(pick(read(name).event), expected, name);
});

Deno.test("of the prompts in a captured session, only the typed ones are a person's", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("copilot");
    const typed = [];
    const prompts = recordsIn(CONVERSATION).filter(({ data }) => data.input?.prompt !== undefined);
    for (const start of prompts) {
      replay(agent, CONVERSATION, ({ id }) => id === start.id);
      const payload = agent.payload("user-prompt-submit", { prompt: start.data.input.prompt });
      const { event } = copilot.read(payload, new Map());
      const [known] = await copilot.infer(event, () => ({ readOrEmpty: () => ({}) }), payload);
      if (known.fromPerson) typed.push(known.prompt);
    }
    assertEquals(prompts.length, 12);
    assertEquals(typed, ["first", "compact", "plan it", "auto"]);
  }));

Deno.test("recall keeps the typed prompts of a Copilot CLI session, and no continuation", () => {
  const readRecord = HISTORIES.copilot.reader(CONVERSATION);
  const facts = {};
  const said = recordsIn(CONVERSATION).flatMap((record) => readRecord(record, facts));
  assertEquals(said.filter(({ role }) => role === "user").map(({ text }) => text), [
    "first",
    "compact",
    "plan it",
    "auto",
  ]);
  assertEquals([facts.session, facts.folder], [CAPTURED.copilot, "/home/dev/project"]);
});

Deno.test("of an objective's prompt, the user's words are the objective", () => {
  const prompt =
    "The user set this explicit autopilot objective with /autopilot:\n\nShip it\n\nWork autonomously toward it.";
  assertEquals(read("UserPromptSubmit", { prompt }).event.prompt, "Ship it");
});

Deno.test("a form with several fields gives one answer for each", () => {
  const properties = { db: { title: "Database" }, skipped: {}, note: { title: "Note" } };
  const { event } = read("PostToolUse-AskUserQuestion", {
    tool_input: { message: "Choose.", requestedSchema: { properties } },
    tool_result: { text_result_for_llm: "User responded: db=SQLite, note=small, and fast" },
  });
  assertEquals(event.call.questions.map(({ answer }) => answer), ["SQLite", undefined, "small, and fast"]);
});

Deno.test("a subagent's subagent belongs to the root session, and a server's name may have dashes", () =>
  inScratch((home) => {
    const { parent_agent_id, agent_id } = captured("PreToolUse-Bash-in-subagent");
    writeFiles(home, {
      ".copilot/session-state/root/events.jsonl": `${JSON.stringify({ type: "abort", agentId: parent_agent_id })}\n`,
      ".copilot/session-state/other/events.jsonl": '{"type":"abort"}\n',
      ".copilot/mcp-config.json": '{"mcpServers": {"my": {}, "my-docs": {}}}',
    });
    const { session, actor } = read("PreToolUse-Bash-in-subagent", {}, home).event;
    assertEquals([session, actor.id], ["root", agent_id]);
    const { call } = read("PreToolUse-mcp", { tool_name: "my-docs-get-page" }, home).event;
    assertEquals(call.mcp, { server: "my-docs", tool: "get-page" });
  }));

Deno.test("a notice goes first, as a line of progress that Markdown leaves as it is", () => {
  assertEquals(read("Stop").encode({ hold: "go on", notice: "a_b/__init__.py, *.txt and `rm *`" }), [
    { type: "progress", message: "a_b/\\_\\_init\\_\\_.py, \\*.txt and `rm *`" },
    { decision: "block", reason: "go on" },
  ]);
  assertEquals(read("PostToolUse-Bash").encode({ context: "c" }), { additionalContext: "c" });
});

Deno.test("at Stop, the transcript tells what still runs, and when the holds are used up", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("copilot");
    const stopAfter = async (isLast) => {
      replay(agent, RUNNING, isLast);
      const payload = agent.payload("stop");
      const [event] = await copilot.infer(copilot.read(payload, new Map()).event, () => undefined, payload);
      return event;
    };
    const kindsAfter = async (isLast) => (await stopAfter(isLast)).background.map(({ kind }) => kind);
    assertEquals(await kindsAfter(({ data }) => data.toolName === "stop_bash"), ["command", "command", "command"]);
    assertEquals(await kindsAfter(({ data }) => data.hookType === "agentStop"), ["timer", "agent"]);
    assertEquals(await kindsAfter(({ type }) => type === "system.notification"), ["timer"]);

    const stops = recordsIn(RUNNING).filter(({ data }) => data.input?.stop_hook_active !== undefined).slice(-9);
    const usedUp = [];
    for (const stop of stops) usedUp.push((await stopAfter(({ id }) => id === stop.id)).cannotHold);
    assertEquals(usedUp, [...Array(8).fill(false), true]);
  }));

Deno.test("guidance comes back once a compaction has taken what it sums up, and not before", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started("copilot");
    await planned(agent);
    await agent.afterShell("belay plan --next");
    replay(agent, CONVERSATION, ({ data }) => data.hookType === "preCompact");
    await agent.hook("pre-compact", { trigger: "auto" });
    assertEquals((await agent.afterShell("ls")).context, "");
    replay(agent, CONVERSATION, ({ type }) => type === "session.compaction_start");
    assertStringIncludes((await agent.afterShell("ls")).context, "Phase: build");
    assertEquals((await agent.afterShell("ls")).context, "");
  }));

Deno.test("guidance comes back with the prompt after /compact, whose start is recorded before its hook runs", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started("copilot");
    await planned(agent);
    await agent.afterShell("belay plan --next");
    agent.record({ type: "session.compaction_start" });
    await agent.hook("pre-compact", { trigger: "manual" });
    agent.record({ type: "session.compaction_complete" });
    assertStringIncludes((await agent.prompt("Go on.")).context, "Phase: build");
  }));

Deno.test("the context's fill is read from the last usage record", () =>
  inWorld({}, (world) => {
    const agent = world.agent("copilot");
    replay(agent, CONVERSATION, ({ data }) => data.usage?.inputTokens === 59_000);
    assertEquals(contextFill("copilot", { transcript: agent.transcript }), 59_010 / 60_000);
  }));

Deno.test("only a subagent's commands are told their session", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("copilot", "s1");
    assertEquals((await agent.beforeShell("belay status")).input, undefined);
    const child = await agent.subagent();
    assertEquals((await child.beforeShell("belay status")).input.command, "belay status --session=s1");
  }));

Deno.test("Claude Code's entries serve Copilot CLI until it has its own, and then stay silent", () =>
  inWorld({}, async (world) => {
    const agent = world.agent("copilot");
    const throughClaude = async (tool, fields: object = { timestamp: "2026-12-29T05:04:09.738Z" }) => {
      const stdin = JSON.stringify(agent.payload("pre-tool-use", { ...tool, ...fields }));
      const options = { stdin, env: { COPILOT_CLI: "1", COPILOT_PROJECT_DIR: world.project } };
      return readAnswer((await world.run(`${DIST}/belay-pre-tool-use`, ["--harness", "claude"], options)).stdout);
    };
    const forging = writeTool("copilot", `${world.project}/.belay/work.state`, "{}");
    assertStringIncludes((await throughClaude(forging)).refusal, "store-write");
    assertMatch(world.read(`../.local/state/belay/sessions/${agent.id}/session.json`), /"harness":\s*"copilot"/);

    await world.belay(["install", "--harness", "copilot"]);
    assertEquals((await throughClaude(forging)).json, undefined);
    const fromNestedClaude = await throughClaude(shellTool("claude", "rm -rf /"), {});
    assertStringIncludes(fromNestedClaude.refusal, "vital-delete");
  }));

Deno.test("the files that register Copilot CLI's hooks are held, and the scripts beside them are not", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("copilot");
    const held = async (path: string) => (await agent.before(writeTool("copilot", path, "{}"))).ask !== "";
    for (const path of [".github/hooks/off.json", ".github/copilot/settings.json", "../.copilot/hooks/belay.json"]) {
      assertEquals(await held(join(world.project, path)), true, path);
    }
    for (const path of [".github/hooks/pre-commit", ".github/settings.json"]) {
      assertEquals(await held(join(world.project, path)), false, path);
    }
  }));

Deno.test("VS Code, which loads the same entries, is told that it is not guarded and leaves no session", () =>
  inWorld({}, async (world) => {
    const agent = world.agent("copilot");
    const call = { tool_name: "run_in_terminal", tool_use_id: "call-1", tool_input: { command: "ls" } };
    assertStringIncludes((await agent.before(call)).notice, "does not guard VS Code");
    assertEquals(statOf(`${world.home}/.local/state/belay/sessions/${agent.id}`), undefined);
  }));

Deno.test("the doctor names an untrusted folder and the switch for all hooks, and a policy is an obstacle", () =>
  inWorld({}, async (world) => {
    const complaints = async () => (await world.belay(["doctor", "--harness", "copilot"])).stdout;
    await world.belay(["install", "--harness", "copilot", "--project"]);
    assertMatch(await complaints(), /fail +trusted +Copilot CLI does not trust/);
    writeFiles(world.home, {
      ".copilot/config.json": `// managed\n${JSON.stringify({ trustedFolders: [world.home] })}`,
    });
    assertNotMatch(await complaints(), /^ +fail /m);
    world.write({ ".github/copilot/settings.json": '{"disableAllHooks": true}' });
    assertMatch(await complaints(), /fail +registered .*sets disableAllHooks/);

    writeFiles(world.folder, { "policy.json": '{"allowManagedHooksOnly": true}' });
    assertMatch(managedObstacles(`${world.folder}/policy.json`)[0].what, /sets allowManagedHooksOnly/);
  }));

Deno.test("under the sandbox the doctor fails until its own remedy has been applied", () =>
  inWorld({}, async (world) => {
    const complaints = async () => (await world.belay(["doctor", "--harness", "copilot"])).stdout;
    const useSandbox = (filesystem: object) =>
      writeFiles(world.home, {
        ".copilot/settings.json": JSON.stringify({ sandbox: { enabled: true, userPolicy: { filesystem } } }),
      });
    await world.belay(["install", "--harness", "copilot"]);
    useSandbox({});
    const [, command, grants] = /fail .*so none runs\s+Run `(.+)`, and add (.+) to sandbox/.exec(await complaints());
    useSandbox({ readonlyPaths: JSON.parse(grants).readonlyPaths });
    assertMatch(await complaints(), /fail .*no cycle or checkpoint works/);
    useSandbox(JSON.parse(grants));
    await world.run("sh", ["-c", command]);
    assertNotMatch(await complaints(), /sandbox/);
  }));
