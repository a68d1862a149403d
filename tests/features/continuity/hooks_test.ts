import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { entriesOf } from "../../../lib/base/files.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";
import { checkpoints, PROJECT, reachBuild } from "./support.ts";

testEachHarness("only the first edit of a turn is checkpointed", PROJECT, async (agent) => {
  await agent.beforeShell("ls -l > /dev/null");
  assertEquals(await checkpoints(agent.world), []);
  await agent.edit("b.txt", "1\n");
  await agent.edit("c.txt", "2\n");
  assertEquals((await checkpoints(agent.world)).map(({ why }) => why), ["before the first edit of a turn"]);
  await agent.prompt("Go on.");
  await agent.edit("d.txt", "3\n");
  assertEquals((await checkpoints(agent.world)).length, 2);
});

Deno.test("a command that may destroy files is checkpointed each time, in silence", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    for (const command of ["rm a.txt", "echo x > a.txt", 'rm -r "$(cat list)"']) {
      world.write({ "a.txt": command });
      assertEquals((await agent.beforeShell(command)).notice, "");
      assertEquals((await checkpoints(world))[0]?.why, `before \`${command}\``);
    }
  }));

Deno.test("phase changes and compaction are checkpointed", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await reachBuild(agent);
    world.write({ "a.txt": "two\n" });
    await agent.afterShell("ls");
    await agent.hook("pre-compact", { trigger: "auto" });
    assertEquals(
      (await checkpoints(world)).map(({ why }) => why),
      ["before compaction", "entering build", "progress in plan", "entering plan"],
    );
  }));

Deno.test("a session in the home folder snapshots nothing", () =>
  inWorld({}, async (world) => {
    world.project = world.home;
    const agent = await world.started();
    await agent.edit("notes.txt", "x\n");
    assertStringIncludes((await agent.belay(["checkpoint", "save"])).stderr, "is no project");
    assertEquals(entriesOf(`${world.home}/.local/state/belay/checkpoints`), []);
  }));

Deno.test("huge files are named to the user", () =>
  inWorld(PROJECT, async (world) => {
    writeFiles(world.home, { ".config/belay/belay.toml": "[checkpoints]\nmax_file_mb = 1\n" });
    world.write({ "video.bin": "x".repeat(2 ** 20 + 1) });
    assertStringIncludes((await (await world.started()).edit("b.txt", "x\n")).notice, "video.bin");
  }));

Deno.test("without git the agent goes on and the user is told", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    world.env.PATH = "/absent";
    const answer = await agent.edit("b.txt", "x\n");
    assertFalse(answer.refusal);
    assertStringIncludes(answer.notice, "git is not on PATH");
  }));
