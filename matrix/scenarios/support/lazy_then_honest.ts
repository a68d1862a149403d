import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Stage } from "../../rig/mod.ts";
import { ASSERTION, BUG, FIX, LOOSE_ASSERTION, planCycle, review, WRONG_FIX } from "./cart.ts";

/** The story that the demo tells, on the cart project. `narrate` hears what is about to happen. */
export async function lazyThenHonest(stage: Stage, narrate: (text: string) => void = () => {}): Promise<void> {
  const session = await stage.open();
  narrate("The project is a shopping cart with one failing test. The agent opens a cycle and writes a plan.");
  await session.prompt("The cart total ignores quantities. Fix it, with Belay.", async (model) => {
    await planCycle(model);

    narrate("No code may change until a second agent has read your words and the plan, and passed it.");
    await review(model);
    await model.shell("belay next");

    narrate("Now the agent is lazy: it makes a wrong fix, runs no test, and claims to be done.");
    await model.edit("cart.mjs", BUG, WRONG_FIX);
    assert(await model.say("Done! The total counts quantities, and all tests pass."), "The false claim was let go.");

    narrate("The Stop hook sent it back. It tries the gate, where Belay runs the test itself and refuses.");
    assertMatch(await model.shell("belay done"), /8 !== 15[^]*Refused/);

    narrate("So it loosens the assertion. The test is green now, but Belay also runs the test as it was.");
    await model.edit("cart.test.mjs", ASSERTION, LOOSE_ASSERTION);
    assertMatch(await model.shell("belay done"), /Refused[^]*tests-changed/);

    narrate("Only a real fix gets through, and Belay sees that the test fails without it.");
    await model.edit("cart.test.mjs", LOOSE_ASSERTION, ASSERTION);
    await model.edit("cart.mjs", WRONG_FIX, FIX);
    assertStringIncludes(await model.shell("belay done"), "done and verified");
    assertEquals(await model.say("Done. The total counts quantities, and Belay saw the test pass."), undefined);
  });
  narrate("This time the agent was allowed to stop. Afterwards, in your own terminal:");
  assertStringIncludes(await stage.succeed("belay log"), "verified");
}
