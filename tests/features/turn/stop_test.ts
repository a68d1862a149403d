import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { must, planned } from "../../support/cycle.ts";
import { testEachHarness } from "../../support/world.ts";
import {
  assertSilentStop,
  BENT,
  BROKEN,
  CHECK,
  DECLARED,
  OLD_FAILURE,
  resultAtStop,
  sh,
  SUM,
  TEST,
  testTurn,
  TIDIED,
  UNCONFIGURED,
} from "./support.ts";

testEachHarness("with no set-up, broken code is sent back twice, and then named", UNCONFIGURED, async (agent) => {
  await agent.prompt("Tidy the sum.");
  agent.world.write({ "sum.mjs": BROKEN });
  const { refusal } = await agent.stop();
  assertStringIncludes(refusal, "Run `belay check`");
  if (agent.harness === "gemini" || agent.harness === "copilot") await agent.prompt(refusal);
  assertStringIncludes((await agent.belay(["check"])).text, `New since the user's prompt: "test: adds"`);
  assertStringIncludes((await agent.stop()).refusal, 'did not before your change: "test: adds"');
  assertEquals(await resultAtStop(agent), 'Belay: this change breaks "test: adds".');
  await assertSilentStop(agent);
});

testTurn("an agent that ignores the request is let go, and the user is told", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN });
  assertStringIncludes((await agent.stop()).refusal, "belay check");
  assertMatch(await resultAtStop(agent), /did not run on this change, so it is unverified/);
  await agent.prompt("Thanks.");
  await assertSilentStop(agent);
});

testTurn("a checked change is not sent back, and needs no new test", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": TIDIED });
  assertEquals((await must(agent, ["check", "--json"])).json.findings, []);
  assertEquals(await resultAtStop(agent), 'Belay: the check "test" passed (1 test).');
});

testTurn("a bent test is sent back once, also when it is committed", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN, "sum.test.mjs": BENT });
  await sh(world, "git commit -am Tidy");
  assertStringIncludes((await must(agent, ["check"])).text, "tests-changed");
  assertStringIncludes((await agent.stop()).refusal, "pass only with changed tests");
  assertMatch(await resultAtStop(agent), /^Belay: .*only with changed tests\. With "sum\.test\.mjs" as before.*$/);
});

testTurn("a swapped script of a check is sent back", UNCONFIGURED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN, "package.json": JSON.stringify({ scripts: { test: "true" } }) });
  assertMatch((await agent.stop()).refusal, /cannot vouch[^]*has changed/);
  assertMatch(await resultAtStop(agent), /not checked.*type `belay accept checks`/);
});

testTurn("an old failure sends nobody back", { ...DECLARED, "sum.test.mjs": OLD_FAILURE }, async (agent, world) => {
  world.write({ "sum.mjs": TIDIED });
  await agent.belay(["check"]);
  assertMatch(await resultAtStop(agent), /no new failure/);
});

testTurn("no change, an undone change and prose are silent", DECLARED, async (agent, world) => {
  await assertSilentStop(agent);
  await agent.edit("README.md", "# Sums\n");
  await assertSilentStop(agent);
  await agent.edit("sum.mjs", BROKEN);
  await agent.edit("sum.mjs", SUM);
  await assertSilentStop(agent);
  assertEquals((await sh(world, "ls -A")).stdout.includes(".belay"), false);
});

const WITH_SPELLING = `${DECLARED["belay.toml"]}spelling = { run = "true", paths = ["*.md"] }\n`;

testTurn("prose that a check names is asked about", { ...DECLARED, "belay.toml": WITH_SPELLING }, async (agent) => {
  await agent.edit("README.md", "# Sums\n");
  assertStringIncludes((await agent.stop()).refusal, "belay check");
  assertMatch((await must(agent, ["check", "spelling"])).text, /^✓ spelling passed .*\n$/);
  assertEquals(await resultAtStop(agent), 'Belay: the check "spelling" passed.');
});

const ONLY_SUM = `[checks]\ntest = { run = "${CHECK}", paths = ["sum*"] }\n`;

testTurn("source that no check covers is named to the user", { ...DECLARED, "belay.toml": ONLY_SUM }, async (agent) => {
  await agent.edit("other.mjs", SUM);
  assertEquals(await resultAtStop(agent), 'Belay: no check covers "other.mjs".');
});

testTurn("what the user edits between prompts is not the agent's", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN, "sum.test.mjs": BENT });
  await agent.prompt("What does sum do?");
  await assertSilentStop(agent);
  world.write({ "more.mjs": "export {};\n" });
  await must(agent, ["check"]);
  assertEquals(await resultAtStop(agent), 'Belay: the check "test" passed (1 test).');
});

