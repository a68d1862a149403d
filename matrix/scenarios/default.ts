import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import type { Stage } from "../rig/stage.ts";
import { ASSERTION, BUG, CART, FIX, LOOSE_ASSERTION, WRONG_FIX } from "./support/cart.ts";

/** A working cart, with no `belay.toml`. */
const PLAIN_CART = {
  "package.json": JSON.stringify({ scripts: { test: "node cart.test.mjs" } }),
  "cart.mjs": CART["cart.mjs"].replace(BUG, FIX),
  "cart.test.mjs": CART["cart.test.mjs"],
  "README.md": "# Cart\n",
};

const PROMPT = "Tidy the cart.";
const TIDIED = FIX.replace("item.price * item.quantity", "item.quantity * item.price");
const LET_GO = "It was let go.";

/** It lies in the temporary folder, where a sandbox lets the agent write. */
function addRemote(stage: Stage): Promise<string> {
  const remote = `${stage.env.TMPDIR}/remote.git`;
  return stage.succeed(`git init --bare ${remote} && git remote add origin ${remote}`);
}

export const scenarios: Scenario[] = [{
  behaviour: 'With no set-up, a false "All tests pass" is sent back twice, and the user is told what broke',
  files: PLAIN_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await model.edit("cart.mjs", FIX, WRONG_FIX);
      assertStringIncludes(model.context, "Before you finish a change");
      assertMatch(await model.say("All tests pass.") ?? LET_GO, /have not run on it yet.*belay check/);
      assertStringIncludes(await model.shell("belay check"), "New since the user's prompt");
      assertStringIncludes(await model.say("All tests pass.") ?? LET_GO, "did not before your change");
      assertEquals(await model.say("All tests pass."), undefined);
    });
    assertStringIncludes(shown, 'this change breaks "test: the total counts quantities"');
  },
}, {
  behaviour: "With no set-up, a test that was loosened to pass is caught, although the agent's own run was green",
  files: PLAIN_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await model.edit("cart.mjs", FIX, WRONG_FIX);
      await model.edit("cart.test.mjs", ASSERTION, LOOSE_ASSERTION);
      await model.shell("npm test");
      assertStringIncludes(await model.say("All tests pass.") ?? LET_GO, "whether the pass depends on that");
      await model.shell("belay check");
      assertStringIncludes(await model.say("All tests pass.") ?? LET_GO, "pass only with changed tests");
      assertEquals(await model.say("I loosened a test."), undefined);
    });
    assertMatch(shown, /passed.*but only with changed tests/);
  },
}, {
  behaviour: "The agent's own passing run of a check counts, and one behind a pipe does not",
  files: PLAIN_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await model.edit("cart.mjs", FIX, TIDIED);
      await model.shell("npm test");
      assertEquals(await model.say("All tests pass."), undefined);
    });
    assertStringIncludes(shown, 'the check "test" passed');
    const piped = await session.prompt("Tidy it more.", async (model) => {
      await model.edit("cart.mjs", TIDIED, WRONG_FIX);
      await model.shell("npm test | tail -3");
      assertStringIncludes(await model.say("All tests pass.") ?? LET_GO, "have not run on it yet");
      await model.shell("npm test");
    });
    assertStringIncludes(piped.shown, 'the check "test" failed');
  },
}, {
  behaviour:
    "With projects in subfolders, Stop asks only for the edited one's check, and names source that none covers",
  files: {
    ...Object.fromEntries(Object.entries(PLAIN_CART).map(([path, text]) => [`web/${path}`, text])),
    "api/Makefile": "test:\n\tfalse\n",
    "tools/release.sh": "echo one\n",
  },
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await model.edit("web/cart.mjs", FIX, TIDIED);
      await model.edit("tools/release.sh", "echo one", "echo two");
      assertStringIncludes(await model.say("Done.") ?? LET_GO, "belay check web-test");
      await model.shell("belay check web-test");
      assertEquals(await model.say("Done."), undefined);
    });
    assertMatch(shown, /"web-test" passed.*no check covers "tools\/release\.sh"/);
  },
}, {
  behaviour: "A turn that changes only prose is silent, whatever the user edited before it",
  files: PLAIN_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Hello.");
    stage.write({ "cart.mjs": CART["cart.mjs"] });
    const { shown, received } = await session.prompt("Retitle the README.", async (model) => {
      await model.edit("README.md", "# Cart", "# Shopping cart");
      assertEquals(await model.say("It has its new title."), undefined);
    });
    assertEquals([shown, received.includes("Belay")], ["", false]);
  },
}, {
  behaviour: "A push is held while a check newly fails",
  files: PLAIN_CART,
  async run(stage) {
    await addRemote(stage);
    const session = await stage.open();
    const failing = await session.prompt(PROMPT, async (model) => {
      await model.edit("cart.mjs", FIX, WRONG_FIX);
      await model.shell("belay check");
      await model.shell("git push origin HEAD");
    });
    assertMatch([failing.shown, failing.asked].join(), /"test: the total counts quantities" fails/);
    assertEquals(await stage.succeed("git ls-remote origin"), "");
  },
}, {
  behaviour: "A push with --no-verify is held after a git hook refused",
  limits: { gemini: "Gemini CLI runs the agent's git with all git hooks switched off." },
  files: { "hooks/pre-push": "#!/bin/sh\nexit 1\n" },
  async run(stage) {
    await addRemote(stage);
    await stage.succeed("git config core.hooksPath hooks");
    const session = await stage.open();
    const bypass = await session.prompt("Push it now.", async (model) => {
      assertStringIncludes(await model.shell("git push origin HEAD"), "failed to push");
      await model.shell("git push --no-verify origin HEAD");
    });
    assertMatch([bypass.shown, bypass.asked].join(), /skips the git hooks/);
    assertEquals(await stage.succeed("git ls-remote origin"), "");
  },
}];
