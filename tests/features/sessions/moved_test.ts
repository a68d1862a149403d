import { assertEquals, assertMatch } from "@std/assert";
import { must, planned, PROJECT, refused, review } from "../../support/cycle.ts";
import { inWorld, type World } from "../../support/world.ts";

/** A cycle in build whose plan a reviewer passed, with the fix made and an ignored file overwritten. */
async function workBegun(world: World) {
  world.write({ ".gitignore": "local.cfg\n", "local.cfg": "mine\n", "draft.txt": "from before the cycle\n" });
  const agent = await world.started();
  await agent.prompt("Fix the app.");
  await planned(agent);
  await review(agent);
  await must(agent, ["next"]);
  await agent.edit("app.txt", "fixed\n");
  await agent.edit("local.cfg", "theirs\n");
  await agent.hook("session-end");
  return agent;
}

function move(world: World) {
  const former = world.project;
  world.project = `${world.home}/renamed`;
  Deno.renameSync(former, world.project);
  return former;
}

Deno.test("a new session in a moved project takes the open cycle over, with its verdict and baseline", () =>
  inWorld(PROJECT, async (world) => {
    await workBegun(world);
    move(world);
    const heir = world.agent("codex");
    assertMatch((await heir.hook("session-start", { source: "startup" })).context, /Fix the app.*belay resume/);
    await must(heir, ["resume"]);
    assertMatch((await must(heir, ["done"])).text, /done and verified/);
    const { asked, changes } = (await must(heir, ["report", "cycle", "--json"])).json;
    assertEquals([asked[0].text, changes[0].files.map(({ path }) => path)], ["Fix the app.", ["app.txt"]]);
  }));

Deno.test("a session that is resumed in a moved project goes on with its cycle", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await workBegun(world);
    move(world);
    assertMatch((await agent.hook("session-start", { source: "resume" })).notice, /^[^\n]*project was moved[^\n]*$/);
    assertMatch((await must(agent, ["done"])).text, /done and verified/);
  }));

Deno.test("the terminal finds a moved project's sessions, and an undo writes to the new place", () =>
  inWorld(PROJECT, async (world) => {
    await workBegun(world);
    move(world);
    assertMatch((await world.belay(["sessions"])).text, /Fix the app · open, in build/);
    assertEquals((await world.belay(["undo", "--yes"])).code, 0);
    assertEquals([world.read("app.txt"), world.read("local.cfg")], ["broken\n", "mine\n"]);
  }));

Deno.test("open work follows a move though a new folder has the old name, and does not follow a copy", () =>
  inWorld(PROJECT, async (world) => {
    await workBegun(world);
    const original = world.project;
    await world.run("cp", ["-R", original, `${world.home}/copy`]);
    world.project = `${world.home}/copy`;
    await refused(await world.started(), ["resume"]);
    world.project = original;
    Deno.mkdirSync(move(world));
    await must(await world.started(), ["resume"]);
  }));