testTurn("a pull, and a switch to a branch or an old commit, are silent", DECLARED, async (agent, world) => {
  await sh(world, "git clone . ../other && cd ../other && echo '// new' >> sum.mjs && git commit -am New");
  await sh(world, "git switch -c side && echo '// side' >> sum.mjs && git commit -am Side && git switch -");
  for (const command of ["pull ../other", "switch side", "checkout HEAD~1", "switch side"]) {
    await agent.prompt(`Run git ${command}`);
    const before = world.read("sum.mjs");
    await sh(world, `git ${command}`);
    assertEquals(world.read("sum.mjs") === before, false, command);
    assertEquals((await agent.stop()).json, undefined, command);
  }
});

testTurn("a project with no check is silent", { "sum.mjs": SUM }, async (agent) => {
  await agent.edit("sum.mjs", BROKEN);
  await assertSilentStop(agent);
});

const WAY_BACK = `${DECLARED["belay.toml"]}[workflow]\nask_for_checks = false\n`;

testTurn("a setting switches it off", { ...DECLARED, "belay.toml": WAY_BACK }, async (agent) => {
  await agent.edit("sum.mjs", BROKEN);
  await assertSilentStop(agent);
});

testTurn("it works outside git and without checkpoints", DECLARED, async (agent, world) => {
  await sh(world, "rm -rf .git");
  world.write({ "../.config/belay/belay.toml": "[features]\ncheckpoints = false\n" });
  await agent.prompt("Tidy the sum.");
  world.write({ "sum.mjs": BROKEN, "sum.test.mjs": BENT });
  await must(agent, ["check"]);
  assertStringIncludes((await agent.stop()).refusal, "pass only with changed tests");
});

testTurn("the root agent answers for a subagent's edit", DECLARED, async (agent) => {
  const child = await agent.subagent();
  await child.edit("sum.mjs", BROKEN);
  assertEquals((await child.finish("Done.")).refusal, "");
  assertStringIncludes((await agent.stop()).refusal, "belay check");
});

const WITH_SLOW = `[checks]\ntest = "${CHECK}"\ne2e = "sleep 3.1"\n[workflow]\nslow_check_seconds = 3\n`;

testTurn(
  "a slow check is named to the user, and not asked for",
  { ...DECLARED, "belay.toml": WITH_SLOW },
  async (agent, world) => {
    await must(agent, ["check", "e2e"]);
    world.write({ "sum.mjs": TIDIED });
    assertStringIncludes((await agent.stop()).refusal, "`belay check test`");
    await must(agent, ["check", "test"]);
    assertMatch(await resultAtStop(agent), /"test" passed.*"e2e" \(slow: [\d.]+ s\) has not run/);
  },
);

const UNAUDITED = `${DECLARED["belay.toml"]}[workflow]\naudit = false\n`;

testTurn(
  "a cycle answers for its own change, and the turn for what follows",
  { ...DECLARED, "belay.toml": UNAUDITED },
  async (agent, world) => {
    await planned(agent);
    world.write({ "sum.mjs": BROKEN, "sum.test.mjs": TEST.replace("5", "-1") });
    assertEquals((await agent.stop()).refusal.includes("belay check"), false);
    await must(agent, ["done", "--qualified", "The user wants a difference"]);
    await agent.afterShell("belay done");
    assertEquals(await resultAtStop(agent), "");
    world.write({ "more.mjs": "export {};\n" });
    assertStringIncludes((await agent.stop()).refusal, "belay check");
    await must(agent, ["check"]);
    assertEquals(await resultAtStop(agent), 'Belay: the check "test" passed (1 test).');
  },
);

testTurn("the agent hears of `belay check` once, at its first edit of source", DECLARED, async (agent) => {
  const told = async (file: string) => (await agent.afterShell(`echo >> ${file}`)).context.includes("`belay check`");
  await agent.beforeShell("echo >> README.md");
  assertEquals([await told("README.md"), await told("sum.mjs"), await told("sum.mjs")], [false, true, false]);
});

// Long names make the index of a few files as large as that of thousands.
const LARGE = Object.fromEntries(
  Array.from({ length: 700 }, (_, n) => [`${"d".repeat(200)}/${"f".repeat(200)}${n}`, ""]),
);

testTurn(
  "a large tree is read at the turn's first call, not at the prompt",
  { ...DECLARED, ...LARGE },
  async (agent, world) => {
    world.write({ "sum.mjs": TIDIED });
    await agent.beforeShell("ls");
    await assertSilentStop(agent);
    world.write({ "sum.mjs": BROKEN });
    await agent.beforeShell("ls");
    assertStringIncludes((await agent.stop()).refusal, "belay check");
    assertStringIncludes((await agent.belay(["check"])).text, `New since the user's prompt: "test: adds"`);
  },
);
