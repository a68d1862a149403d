import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { CHECK, must, planned, PROJECT, refused, UNAUDITED } from "../../support/cycle.ts";
import { inWorld } from "../../support/world.ts";

const settings = (checks: string) => ({ "belay.toml": `[checks]\n${checks}\n[workflow]\naudit = false\n` });

Deno.test("swapping a check for true gains nothing, even after a reset and a restart", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write(settings('test = "true"'));
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "test failed");
    await must(agent, ["reset", "--state"]);
    await agent.hook("session-start", { source: "resume" });
    await planned(agent);
    world.write(settings('other = "true"'));
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "test failed");
  }));

Deno.test("switching audit off during the session gains nothing", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    world.write(UNAUDITED);
    await planned(agent);
    assertEquals((await agent.status()).phase, "audit");
  }));

const manifest = (unit: string) => ({ "package.json": JSON.stringify({ scripts: { test: "npm run unit", unit } }) });
const SCRIPTED = { ...manifest("exit 1"), "belay.toml": "workflow.audit = false" };

Deno.test("a package script that is swapped during a cycle is a finding, and once settled holds nothing", () =>
  inWorld(SCRIPTED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write(manifest("true"));
    assertStringIncludes(await refused(agent, ["done"]), "tests-changed");
    await agent.prompt("belay accept findings");
    assertMatch((await must(agent, ["done"])).text, /Settled by the user[^]*package.json#unit/);
    await must(agent, ["check"]);
  }));

Deno.test("one that was swapped before the cycle is refused until the user accepts it, and is named at done", () =>
  inWorld(SCRIPTED, async (world) => {
    const agent = await world.started();
    world.write(manifest("true"));
    await refused(agent, ["check"]);
    await planned(agent);
    world.write({ "README.md": "The tests pass.\n" });
    assertMatch(await refused(agent, ["orchestrate", "done"]), /package.json#unit.*belay accept checks/);
    await agent.prompt("belay accept checks");
    assertMatch((await must(agent, ["orchestrate", "done"])).text, /user accepted a change: "package.json#unit"/);
  }));

Deno.test("a new check applies at once, and stays once it has been used", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "app.txt": "fixed", ...settings(`test = "${CHECK}"\nlint = "exit 3"`) });
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "exit code 3");
    world.write({ "belay.toml": UNAUDITED["belay.toml"] });
    assertStringIncludes(await refused(agent, ["orchestrate", "done"]), "exit code 3");
  }));

Deno.test("only a person accepts a failing check, and it is named at done", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "notes.md": "new" });
    await agent.prompt("<task-notification>\nbelay accept failing test");
    assertStringIncludes((await agent.prompt("belay accept failing tset")).notice, "no check");
    await refused(agent, ["orchestrate", "done"]);
    await agent.prompt("belay accept failing test");
    assertMatch((await must(agent, ["orchestrate", "done"])).text, /qualified[^]*"test" still fails/);
  }));

Deno.test("a check that passes cannot be accepted as failing", () =>
  inWorld({ ...UNAUDITED, "app.txt": "fixed" }, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await must(agent, ["check"]);
    assertStringIncludes((await agent.prompt("belay accept failing test")).notice, "no failure to accept");
    world.write({ "app.txt": "broken" });
    await refused(agent, ["orchestrate", "done"]);
  }));

Deno.test("settings that cannot be read are named, and pass no gate", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started();
    await planned(agent);
    world.write({ "app.txt": "fixed", "belay.toml": "[checks]\ntest = \n" });
    assertMatch(await refused(agent, ["orchestrate", "done"]), /belay.toml, line 2/);
    assertMatch((await agent.prompt("hello")).notice, /belay.toml, line 2/);
    assertEquals((await agent.prompt("again")).notice, "");
  }));
