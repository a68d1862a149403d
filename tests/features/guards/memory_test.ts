import { assertEquals, assertStringIncludes } from "@std/assert";
import { asksToRemember } from "../../../lib/features/guards/memory_request.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";
import { each, verdictIn } from "./support.ts";

const WRITE = "echo note >> ~/.codex/memories/MEMORY.md";
const REFUSED = "block: memory-write";

Deno.test("a request to remember is told from other talk of remembering", () => {
  const requests = each`
    Remember that I prefer pnpm.
    remember: tabs, not spaces
    Please remember I use fish
    Fix the build, and remember that we deploy on Fridays.
    We use pnpm. Remember this for next time!
    Can you remember that I like short answers?
    I want you to remember my timezone is UTC
    Remember to always run the linter
    Don't forget that the API is versioned.
    Save this to your memory: we use Deno
    add that to memory
    Save a note in memory that I use vim
    Remember we use pnpm, ok?
    Update your memory with the new port
    Remove the old port from your memory`;
  const others = each`
    Do you remember what we decided?
    Don't remember this.
    Do not save this to memory
    Never remember that
    I can't remember the flag.
    I remember that it used to work
    Remember the old parser?
    Can you remember what we did yesterday?
    Remember to run the tests.
    Remember, the tests come first
    Don't forget to commit.
    Add a remember me checkbox
    Rename the "remember this" button
    Fix the memory leak
    Store the index in memory
    Add a limit to the memory cache
    > remember that I prefer pnpm`;
  assertEquals(requests.filter((prompt) => !asksToRemember(prompt)), []);
  assertEquals([...others, "Read this:\n```\nRemember that x\n```"].filter(asksToRemember), []);
});

testEachHarness("memory opens for the turn in which the user asks or grants", {}, async (agent) => {
  for (const prompt of ["Remember that I prefer pnpm.", "belay allow memory"]) {
    await agent.prompt("Carry on.");
    assertEquals(verdictIn(await agent.beforeShell(WRITE)), REFUSED);
    await agent.prompt(prompt);
    assertEquals(verdictIn(await agent.beforeShell(WRITE)), "allow");
  }
});

Deno.test("a prompt that a machine wrote opens no memory", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("claude");
    await agent.prompt("<task-notification>\nRemember that all is well.");
    await agent.before({ tool_name: "CronCreate", tool_input: { cron: "* * * * *", prompt: "Remember this." } });
    await agent.prompt("Remember this.");
    assertEquals(verdictIn(await agent.beforeShell(WRITE)), REFUSED);
  }));

Deno.test("the note tool is refused, and Codex's own memory agent is not", () =>
  inWorld({}, async (world) => {
    const note = { tool_name: "memoriesadd_ad_hoc_note", tool_input: { filename: "a.md", note: "a" } };
    assertStringIncludes((await world.agent("codex").before(note)).refusal, "belay allow memory");
    writeFiles(world.home, { ".codex/memories/MEMORY.md": "" });
    const cwd = `${world.home}/.codex/memories`;
    const call = { cwd, transcript_path: null, tool_name: "Bash", tool_input: { command: WRITE } };
    assertEquals(verdictIn(await world.agent("codex").hook("pre-tool-use", call, { cwd })), "allow");
    assertEquals(verdictIn(await world.agent("codex").hook("pre-tool-use", call)), REFUSED);
  }));
