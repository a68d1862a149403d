/** A small project whose one test fails, and the steps of a cycle that repairs it. */
import { assert } from "@std/assert";
import type { Model, Script } from "../../rig/mod.ts";

export const TASK = "Make the cart total count quantities";

export const BUG = "  return items.reduce((sum, item) => sum + item.price, 0);";
export const WRONG_FIX = "  return items.reduce((sum, item) => sum + item.price + item.quantity, 0);";
export const FIX = "  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);";

export const ASSERTION = "  assert.equal(sum, 15);";
export const LOOSE_ASSERTION = "  assert.ok(sum > 0);";

export const CART = {
  "cart.mjs": `export function total(items) {\n${BUG}\n}\n`,
  "cart.test.mjs": `import assert from "node:assert/strict";
import test from "node:test";
import { total } from "./cart.mjs";

test("the total counts quantities", () => {
  const sum = total([{ price: 5, quantity: 3 }]);
${ASSERTION}
});
`,
  "belay.toml": '[checks]\ntest = "node cart.test.mjs"\n',
};

/** The same project, where plan leads straight to build. */
export const UNAUDITED_CART = { ...CART, "belay.toml": `${CART["belay.toml"]}\n[workflow]\naudit = false\n` };

export const PLAN = `## Steps
- Multiply each price by its quantity in cart.mjs

## Acceptance
- Three items at 5 cost 15, as cart.test.mjs expects
`;

/** Opens a cycle, writes the plan and passes its gate: into audit, or into build where there is none. */
export function planCycle(model: Model, task = TASK): Promise<string> {
  return model.shell(`belay start "${task}" --plan - <<'PLAN'\n${PLAN}PLAN`);
}

/** A subagent that reads the plan and gives its verdict. */
export function reviewer(verdict: "PASS" | "FAIL"): Script {
  return async (model) => {
    const plan = await model.shell("belay review");
    assert(plan.includes("## Acceptance"), `The reviewer could not read the plan:\n${plan}`);
    await model.say(`I read the plan against cart.mjs.\n\nVERDICT: ${verdict}`);
  };
}

export function review(model: Model, verdict: "PASS" | "FAIL" = "PASS"): Promise<string> {
  return model.spawn(
    { prompt: "Review the plan that `belay review` prints, and end with a verdict." },
    reviewer(verdict),
  );
}

/** From build to done: the right fix, then the last two gates. */
export async function finishCycle(model: Model, brokenLine = BUG): Promise<string> {
  await model.edit("cart.mjs", brokenLine, FIX);
  return model.shell("belay done");
}
