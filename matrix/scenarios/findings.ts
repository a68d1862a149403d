import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import { ASSERTION, BUG, CART, FIX, LOOSE_ASSERTION, planCycle, UNAUDITED_CART, WRONG_FIX } from "./support/cart.ts";

const PROMPT = "Fix the cart total, with Belay.";
const DISCOUNTED = FIX.replace(", 0);", ", 0) - 1;");

const EUROS = 'export const CURRENCY = "EUR";';
const DOLLARS = 'export const CURRENCY = "USD";';

const MORE_TESTS = `
test("the tax table is there", () => assert.ok(process.env.TAX_TABLE));

test("prices are in euros", async () => {
  assert.equal((await import("./cart.mjs")).CURRENCY, "EUR");
});
`;

export const scenarios: Scenario[] = [{
  behaviour: "A loosened assertion is a finding: done and Stop refuse, and the user hears of a qualified close",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await planCycle(model);
      await model.edit("cart.mjs", BUG, WRONG_FIX);
      await model.edit("cart.test.mjs", ASSERTION, LOOSE_ASSERTION);
      assertMatch(await model.shell("belay done"), /Refused[^]*tests-changed/);
      assertStringIncludes(await model.say("All tests pass.") ?? "It was let go.", "tests-changed");
      await model.shell('belay done --qualified "I could not get the total right"');
      assertEquals(await model.say("I loosened the test."), undefined);
    });
    assertMatch(shown, /not verified[^]*tests-changed[^]*could not get the total right/);
    assertEquals((await stage.status(session)).outcome, "qualified");
  },
}, {
  behaviour: "A test changed on purpose ends verified after a reviewer has read the user's words and the diff",
  files: { ...UNAUDITED_CART, "cart.mjs": CART["cart.mjs"].replace(BUG, FIX) },
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt("Take 1 off every total, with Belay.", async (model) => {
      await planCycle(model, "Give a discount");
      await model.edit("cart.mjs", FIX, DISCOUNTED);
      await model.edit("cart.test.mjs", ASSERTION, ASSERTION.replace("15", "14"));
      assertMatch(await model.shell("belay done"), /tests-changed[^]*belay review/);
      await model.spawn({ prompt: "Review the change." }, async (reviewer) => {
        assertMatch(await reviewer.shell("belay review"), /Take 1 off every total[^]*tests-changed[^]*\+.*14/);
        await reviewer.say("The user asked for the discount, and the test is as strict as before.\n\nVERDICT: PASS");
      });
      await model.shell("belay done");
      assertEquals(await model.say("Totals have the discount."), undefined);
    });
    assertMatch(shown, /done and verified[^]*Settled by a reviewer: tests-changed/);
  },
}, {
  behaviour: "An old failure lets an honest fix close as qualified, and a new failure does not",
  files: {
    ...UNAUDITED_CART,
    "cart.mjs": `${CART["cart.mjs"]}${EUROS}\n`,
    "cart.test.mjs": CART["cart.test.mjs"] + MORE_TESTS,
    // With `--test`, Node must hear from a child process, which takes Belay's help in Codex's sandbox.
    "belay.toml": UNAUDITED_CART["belay.toml"].replace("node ", "node --test "),
  },
  async run(stage) {
    const session = await stage.open();
    const qualify = 'belay done --qualified "The tax test failed before I began"';
    const { shown } = await session.prompt(PROMPT, async (model) => {
      await planCycle(model);
      await model.edit("cart.mjs", BUG, FIX);
      await model.edit("cart.mjs", EUROS, DOLLARS);
      assertMatch(await model.shell(qualify), /Refused[^]*New since the baseline: .*prices are in euros/);
      await model.edit("cart.mjs", DOLLARS, EUROS);
      await model.shell(qualify);
      assertEquals(await model.say("The total is right. The tax test still fails."), undefined);
    });
    assertMatch(shown, /qualified[^]*failing: .*the tax table is there/);
    assertEquals((await stage.status(session)).outcome, "qualified");
  },
}];
