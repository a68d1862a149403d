import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { statOf } from "../../../../lib/base/files.ts";
import { CAPTURED, placeCaptures } from "../../../support/history.ts";
import { HARNESSES } from "../../../support/payloads.ts";
import { makeRepository, writeFiles } from "../../../support/scratch.ts";
import { type Agent, inWorld, type RunOptions, type World } from "../../../support/world.ts";

const session = (caller: Agent | World, verb: string, options?: RunOptions) =>
  caller.belay(["session", verb, "--json"], options);
const recordPath = ({ world, id }: Agent) => join(world.home, `.local/state/belay/sessions/${id}/session.json`);

for (const harness of HARNESSES) {
  Deno.test(`bind gives idle state once, and only a hook verifies hooks (${harness})`, () =>
    inWorld({ "src/a": "" }, async (world) => {
      placeCaptures(world);
      const agent = world.agent(harness, CAPTURED[harness]);
      const current = async () => {
        const { json } = await session(agent, "current");
        return [json.session, json.harness, json.state, json.hooksVerified];
      };
      assertEquals(await current(), [agent.id, harness, "absent", false]);
      assertEquals((await session(agent, "bind", { cwd: "src" })).json.created, true);
      assertEquals(await current(), [agent.id, harness, "present", false]);
      const record = Deno.readTextFileSync(recordPath(agent));
      assertEquals(JSON.parse(record).launchFolder, world.project);
      assertEquals((await session(agent, "bind")).json.created, false);
      assertEquals(Deno.readTextFileSync(recordPath(agent)), record);
      await agent.prompt("Hello");
      assertEquals(await current(), [agent.id, harness, "present", true]);
    }));
}

Deno.test("a session that does not validate is not bound, and the reason is named", () =>
  inWorld({}, async (world) => {
    placeCaptures(world);
    const elsewhere = join(world.home, "elsewhere");
    makeRepository(elsewhere);
    const claude = { CLAUDE_CODE_SESSION_ID: CAPTURED.claude };
    const cases: [string, RunOptions][] = [
      ["belongs to no agent session", {}],
      ["no hook passed one", { env: { GEMINI_CLI: "1" } }],
      ["No Claude Code transcript", { env: { CLAUDE_CODE_SESSION_ID: "../../x" } }],
      ["No Codex transcript", { env: { CODEX_THREAD_ID: CAPTURED.codex.slice(9) } }],
      ["No Gemini CLI transcript", { env: { GEMINI_CLI: "1", BELAY_SESSION: CAPTURED.gemini.slice(0, 8) } }],
      ["belongs to the subagent", { env: { CODEX_SESSION_ID: CAPTURED.codex, CODEX_THREAD_ID: CAPTURED.codexChild } }],
      ["is a subagent's", { env: { CODEX_THREAD_ID: CAPTURED.codexChild } }],
      ["belongs to the folder", { env: claude, cwd: elsewhere }],
      ["does not guess", { env: { ...claude, CODEX_THREAD_ID: CAPTURED.codex } }],
      ["not this shell's session", { env: { ...claude, BELAY_SESSION: CAPTURED.claudeGoal } }],
    ];
    await Promise.all(cases.map(async ([reason, options]) => {
      const { code, json } = await session(world, "bind", options);
      assertEquals([code, json.created], [1, false]);
      assertStringIncludes(json.error, reason);
    }));
    assertEquals([statOf(join(world.home, ".local")), statOf(join(world.project, ".belay"))], [undefined, undefined]);
  }));

Deno.test("a damaged file in either store is reported and left as it is", () =>
  inWorld({}, async (world) => {
    placeCaptures(world);
    const [claude, codex] = [world.agent("claude", CAPTURED.claude), world.agent("codex", CAPTURED.codex)];
    const work = join(world.project, `.belay/sessions/${codex.id}/work.state`);
    for (const [agent, path] of [[claude, recordPath(claude)], [codex, work]] as const) {
      writeFiles("/", { [path]: "{torn" });
      const { code, json } = await session(agent, "bind");
      assertEquals([code, json.state, Deno.readTextFileSync(path)], [1, "damaged", "{torn"]);
      assertStringIncludes(json.error, path);
    }
  }));
