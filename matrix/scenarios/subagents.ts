import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import { BUG, FIX, planCycle, UNAUDITED_CART, WRONG_FIX } from "./support/cart.ts";

const SKILL = "---\nname: money\ndescription: Rules for prices\n---\nRound half to even.\n";

export const scenarios: Scenario[] = [{
  behaviour: "A worker without evidence is sent back three times, then released as unresolved",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Have a worker fix the cart.", async (model) => {
      await planCycle(model);
      const received = await model.spawn({ prompt: "Fix the total in cart.mjs." }, async (worker) => {
        await worker.edit("cart.mjs", BUG, WRONG_FIX);
        for (const claim of ["It is fixed.", "All tests pass.", "See .belay/receipts/passed.json"]) {
          assertStringIncludes(await worker.say(claim) ?? "", "needs evidence");
        }
        assertEquals(await worker.say("I give up."), undefined);
      });
      assertStringIncludes(received + await model.shell("true"), "released without evidence");
      await model.edit("cart.mjs", WRONG_FIX, FIX);
      const [resolve] = /belay evidence resolve [^`\n]+/.exec(await model.shell("belay evidence record")) ?? [];
      assertStringIncludes(await model.shell(resolve!), "Settled");
    });
  },
}, {
  behaviour: "A worker that records evidence passes",
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Have a worker fix the cart.", async (model) => {
      await planCycle(model);
      await model.spawn({ prompt: "Fix the total in cart.mjs." }, async (worker) => {
        const [, record] = /run `([^`]+ evidence record)`/.exec(worker.context) ?? [];
        await worker.edit("cart.mjs", BUG, FIX);
        const [receipt] = /Receipt: \S+/.exec(await worker.shell(record!)) ?? [];
        assertEquals(await worker.say(`It is fixed. ${receipt}`), undefined);
      });
      assertStringIncludes(await model.shell("belay evidence list"), "No subagent has unresolved evidence");
    });
  },
}, {
  behaviour: "A dead skill link in a spawn message is repaired",
  files: { ".agents/skills/money/SKILL.md": SKILL, ".claude/skills/money/SKILL.md": SKILL },
  notes: { "codex-code": "The real service encrypts the message, which is then left alone" },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Ask about rounding.", async (model) => {
      let told = "";
      await model.spawn({ prompt: "Follow [$money](/gone/money/SKILL.md)." }, (child) => told = child.context);
      assertMatch(told, /Follow \[\$money\]\(\/\S+\/skills\/money\/SKILL\.md\)/);
    });
  },
}, {
  behaviour: "A role's model is filled in",
  files: {
    "belay.toml": '[roles.explorer]\nmodel = { claude = "haiku", codex = "gpt-6-luna", copilot = "gpt-6-luna" }\n',
  },
  limits: {
    "gemini": "`invoke_agent` takes no model",
    "codex-code": "A spawn has no type there; only a task name that starts with the role gets its model",
  },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Look around.", async (model) => {
      let name = "";
      const type = { claude: "Explore", copilot: "explore" }[stage.harness as string] ?? "explorer";
      await model.spawn({ prompt: "List the files.", type }, (child) => name = child.name);
      assertMatch(name, /haiku|luna/);
    });
  },
}];
