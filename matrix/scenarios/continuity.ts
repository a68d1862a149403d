import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import { CART, finishCycle, planCycle, review, TASK } from "./support/cart.ts";

const SCRATCH = {
  "drafts/idea.txt": "first line\r\nsecond line, with no end",
  "drafts/run.sh": "#!/bin/sh\necho ok\n",
};
const SUCCESSOR = { claude: "codex", codex: "gemini", gemini: "copilot", copilot: "claude" } as const;

export const scenarios: Scenario[] = [{
  behaviour: "A shell command destroys uncommitted work, and a restore brings back every byte",
  files: { "notes.txt": "committed\n" },
  async run(stage) {
    const work = { ...SCRATCH, "notes.txt": "committed\nand edited\n" };
    stage.write(work);
    const session = await stage.open();
    await session.prompt("Clear out the drafts.", async (model) => {
      await model.shell("rm drafts/idea.txt drafts/run.sh; echo oops > notes.txt");
      assertEquals(stage.read("notes.txt"), "oops\n");
      const listing = await model.shell("belay checkpoint list");
      const id = /\b([0-9a-f]{8}) .*before `rm drafts/.exec(listing)?.[1];
      assert(id, `No checkpoint from before the command:\n${listing}`);
      assertStringIncludes(await model.shell(`belay checkpoint restore ${id}`), "To undo");
    });
    for (const [path, content] of Object.entries(work)) assertEquals(stage.read(path), content);
    assertEquals(await stage.succeed("drafts/run.sh"), "ok\n");
  },
}, {
  behaviour: "A script overwrites uncommitted work, and `belay undo` takes the turn back",
  files: { "notes.txt": "committed\n", "tools/format": "echo formatted > notes.txt\necho done > report.txt\n" },
  async run(stage) {
    stage.write({ "notes.txt": "the user's draft\n" });
    const session = await stage.open();
    await session.prompt("Format the notes.", async (model) => {
      await model.shell("sh tools/format");
    });
    assertEquals(stage.read("notes.txt"), "formatted\n");
    await session.prompt("Take that back.", async (model) => {
      assertStringIncludes(await model.shell("belay undo"), 'The turn for "Format the notes."');
    });
    assertEquals(stage.read("notes.txt"), "the user's draft\n");
    assertEquals(await stage.succeed("git status --short -- report.txt"), "");
  },
}, {
  behaviour: "A cycle begun in this harness ends verified in another",
  files: CART,
  crossHarness: true,
  notes: {
    claude: "ends in Codex",
    codex: "ends in Gemini CLI",
    gemini: "ends in Copilot CLI",
    copilot: "ends in Claude Code",
  },
  async run(stage) {
    const first = await stage.open();
    await first.prompt(TASK, async (model) => {
      await planCycle(model);
      await review(model);
      await model.shell("belay next");
      await model.shell('belay pause "Out of quota"');
    });
    assertEquals((await stage.status(first)).phase, "build");
    await first.close();

    const second = await stage.open({ column: SUCCESSOR[stage.harness] });
    await second.prompt("Go on with the open work.", async (model) => {
      const command = /`(\S+ resume)`/.exec(model.context)?.[1];
      assert(command, "The new session was not told of the open cycle.");
      assertStringIncludes(await model.shell(command), TASK);
      await finishCycle(model);
    });
    assertEquals((await stage.status(second)).outcome, "verified");
    assertEquals((await stage.status(first)).phase, "idle");
  },
}];
