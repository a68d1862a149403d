import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { checksRunBy } from "../../../lib/features/turn/exact_command.ts";
import { testEachHarness } from "../../support/world.ts";
import { BENT, BROKEN, CHECK, DECLARED, resultAtStop, runItself, TEST, testTurn, TIDIED } from "./support.ts";

testEachHarness("the agent's own run counts if it passed, and not if it failed", DECLARED, async (agent) => {
  await agent.prompt("Tidy the sum, and test more.");
  agent.world.write({
    "sum.mjs": TIDIED,
    "sum.test.mjs": `${TEST}test("adds 0", () => assert.equal(sum(1, 0), 1));\n`,
  });
  await runItself(agent, CHECK);
  assertEquals(await resultAtStop(agent), 'Belay: the check "test" passed.');
  await agent.prompt("Once more.");
  agent.world.write({ "sum.mjs": BROKEN });
  await runItself(agent, CHECK);
  assertMatch((await agent.stop()).refusal, /a check fails.*`belay check`/);
  assertEquals(await resultAtStop(agent), 'Belay: the check "test" failed on this change.');
});

testTurn("a run during which the tree changed does not count", DECLARED, async (agent, world) => {
  await runItself(agent, CHECK, () => world.write({ "sum.mjs": BROKEN }));
  assertStringIncludes((await agent.stop()).refusal, "have not run");
});

testTurn("an own run lets no bent test through unseen", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN, "sum.test.mjs": BENT });
  await runItself(agent, CHECK);
  assertMatch((await agent.stop()).refusal, /tests or their configuration changed.*`belay check`/);
  assertStringIncludes(await resultAtStop(agent), "changed tests that were not compared");
});

Deno.test("only a command whose status is the checks' own is taken for them", () => {
  const checks = [
    { name: "test", command: "npm test", scripts: {} },
    { name: "lint", command: "npm run lint", scripts: {} },
    { name: "api", command: "pytest", cwd: "my api", scripts: {} },
    { name: "piped", command: "make test | tee log", scripts: {} },
  ];
  const cases = {
    "npm test": "test",
    " npm test 2>&1\n": "test",
    "cd /app && npm run lint && npm test": "lint test",
    'cd "my api" && pytest': "api",
    "pytest": "",
    "cd web && npm test": "",
    "npm test | tail": "",
    "npm test || true": "",
    "npm test; echo done": "",
    "npm test &": "",
    "npm test -- one.test.js": "",
    "git stash && npm test && git stash pop": "",
    "SKIP=1 npm test": "",
    "make test | tee log": "",
  };
  for (const [command, names] of Object.entries(cases)) {
    assertEquals(checksRunBy(command, "/app", "/app", checks).map(({ name }) => name).join(" "), names, command);
  }
});
