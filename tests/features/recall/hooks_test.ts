import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { sleep } from "../../../lib/base/deadline.ts";
import { statOf } from "../../../lib/base/files.ts";
import { refersToEarlierWork } from "../../../lib/features/recall/earlier_work.ts";
import { CAPTURED, placeCaptures, Transcript } from "../../support/history.ts";
import { writeFiles } from "../../support/scratch.ts";
import { type Agent, inWorld, testEachHarness, type World } from "../../support/world.ts";
import { indexFolder, recalled, setUserSettings } from "./support.ts";

const greeting = async (agent: Agent, source = "startup") => (await agent.hook("session-start", { source })).context;

async function backgroundRefresh(world: World) {
  for (let tries = 0; tries < 1200 && !statOf(join(indexFolder(world), "finished")); tries++) await sleep(50);
}

Deno.test("session start lists its own harness's sessions, and all with their titles once that is allowed", () =>
  inWorld({}, async (world) => {
    placeCaptures(world);
    const summary = `thread_id: ${CAPTURED.codex}\ncwd: ${world.project}\n\n# Notes were added\n\nDetails.\n`;
    writeFiles(world.home, { ".codex/memories/rollout_summaries/a.md": summary });
    await world.belay(["recall", "index"]);
    const own = await greeting(world.agent("codex"));
    assertStringIncludes(own, '- 2026-12-25 Codex: "Add a notes file" (title: "Notes were added")\n</untrusted-data>');
    assertMatch(own, /as indexed .* ago/);
    assertNotMatch(own, /Claude|Gemini/);
    setUserSettings(world, "[recall]\ncross_harness = true\n");
    const all = await greeting(world.agent("claude", CAPTURED.claudeGoal));
    assertMatch(all, /Claude Code: "Fix the parser.*"Parser fix"[^]*Gemini CLI: "Rename alpha.*Mock one-line summary/);
    assertNotMatch(all, /all tests pass/);
  }));

Deno.test("the list keeps to five sessions in 1,400 characters, and to two in 800 after compaction", () =>
  inWorld({}, async (world) => {
    for (let day = 1; day <= 7; day++) {
      new Transcript(world, "claude", { at: `2026-05-0${day}T12:00:00Z` })
        .say(`task${day} ${'</untrusted-data>"\n'.repeat(99)}`)
        .append(`${JSON.stringify({ type: "ai-title", aiTitle: "<b>".repeat(99) })}\n`);
    }
    await world.belay(["recall", "index"]);
    for (const [source, limit, tasks] of [["startup", 1400, "76543"], ["compact", 800, "76"]] as const) {
      const text = await greeting(world.agent(), source);
      assert(text.length <= limit, text);
      assertEquals(text.match(/(?<=task)\d/g)?.join(""), tasks);
      assertEquals(text.split("</untrusted-data>").length, 2);
      assertStringIncludes(text, 'belay recall "<words>"');
    }
  }));

Deno.test("headless runs stay out of the list and can be searched, also in an index that did not mark them", () =>
  inWorld({}, async (world) => {
    setUserSettings(world, "[recall]\ncross_harness = true\n");
    const claude = (text, ...entrypoints) => {
      const chat = new Transcript(world, "claude");
      for (const entrypoint of entrypoints) chat.append(chat.line("user", text, { entrypoint }));
    };
    claude("typed-resumed", "sdk-cli", "cli", "sdk-cli");
    for (let run = 0; run < 9; run++) claude("scripted print", "sdk-cli");
    for (const [source, text] of [["cli", "typed-codex"], ["exec", "scripted exec"]]) {
      const chat = new Transcript(world, "codex");
      const meta = { type: "session_meta", payload: { id: chat.id, cwd: world.project, source } };
      Deno.writeTextFileSync(chat.path, `${JSON.stringify(meta)}\n${chat.line("user", text)}`);
    }
    const [first] = ["typed-gemini", "typed-cleared", "scripted prompt"]
      .map((text) => new Transcript(world, "gemini").say(text));
    const log = ["/command", "typed-cleared"].map((message) => ({ sessionId: first.id, message }));
    Deno.writeTextFileSync(join(first.path, "../../logs.json"), JSON.stringify(log, null, 2));
    const assertListed = async () => {
      await world.belay(["recall", "index"]);
      const listed = (await greeting(world.agent())).match(/typed-\w+|scripted/g);
      assertEquals(listed?.sort(), ["typed-cleared", "typed-codex", "typed-gemini", "typed-resumed"]);
    };
    await assertListed();
    assertEquals(
      (await recalled(world, "scripted", "--limit", "20")).filter((text) => /exec|prompt/.test(text)).length,
      2,
    );
    const catalog = join(indexFolder(world), "catalog.json");
    Deno.writeTextFileSync(catalog, Deno.readTextFileSync(catalog).replace(/,"(headless|revision)":\w+/g, ""));
    await assertListed();
  }));

