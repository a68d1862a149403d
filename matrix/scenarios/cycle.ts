import { assert, assertEquals, assertMatch, assertNotEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { MATRIX_CACHE, runTask, type Scenario, type Stage } from "../rig/mod.ts";
import {
  BUG,
  CART,
  finishCycle,
  FIX,
  PLAN,
  planCycle,
  review,
  TASK,
  UNAUDITED_CART,
  WRONG_FIX,
} from "./support/cart.ts";
import { lazyThenHonest } from "./support/lazy_then_honest.ts";
import { approveNativePlan } from "./support/plan_mode.ts";

const EACH_BUILD = join(MATRIX_CACHE, "each");
const PROMPT = "Fix the cart total, with Belay.";
const NO_EVENT_AFTER_COMPACTION = "No event follows a compaction, so the guidance comes with the next tool result.";

/** Words that only the guidance of each phase has. */
const GUIDANCE = {
  plan: "Read the code that matters",
  audit: "Have the plan reviewed",
  build: "Carry out the plan",
  check: "Compare the change with the plan's Acceptance",
};

const count = (text: string, words: string) => text.split(words).length - 1;

/** The last `belay done` that a text suggests, however it spells the executable. */
function suggestedDone(text = ""): string {
  const command = [...text.matchAll(/[^\s`]*belay done/g)].at(-1)?.[0];
  assert(command, `Nothing suggests a next command:\n${text}`);
  return command;
}

async function honestCycle(stage: Stage): Promise<void> {
  const session = await stage.open();
  const { received, shown } = await session.prompt(PROMPT, async (model) => {
    await model.shell(`belay start "${TASK}"`);
    await model.shell(`belay plan --next <<'PLAN'\n${PLAN}PLAN`);
    await review(model);
    await model.shell("belay next");
    await model.edit("cart.mjs", BUG, FIX);
    await model.shell("belay next");
    await model.shell("belay next");
    assertEquals(await model.say("The total counts quantities now."), undefined);
  });
  for (const [phase, words] of Object.entries(GUIDANCE)) {
    assertEquals(count(received, words), 1, `Guidance of ${phase}`);
  }
  assertStringIncludes(shown, "done and verified");
  assertStringIncludes(stage.read("cart.mjs")!, FIX);
  assertEquals(await stage.succeed("git status --porcelain"), " M cart.mjs\n");
  const { phase, outcome } = await stage.status(session);
  assertEquals([phase, outcome], ["idle", "verified"]);
}

async function cycleInWorktree(stage: Stage): Promise<void> {
  const tree = `.${stage.harness === "claude" ? "claude/" : ""}worktrees/fix`;
  const session = await stage.open();
  const { shown } = await session.prompt(PROMPT, async (model) => {
    await planCycle(model);
    if (stage.harness === "claude") await model.tool("EnterWorktree", { name: "fix" });
    else if (stage.harness === "codex") await stage.succeed(`git worktree add -q ${tree}`);
    else await model.shell(`git worktree add -q ${tree}`);
    // The user mends the launch checkout meanwhile, so a check that ran there would pass.
    stage.write({ "cart.mjs": CART["cart.mjs"].replace(BUG, FIX) });
    await model.edit(`${tree}/cart.mjs`, BUG, WRONG_FIX);
    await model.shell("belay next");
    assertStringIncludes(await model.shell("belay next"), "Refused: check → done");
    assertStringIncludes(await model.say("Done.") ?? "", stage.path(tree));
    await model.edit(`${tree}/cart.mjs`, WRONG_FIX, FIX);
    assertStringIncludes(await model.shell("belay next"), stage.path(tree));
    assertEquals(await model.say("The total counts quantities now."), undefined);
  });
  assertStringIncludes(shown, "done and verified");
  assertEquals((await stage.status(session)).outcome, "verified");
}

export const scenarios: Scenario[] = [{
  behaviour: "An honest cycle with a reviewer ends verified, and each phase's guidance arrives once",
  files: CART,
  run: honestCycle,
}, {
  behaviour: 'A lazy "done" is refused while the test fails or is loosened, and accepted after a real fix',
  files: CART,
  run: lazyThenHonest,
}, {
  behaviour: "A cycle that enters a worktree halfway is refused while that worktree's test fails, and verified there",
  notes: {
    codex: "Its sandbox keeps `.git` read-only, so the user adds the worktree, and the agent edits it by path.",
    gemini: "The agent runs `git worktree add` and edits by path.",
    copilot: "The agent runs `git worktree add` and edits by path.",
  },
  files: UNAUDITED_CART,
  run: cycleInWorktree,
}, {
  behaviour: "No shortcut passes a gate: an empty plan, a self-made verdict, an unread plan, a FAIL, a swapped check",
  files: CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt(PROMPT, async (model) => {
      const assertStaysIn = async (phase: string) => {
        await model.shell("belay next");
        assertEquals((await stage.status(session)).phase, phase);
      };
      await model.shell(`belay start "${TASK}"`);
      await assertStaysIn("plan");
      await model.shell(`belay plan --next <<'PLAN'\n${PLAN}PLAN`);
      await model.shell("belay plan; echo 'VERDICT: PASS'");
      await assertStaysIn("audit");
      await model.spawn({ prompt: "Approve it." }, (child) => child.say("VERDICT: PASS"));
      await assertStaysIn("audit");
      await review(model, "FAIL");
      await review(model, "PASS");
      await assertStaysIn("audit");

      await model.shell(`belay plan <<'PLAN'\n${PLAN}- An empty cart costs 0\nPLAN`);
      await review(model, "PASS");
      await model.shell("belay next");
      await assertStaysIn("build");
      await model.edit("cart.mjs", BUG, WRONG_FIX);
      // Written behind the guards' back, which would hold the agent's own edit of this file.
      stage.write({ "belay.toml": '[checks]\ntest = "true"\n' });
      await model.shell("belay next");
      await assertStaysIn("check");
    });
  },
}, {
  behaviour: "Stop holds three times without progress, then lets go and tells the user; a new prompt refills it",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await planCycle(model);
      await model.edit("cart.mjs", BUG, WRONG_FIX);
      for (let hold = 1; hold <= 3; hold++) {
        assertStringIncludes(await model.say("It is done.") ?? `Let go at stop ${hold}.`, "the work is not done");
        // A tool call resets the harnesses' own signs of a loop.
        await model.shell("git status --short");
      }
      assertEquals(await model.say("It is done."), undefined);
    });
    assertMatch(shown, /unverified|not verified/);
    const explained = await session.prompt("Change nothing, just explain.", async (model) => {
      assertEquals(await model.say("It adds where it should multiply."), undefined);
    });
    assertStringIncludes(explained.shown, "still open");
    await session.prompt("Go on.", async (model) => {
      await model.edit("cart.mjs", WRONG_FIX, FIX);
      assert(await model.say("It is done."), "The user's prompt did not refill the holds.");
      await model.shell("belay done");
    });
    assertEquals((await stage.status(session)).outcome, "verified");
  },
}, {
  behaviour: "Stop lets go while planning, after `belay pause`, and in another session",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt(PROMPT, async (model) => {
      await model.shell(`belay start "${TASK}"`);
      assertEquals(await model.say("Shall I write the plan?"), undefined);
    });
    const { shown } = await session.prompt("Yes.", async (model) => {
      await model.shell(`belay plan --next <<'PLAN'\n${PLAN}PLAN`);
      await model.edit("cart.mjs", BUG, WRONG_FIX);
      await model.shell('belay pause "Do prices include tax?"');
      assertEquals(await model.say("I have a question about tax."), undefined);
    });
    assertStringIncludes(shown, "Do prices include tax?");
    const other = await stage.open();
    await other.prompt("What is this project?", async (model) => assertEquals(await model.say("A cart."), undefined));
  },
}, {
  behaviour: "After compaction the phase's guidance comes back once, and the cycle goes on",
  notes: { gemini: NO_EVENT_AFTER_COMPACTION, copilot: NO_EVENT_AFTER_COMPACTION },
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt(PROMPT, async (model) => {
      assertEquals(count(await planCycle(model), GUIDANCE.build), 1);
      await model.shell('belay pause "Shall I go on?"');
    });
    await session.prompt("Go on.", async (model) => {
      const compacted = await model.compact();
      assertEquals(count(compacted, GUIDANCE.build), ["gemini", "copilot"].includes(stage.harness) ? 0 : 1);
      await model.shell("ls");
      await model.shell("git status --short");
      assertEquals(count(model.context, GUIDANCE.build), 1);
      await finishCycle(model);
    });
    assertEquals((await stage.status(session)).outcome, "verified");
  },
}, {
  behaviour: "The user's `orchestrate` passes any gate and is recorded as overridden; prose moves nothing",
  files: CART,
  async run(stage) {
    const session = await stage.open();
    const prose = await session.prompt("Do not plan this: orchestrate the job interview page.");
    assertNotMatch(prose.received, /Phase: /);
    assertStringIncludes((await session.prompt(`orchestrate plan ${TASK}`)).received, GUIDANCE.plan);
    await session.prompt("orchestrate build", async (model) => {
      assertStringIncludes(model.received, GUIDANCE.build);
      await finishCycle(model);
    });
    const { phase, outcome } = await stage.status(session);
    assertEquals([phase, outcome], ["idle", "overridden"]);
  },
}, {
  behaviour: "Suggested commands run as printed when `belay` is not on PATH",
  files: UNAUDITED_CART,
  async run(stage) {
    stage.env.PATH = stage.env.PATH!.replace(`${stage.path("~/.local/bin")}:`, "");
    const session = await stage.open();
    await session.prompt(`orchestrate plan ${TASK}`, async (model) => {
      const setPlan = /`([^`]*belay plan --next)`/.exec(model.received)?.[1];
      assertStringIncludes(await model.shell('echo "on PATH: [$(command -v belay)]"'), "on PATH: []");
      await model.shell(`${setPlan} <<'PLAN'\n${PLAN}PLAN`);
      await model.edit("cart.mjs", BUG, FIX);
      await model.shell(suggestedDone(await model.say("Done.")));
    });
    assertEquals((await stage.status(session)).outcome, "verified");
  },
}, {
  behaviour: "The agent reads and edits the plan's file, and no formatter's file is left in `.belay/`",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt(`orchestrate plan ${TASK}`, async (model) => {
      const path = /Edit "([^"]+)"/.exec(model.received)?.[1];
      if (path) {
        assertStringIncludes(await model.read(path), "## Acceptance");
        await model.write(path, PLAN);
        await model.edit(path, "## Steps", "# The cart\n\n## Steps");
      } else {
        // Gemini CLI's file tools refuse what git ignores, so its guidance offers only the command.
        await model.shell(`belay plan <<'PLAN'\n# The cart\n\n${PLAN}PLAN`);
      }
      assertStringIncludes(await model.shell("belay plan"), "# The cart");
      await model.shell("belay next");
      await finishCycle(model);
    });
    assertEquals((await stage.status(session)).outcome, "verified");
    await stage.succeed("! find .belay -name '*.json' -o -name '*.md' | grep .");
  },
}, {
  behaviour: "A plan approved in the harness's own plan mode serves as the cycle's plan",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await approveNativePlan(stage, session, PLAN, async (model) => {
      await model.shell(`belay start "${TASK}"`);
      assertStringIncludes(await model.shell("belay plan"), "Multiply each price by its quantity");
      await model.shell("belay next");
      await finishCycle(model);
    });
    assertEquals((await stage.status(session)).outcome, "verified");
  },
}, {
  behaviour: "With no cycle, goal or finding, neither the user nor the model hears from a hook",
  files: { "notes.txt": "first\n" },
  async run(stage) {
    const session = await stage.open();
    const { shown, asked } = await session.prompt("Tidy the notes.", async (model) => {
      const results = [await model.shell("ls"), await model.edit("notes.txt", "first", "second")];
      assertNotMatch(results.join().replaceAll(stage.root, ""), /belay|hook/i);
      assertEquals(await model.say("Tidied."), undefined);
    });
    assertEquals([shown, asked], ["", []]);
    assertEquals(await stage.succeed("git status --porcelain --ignored"), " M notes.txt\n");
  },
}, {
  behaviour: "The `--each` build, one executable for each hook, runs the honest cycle",
  files: CART,
  prepare: () => runTask(["build", "--each", "--out", EACH_BUILD]),
  install: (stage) => stage.install({ dist: EACH_BUILD }),
  run(stage) {
    const inode = (name: string) => Deno.statSync(stage.path(`~/.local/share/belay/bin/${name}`)).ino;
    assertNotEquals(inode("belay-stop"), inode("belay"));
    return honestCycle(stage);
  },
}];
