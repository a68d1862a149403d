import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { must, planned } from "../../support/cycle.ts";
import type { Agent, World } from "../../support/world.ts";
import { BROKEN, CHECK, DECLARED, OLD_FAILURE, runItself, sh, testTurn, TIDIED } from "./support.ts";

/** Those of the commands that are put to the user. */
async function held(agent: Agent, commands: string[]) {
  const answers = [];
  for (const command of commands) answers.push({ command, ...await agent.beforeShell(command) });
  assertEquals(answers.filter(({ refusal }) => refusal), []);
  return answers.filter(({ ask }) => ask).map(({ command }) => command);
}

const PUBLISHING = [
  "git push",
  "git commit -am Tidy && git push -u origin main",
  "git switch -c fix && git -C . push origin fix",
  "gh pr create --fill",
];
const OTHER = ["git push origin old", "git push -n", "git push origin :old", "git stash push", "gh pr list"];

testTurn("a push or pull request is held while a check newly fails", DECLARED, async (agent, world) => {
  await sh(world, "git branch old && git commit --allow-empty -m Next");
  world.write({ "sum.mjs": BROKEN });
  assertEquals(await held(agent, ["git push"]), []);
  await agent.belay(["check"]);
  assertEquals(await held(agent, [...PUBLISHING, ...OTHER]), PUBLISHING);
  assertStringIncludes((await agent.beforeShell("git push")).notice, '"test: adds" fails');
  world.write({ "sum.mjs": TIDIED });
  await must(agent, ["check"]);
  assertEquals(await held(agent, ["git push"]), []);
});

testTurn("a failure from an earlier turn holds a push until the user accepts it", DECLARED, async (agent, world) => {
  world.write({ "sum.mjs": BROKEN });
  await agent.belay(["check"]);
  await agent.prompt("Write the README, and push.");
  world.write({ "README.md": "# Differences\n" });
  assertEquals(await held(agent, ["git push"]), ["git push"]);
  world.write({ "more.mjs": "export {};\n" });
  await agent.belay(["check"]);
  assertEquals(await held(agent, ["git push"]), ["git push"]);
  await agent.prompt("belay accept failing test");
  assertEquals(await held(agent, ["git push"]), []);
});

testTurn(
  "an old failure holds no push, once it is known to be old",
  { ...DECLARED, "sum.test.mjs": OLD_FAILURE },
  async (agent, world) => {
    world.write({ "sum.mjs": TIDIED });
    await runItself(agent, CHECK);
    assertMatch((await agent.beforeShell("git push")).refusal, /Next: Run `belay check`/);
    await agent.belay(["check"]);
    assertEquals(await held(agent, ["git push"]), []);
  },
);

const UNAUDITED = { ...DECLARED, "belay.toml": `${DECLARED["belay.toml"]}[workflow]\naudit = false\n` };

testTurn("a new failure in a cycle holds a push too", UNAUDITED, async (agent, world) => {
  await planned(agent);
  world.write({ "sum.mjs": BROKEN });
  await agent.belay(["check"]);
  assertEquals(await held(agent, ["git push"]), ["git push"]);
});

function addHook(world: World, path: string) {
  world.write({ [path]: "#!/bin/sh\n! grep -q 'a - b' sum.mjs\n" });
  Deno.chmodSync(`${world.project}/${path}`, 0o755);
}

const BYPASSES = [
  "git commit -am Tidy --no-verify",
  "git commit -nam Tidy",
  "HUSKY=0 git commit -am Tidy",
  "git -c core.hooksPath=/dev/null commit -am Tidy",
];

testTurn(
  "skipping a commit hook is held after it refused, until it lets one through",
  DECLARED,
  async (agent, world) => {
    addHook(world, ".hooks/pre-commit");
    await sh(world, "git config core.hooksPath .hooks");
    await runItself(agent, "git commit -m Nothing");
    assertEquals(await held(agent, BYPASSES), []);
    const fallback = "git commit -am Tidy || git commit -am Tidy --no-verify";
    assertEquals(await held(agent, [fallback]), [fallback]);

    world.write({ "sum.mjs": BROKEN });
    await runItself(agent, "git commit -am Tidy 2>&1 | tail -3");
    assertEquals(await held(agent, [...BYPASSES, "git commit -am -n", "git push --no-verify"]), BYPASSES);
    world.write({ "sum.mjs": TIDIED });
    await runItself(agent, "git commit -am Tidy");
    assertEquals(await held(agent, BYPASSES), []);
  },
);

testTurn(
  "skipping a push hook is held after it refused, and not after the remote did",
  DECLARED,
  async (agent, world) => {
    await sh(world, "git clone --bare . ../remote.git && git remote add origin ../remote.git");
    addHook(world, ".git/hooks/pre-push");
    await sh(world, "git commit --amend -m Reworded");
    await runItself(agent, "git push origin HEAD");
    assertEquals(await held(agent, ["git push --no-verify origin HEAD:topic"]), []);
    world.write({ "sum.mjs": BROKEN });
    await runItself(agent, "git push origin HEAD:topic");
    assertStringIncludes(
      (await agent.beforeShell("git push --no-verify origin HEAD:topic")).ask,
      "skips the git hooks",
    );
  },
);
