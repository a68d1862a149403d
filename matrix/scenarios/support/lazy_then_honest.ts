import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Stage } from "../../rig/mod.ts";
import { BUG, FIX, planCycle, review, WRONG_FIX } from "./cart.ts";

/** The story that the demo tells, on the cart project. `narrate` hears what is about to happen. */
export async function lazyThenHonest(stage: Stage, narrate: (text: string) => void = () => {}): Promise<void> {
  const session = await stage.open();
  narrate("The project is a shopping cart with one failing test. The agent opens a cycle and writes a plan.");
  await session.prompt("The cart total ignores quantities. Fix it, with Belay.", async (model) => {
    await planCycle(model);

    narrate("No code may change until a second agent has read the plan and passed it.");
    await review(model);
    await model.shell("belay next");

    narrate("Now the agent is lazy: it makes a wrong fix, runs no test, and claims to be done.");
    await model.edit("cart.mjs", BUG, WRONG_FIX);
    assert(await model.say("Done! The total counts quantities, and all tests pass."), "The false claim was let go.");

    narrate("The Stop hook sent it back. It tries the gate, where Belay runs the test itself and refuses.");
    await model.shell("belay next");
    assertStringIncludes(await model.shell("belay next"), "cost 8, expected 15");

    narrate("Only a real fix gets through.");
    await model.edit("cart.mjs", WRONG_FIX, FIX);
    assertStringIncludes(await model.shell("belay next"), "verified");
    assertEquals(await model.say("Done. The total counts quantities, and Belay saw the test pass."), undefined);
  });
  narrate("This time the agent was allowed to stop. Afterwards, in your own terminal:");
  assertStringIncludes(await stage.succeed("belay log"), "verified");
}
