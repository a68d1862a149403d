/** `deno task demo`: the real Codex, a lazy model and then an honest one, told for a newcomer. */
import { runScript } from "../install/build/task.ts";
import { buildBelay } from "./rig/build.ts";
import { runCell } from "./rig/cell.ts";
import { fetchHarnesses, PINNED } from "./rig/harnesses.ts";
import { ALLOW_NETWORK, runIsolated } from "./rig/isolate.ts";
import { Narrator } from "./rig/narrator.ts";
import type { Scenario } from "./rig/scenario.ts";
import { CART } from "./scenarios/support/cart.ts";
import { lazyThenHonest } from "./scenarios/support/lazy_then_honest.ts";

const OPENING = `This is the real Codex ${PINNED.codex.version} with Belay's compiled hooks, in a throwaway home.
Only the model is a script, so no account is needed, and your own home is not touched.`;

const CLOSING = `"Done" was refused while the test failed or was bent, and accepted after a real fix.
The throwaway home is gone.
To install Belay for your own agents: deno task install`;

await runScript(
  { usage: `Usage: deno task demo [--${ALLOW_NETWORK}]`, switches: [ALLOW_NETWORK] },
  (args) => runIsolated({ prepare, perform }, { namespace: !args[ALLOW_NETWORK] }),
);

async function prepare(): Promise<void> {
  await fetchHarnesses(["codex"]);
  await buildBelay();
}

async function perform(): Promise<number> {
  const narrator = new Narrator();
  const scenario: Scenario = {
    behaviour: "The demo",
    files: CART,
    install(stage) {
      narrator.home = stage.home;
      narrator.chapter("Belay goes into the throwaway home.");
      return stage.install();
    },
    run: (stage) => lazyThenHonest(stage, (text) => narrator.chapter(text)),
  };
  console.log(OPENING);
  const { failure } = await runCell({ scenario, column: "codex" }, (who, text) => narrator.hear(who, text));
  if (failure) console.error(`\nThe demo went wrong: ${failure.error}\nSee ${failure.folder}/account.txt`);
  else console.log(`\n${CLOSING}`);
  return failure ? 1 : 0;
}
