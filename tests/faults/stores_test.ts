import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../lib/base/files.ts";
import { folderKey } from "../../lib/state/keys.ts";
import { checkpoints } from "../features/continuity/support.ts";
import { recalled } from "../features/recall/support.ts";
import { must } from "../support/cycle.ts";
import { Transcript } from "../support/history.ts";
import { questionTool } from "../support/payloads.ts";
import { writeFiles } from "../support/scratch.ts";
import { inWorld, type World } from "../support/world.ts";
import { EDITS, HOME, PROJECT, STORE_FIXTURES, STUDIO, unpack } from "./stores.ts";
import { FORBIDDEN, runEveryHook } from "./support.ts";

const COMPLAINT = /damaged|newer Belay|skipped|is gone/;

for (const { name } of entriesOf(STORE_FIXTURES)) {
  const test = (behaviour: string, body: (world: World) => Promise<void>) =>
    Deno.test(`stores ${name}: ${behaviour}`, () =>
      inWorld(PROJECT, async (world) => {
        const keys = entriesOf(`${STORE_FIXTURES}/${name}/home/repositories`).map(({ name }) => name);
        assertEquals(keys, [folderKey(STUDIO.project)], "Belay would no longer find a project's files.");
        world.write(EDITS);
        unpack(`${STORE_FIXTURES}/${name}`, world);
        await body(world);
      }));

  test("the open cycle and goal finish on their stored verdict, receipt and confirmation", async (world) => {
    const agent = world.agent("claude", "claude-session");
    const { phase, missing, goal } = await agent.status();
    assertEquals([phase, missing, goal.objective], ["check", [], "Mend the app"]);
    assertStringIncludes((await must(agent, ["plan"])).stdout, "Replace the word in app.txt");
    assertStringIncludes((await must(agent, ["log"])).stdout, "vital-delete");
    assertStringIncludes((await must(agent, ["map"])).stdout, "def total()");
    assertStringIncludes((await agent.stop()).refusal, "built");
    assertStringIncludes((await must(agent, ["next"])).stdout, "page.css");
    await must(agent, ["goal", "done"]);
    assertNotMatch(await runEveryHook(agent), COMPLAINT);
  });

  test("each session keeps what the hooks knew, and a new one can take the work over", async (world) => {
    writeFiles(world.home, HOME);
    const [codex, gemini] = [world.agent("codex", "codex-session"), world.agent("gemini", "gemini-session")];
    assert((await codex.before(questionTool("codex", "Which?", "A"))).refusal, "Its native goal was lost.");
    assertEquals((await gemini.beforeShell(FORBIDDEN)).refusal, "", "It had been switched off.");
    await gemini.prompt("belay on");
    const heir = world.agent("claude");
    for (const agent of [codex, gemini, heir, world.agent("claude", "claude-session")]) {
      assertNotMatch(await runEveryHook(agent), COMPLAINT);
    }
    await must(heir, ["resume"]);
    assertEquals((await heir.status()).phase, "check");
    assertNotMatch((await world.belay(["doctor"])).text, COMPLAINT);
  });

  test("checkpoints restore, and recall does not bring back what it was told to forget", async (world) => {
    const { id } = (await checkpoints(world)).find(({ why }) => why === "untouched")!;
    const { code, text } = await world.belay(["checkpoint", "restore", id, "--yes"]);
    assertEquals([code, world.read("app.txt")], [0, PROJECT["app.txt"]], text);
    new Transcript(world, "claude", { id: "kept" }).say("Why is the walrus slow?", "It lacks an index.");
    new Transcript(world, "claude", { id: "forgotten" }).say("A private matter.");
    assertEquals((await recalled(world, "walrus")).length, 1);
    assertEquals(await recalled(world, "private"), []);
  });
}
