import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { must, refused, UNAUDITED } from "../../support/cycle.ts";
import { inWorld } from "../../support/world.ts";

const planWith = (command) =>
  "## Implementation Steps\n1. Replace the word in app.txt\n\n## Verification\n" +
  `- It signs off. Run: \`${command}\`\n- The app still exists. Run: \`test -f app.txt\`\n- The wording is friendly\n`;

function inCycle(body) {
  return inWorld(UNAUDITED, async (world) => {
    const agent = await world.started("claude");
    await must(agent, ["start", "Fix the app"]);
    await body(agent, world);
  });
}

Deno.test("the commands in Acceptance run on entering build and at done, and the other items are named", () =>
  inCycle(async (agent, world) => {
    await must(agent, ["plan", "--next"], planWith("grep -q bye app.txt"));
    world.write({ "app.txt": "fixed\n" });
    const refusal = await refused(agent, ["done"]);
    assertStringIncludes(refusal, 'The Acceptance command "grep -q bye app.txt" failed with exit code 1.');
    assertStringIncludes(refusal, "Next: make the Acceptance commands pass");

    world.write({ "app.txt": "fixed, bye\n" });
    const { text } = await must(agent, ["done"]);
    assertStringIncludes(text, '1 Acceptance command went from failing to passing: "grep -q bye app.txt".');
    assertStringIncludes(text, 'passed before the change too: "test -f app.txt".');
    assertStringIncludes(text, 'not checked by Belay: "The wording is friendly".');
    assertEquals((await agent.status()).outcome, "verified");
  }));

Deno.test("the guards judge a command in Acceptance as if the agent ran it", () =>
  inCycle(async (agent) => {
    const payload = `belay plan --next <<'END'\n${planWith("echo changed > app.txt")}END`;
    assertStringIncludes((await agent.beforeShell(payload)).refusal, "app.txt");
    await must(agent, ["plan"], planWith("echo changed > app.txt"));
    assertStringIncludes((await agent.beforeShell("belay next")).refusal, "app.txt");
  }));

Deno.test("tests and throwaway files can be written before build, and source cannot", () =>
  inCycle(async (agent) => {
    for (const path of ["tests/app_test.sh", "repro.js", "scratch/try.py", "debug_app.py"]) {
      assertEquals((await agent.edit(path, "exit 1\n")).refusal, "", path);
    }
    assertEquals((await agent.beforeShell("rm -r repro.js scratch")).refusal, "");
    for (const path of ["app.txt", "src/debug.js", "Makefile"]) assert((await agent.edit(path, "new\n")).refusal, path);
    await must(agent, ["plan", "--next"], planWith("true"));
  }));

Deno.test("a goal's criterion is run when it is added", () =>
  inWorld(UNAUDITED, async (world) => {
    const agent = await world.started("claude");
    await must(agent, ["goal", "start", "Fix the app"]);
    const failing = await must(agent, ["goal", "criterion", "It is fixed", "--run", "grep -q fixed app.txt"]);
    assertStringIncludes(failing.text, "Added criterion c1. It fails now");
    assertStringIncludes(failing.text, "Next: make sure that criterion c1 passes");
    const passing = await must(agent, ["goal", "criterion", "It exists", "--run", "test -f app.txt"]);
    assertStringIncludes(passing.text, "Added criterion c2. It passes already");
  }));
