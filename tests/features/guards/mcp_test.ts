import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { FIXTURE_KINDS } from "../../../lib/features/guards/fixtures.ts";
import { BUILT_IN_RULES } from "../../../lib/features/guards/packs/mod.ts";
import { callOf, makePlayground } from "../../../lib/features/guards/playground.ts";
import type { ToolCall } from "../../../lib/harness/event.ts";
import { readAnswer, shellTool, type Tool, writeTool } from "../../support/payloads.ts";
import { inScratch, REPOSITORY } from "../../support/scratch.ts";
import { DIST, inWorld, World } from "../../support/world.ts";
import { verdictIn } from "./support.ts";

/** The server runs from source, so it needs this Deno's own cache of packages. */
const DENO_DIR = Deno.env.get("DENO_DIR") ?? JSON.parse(
  new TextDecoder().decode(new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout),
).denoDir;
const INNER = [Deno.execPath(), "run", "-A", "-c", `${REPOSITORY}/deno.json`, `${import.meta.dirname}/mcp_server.ts`];

/** The SDK's transport keeps a timer after it has closed. */
const test = (name: string, fn: () => Promise<void>) =>
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

async function withClient(world: World, args: string[], body: (client: Client) => unknown, capabilities = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, { capabilities });
  const env = { ...world.env, DENO_DIR };
  await client.connect(
    new StdioClientTransport({ command: `${DIST}/belay`, args: ["mcp", ...args], cwd: world.project, env }),
  );
  try {
    await body(client);
  } finally {
    await client.close();
  }
}

async function call(client: Client, name: string, input: Record<string, unknown>) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = (content as { text: string }[]).map(({ text }) => text).join("\n");
  return { text, isError, verdict: verdictIn({ ...readAnswer(""), context: text }) };
}

/** The same call as a harness's tool, as one of the guard's own tools, and as a tool of the server behind it. */
function spellings(action: ToolCall): { native: Tool; own?: string; inner: string; input: Record<string, unknown> } {
  switch (action.kind) {
    case "shell":
      return { native: shellTool("codex", action.command), own: "judge_command", inner: "run", input: action.input };
    case "edit": {
      const input = { path: action.path, content: action.text };
      return { native: writeTool("codex", action.path, action.text), own: "judge_write", inner: "write_file", input };
    }
    case "patch": {
      const native = { tool_name: "apply_patch", tool_input: { command: action.patch } };
      return { native, own: "judge_patch", inner: "apply_patch", input: { patch: action.patch } };
    }
    default: {
      assert(action.kind === "schedule");
      const input = { mode: action.verb, id: action.id, prompt: action.prompt, targetThreadId: action.owner };
      return { native: { tool_name: "automation_update", tool_input: input }, inner: "automation_update", input };
    }
  }
}

for (const given of [undefined, "worktree", "planning"] as const) {
  test(`hook and MCP guard agree on every fixture (${given ?? "plain"} session)`, () =>
    inScratch(async (folder) => {
      const world = new World(folder);
      const playground = await makePlayground(world.home, Deno.env);
      if (given === "worktree") world.project = playground.worktree;
      const agent = await world.started("codex");
      if (given === "planning") assertEquals((await agent.belay(["start", "Plan"])).code, 0);
      const samples = BUILT_IN_RULES.filter(({ fixtures }) => fixtures.given === given).flatMap((rule) =>
        FIXTURE_KINDS.flatMap((kind) => (rule.fixtures[kind] ?? []).map((sample) => ({ rule, kind, sample })))
      );
      await withClient(world, [], (own) =>
        withClient(world, ["--", ...INNER], async (proxy) => {
          for (const { rule, kind, sample } of samples) {
            const spelt = spellings(callOf(sample, { cwd: world.project, home: world.home }));
            const expected = kind === "flagged" ? `${rule.severity}: ${rule.id}` : "allow";
            const proxied = await call(proxy, spelt.inner, spelt.input);
            assertEquals({
              sample,
              hook: verdictIn(await agent.before(spelt.native)),
              own: spelt.own ? (await call(own, spelt.own, spelt.input)).verdict : expected,
              proxy: proxied.verdict,
              reached: proxied.text.startsWith("reached"),
            }, { sample, hook: expected, own: expected, proxy: expected, reached: !/^(block|halt)/.test(expected) });
          }
        }));
    }));
}

test("the guard lists its tools, and names a missing argument", () =>
  inWorld({}, (world) =>
    withClient(world, [], async (client) => {
      const { tools } = await client.listTools();
      assertEquals(tools.map(({ name }: { name: string }) => name), ["judge_command", "judge_patch", "judge_write"]);
      await assertRejects(() => call(client, "judge_write", { path: "a" }), Error, '"content"');
      const own = { tool_name: "mcp__belay__judge_command", tool_input: { command: "rm -rf .git" } };
      assertEquals(verdictIn(await world.agent().before(own)), "allow");
    })));

test("the proxy passes all else through, and a chat line lifts its hold once", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    await withClient(world, ["--", ...INNER], async (client) => {
      assertEquals(client.getServerVersion()?.name, "inner");
      assertEquals((await client.listPrompts()).prompts, [{ name: "greeting" }]);
      assertEquals((await call(client, "move_file", { source: ".git", destination: "old" })).isError, true);
      assertEquals((await call(client, "read_file", { path: "belay.toml" })).text, "reached");
      const edit = () => call(client, "write_file", { path: "belay.toml", content: "" });
      await agent.prompt(/belay allow \w+/.exec((await edit()).text)![0]);
      assertEquals([(await edit()).text, (await edit()).isError], ["reached", true]);
    });
  }));

test("the proxy puts a hold to the user where the client can ask", () =>
  inWorld({}, (world) =>
    withClient(world, ["--", ...INNER], async (client) => {
      const answers = [{ action: "accept", content: { allow: true } }, { action: "decline" }];
      client.setRequestHandler(ElicitRequestSchema, () => answers.shift());
      assertEquals((await call(client, "run", { command: "belay off" })).text, "reached");
      assertStringIncludes((await call(client, "run", { command: "belay off" })).text, "did not allow");
    }, { elicitation: {} })));

Deno.test("both modes answer a client that hangs up at once, and a server's failure is reported", () =>
  inWorld({}, async (world) => {
    const params = { name: "judge_command", arguments: { command: "git push -f" } };
    const stdin = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
    assertEquals((await world.belay(["mcp"], { stdin })).json.result.structuredContent.verdict, "halt-and-report");
    assertEquals((await world.belay(["mcp", "--", "cat"], { stdin })).stdout, stdin);
    const missing = await world.belay(["mcp", "--", "no-such-server"]);
    assertEquals([missing.code, missing.stderr.includes("no-such-server")], [1, true]);
  }));
