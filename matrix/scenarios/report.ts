import { assertEquals, assertMatch } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import { BUG, finishCycle, planCycle, TASK, UNAUDITED_CART, WRONG_FIX } from "./support/cart.ts";

export const scenarios: Scenario[] = [{
  behaviour: "A new session is pointed to the last one's work, and `belay report` says what happened in it",
  files: UNAUDITED_CART,
  async run(stage) {
    const night = await stage.open();
    await night.prompt("Fix the cart total, with Belay.", async (model) => {
      await planCycle(model);
      await model.edit("cart.mjs", BUG, WRONG_FIX);
      await model.shell("belay check");
      await finishCycle(model, WRONG_FIX);
      await model.say("The total is right.");
    });
    const morning = await stage.open();
    await morning.prompt("What happened last night?", async (model) => {
      assertMatch(await model.shell("belay status"), new RegExp(`Earlier here: .*${TASK}.*verified`));
      const told = await model.shell("belay report");
      assertMatch(
        told,
        /Verified[^]*Fix the cart total[^]*Multiply each[^]*cart\.mjs +\+1 [^]*1 failed[^]*1 test passed/,
      );
    });
    assertMatch(await stage.succeed("belay sessions"), new RegExp(`What happened last night[^]*${TASK}`));
    assertMatch(await stage.succeed("belay report --format html"), /class="add".*item\.price \* item\.quantity/);
  },
}, {
  behaviour: "A report tells a held call that the user approved in the harness's prompt from one that was declined",
  limits: { codex: "Held calls are allowed in chat", gemini: "Held calls are allowed in chat" },
  async run(stage) {
    stage.write({ "kept.txt": "unsaved\n", "draft.txt": "unsaved\n" });
    const session = await stage.open();
    await session.prompt("Tidy up.", (model) => model.shell("git clean -f kept.txt"));
    await session.prompt("Drop the draft.", (model) => model.shell("git clean -f draft.txt"), { approve: true });
    assertEquals([stage.read("kept.txt"), stage.read("draft.txt")], ["unsaved\n", undefined]);
    assertMatch(await stage.succeed("belay report"), /Held for the user[^]*kept\.txt[^]*then allowed[^]*draft\.txt/);
  },
}];