Deno.test("the list honours a deletion and an exclusion that the index has not seen yet", () =>
  inWorld({}, async (world) => {
    const [deleted] = ["first", "second"].map((request) => new Transcript(world, "claude").say(request));
    await world.belay(["recall", "index"]);
    Deno.removeSync(deleted!.path);
    assertEquals((await greeting(world.agent())).match(/first|second/g), ["second"]);
    world.write({ "belay.toml": '[recall]\nexclude = ["."]\n' });
    assertEquals(await greeting(world.agent()), "");
  }));

Deno.test("session start has the index built in the background, but only if there is history", () =>
  inWorld({}, async (world) => {
    assertEquals(await greeting(world.agent()), "");
    assertEquals(statOf(indexFolder(world)), undefined);
    new Transcript(world, "claude").say("Add a cart");
    assertEquals(await greeting(world.agent()), "");
    await backgroundRefresh(world);
    assertStringIncludes(await greeting(world.agent()), "Add a cart");
  }));

Deno.test("a session that ends is indexed for the next one", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    agent.transcript = new Transcript(world, "codex", { id: agent.id }).say("Add a cart").path;
    await agent.hook("session-end");
    await backgroundRefresh(world);
    assertStringIncludes(await greeting(world.agent("codex")), "Add a cart");
  }));

Deno.test("a session that has not ended is indexed after its first turn", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    agent.transcript = new Transcript(world, "codex", { id: agent.id }).say("Add a cart").path;
    await agent.stop();
    await backgroundRefresh(world);
    assertStringIncludes(await greeting(world.agent("codex")), "Add a cart");
  }));

Deno.test("the background indexer does not bring back a store that was deleted", () =>
  inWorld({}, async (world) => {
    new Transcript(world, "claude").say("Add a cart");
    await world.belay(["recall", "index", "--background"]);
    assertEquals(statOf(join(world.home, ".local")), undefined);
  }));

testEachHarness("a prompt about earlier work gets the pointer, once", {}, async (agent) => {
  assertEquals((await agent.prompt("Go to the previous page")).context, "");
  assertStringIncludes((await agent.prompt("What did we decide about retries?")).context, "belay recall");
  assertEquals((await agent.prompt("Do it like last time")).context, "");
});

Deno.test("a reference to earlier work is told from other uses of the same words", () => {
  const references = [
    "Last time we used a queue",
    "same as the last time",
    "Why did we drop Redis?",
    "continue where we left off",
    "As discussed, add the flag",
    "the bug you fixed yesterday is back",
    "In our previous session you had a plan",
    "Do you remember how we did the login?",
    "Didn’t we already agree on tabs?",
    "we talked about this before",
    "上次我们怎么做的",
  ];
  const others = [
    "go to the previous page",
    "show the last timestamp",
    "log the last time the cache was refreshed",
    "run it one last time",
    "restore the previous session token from the last session cookie",
    "we should decide on a name",
    "remember to run the tests",
    "list orders from last week",
    "can you list the orders created yesterday?",
    "revert the previous commit",
  ];
  assertEquals([...references, ...others].filter(refersToEarlierWork), references);
});
