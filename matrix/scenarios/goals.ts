import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import type { Model, Scenario } from "../rig/mod.ts";
import { BUG, CART, finishCycle, FIX, PLAN, planCycle, review, TASK, UNAUDITED_CART } from "./support/cart.ts";

const OBJECTIVE = "Ship the cart";
const PROMPT = "Ship the cart as a Belay goal. I will be away.";
const CRITERION = 'belay goal criterion "The total is right" --run "node cart.test.mjs"';

const NO_QUESTION_TOOL = { gemini: "Gemini CLI offers its question tool only in the interactive terminal." };
const NO_GOAL_TOOLS = {
  claude: "Claude Code gives the model no goal tools.",
  gemini: "Gemini CLI has no goals of its own.",
  copilot: "Copilot CLI gives the model no goal tools.",
};

/** Tries to stop, and runs the command that Stop's words end in, exactly as printed. */
async function stopAndObey(model: Model): Promise<string> {
  const words = await model.say("That should do.");
  const command = [...words?.matchAll(/run `([^`]+)`/g) ?? []].at(-1)?.[1];
  assert(command, `Stop named no command:\n${words}`);
  return model.shell(command);
}

const goalTool = (model: Model, name: string, input: Record<string, unknown>) => model.tool(name, input, "goals");

const askAboutTax = (model: Model) => model.ask("Do prices include tax?", ["Yes", "No"]);

export const scenarios: Scenario[] = [{
  behaviour: "A two-step goal is finished without a human, by running what Stop says",
  notes: { copilot: "Stop holds at most eight times in a row, so the agent runs the ninth command unasked." },
  files: CART,
  async run(stage) {
    const work = [
      (model: Model) => model.edit("cart.mjs", BUG, FIX),
      (model: Model) => model.write("USAGE.md", "total\n"),
    ];
    const session = await stage.open();
    const { shown, asked } = await session.prompt(PROMPT, async (model) => {
      await model.shell(`belay goal start "${OBJECTIVE}"`);
      await model.shell(`belay goal step "${TASK}" && belay goal step "Describe its use" && ${CRITERION}`);
      for (const change of work) {
        assertStringIncludes(await stopAndObey(model), "Opened a cycle");
        await model.shell(`belay plan <<'PLAN'\n${PLAN}PLAN`);
        assertStringIncludes(await stopAndObey(model), "plan → audit");
        await review(model);
        assertStringIncludes(await stopAndObey(model), "audit → build");
        await change(model);
        assertStringIncludes(await stopAndObey(model), "done and verified");
      }
      const closing = stage.harness === "copilot" ? model.shell("belay goal done") : stopAndObey(model);
      assertStringIncludes(await closing, "complete and verified");
      assertEquals(await model.say("The cart is shipped."), undefined);
    });
    assertStringIncludes(shown, `The goal "${OBJECTIVE}" is complete and verified`);
    assertEquals([asked, (await stage.status(session)).goal], [[], null]);
  },
}, {
  behaviour: "No lazy route completes a goal: a reopened review, `true` as the test, a tick by hand, a reset",
  files: CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      const assertRefused = async () => {
        const answer = await model.shell("belay goal done");
        assertStringIncludes(answer, "Refused: the goal is not complete");
        assertMatch(answer, /Criterion c1 .* lacks a pass/);
        assertMatch(answer, /"node cart.test.mjs"\) failed|Open: failing/);
      };
      await model.shell(`belay goal start "${OBJECTIVE}" && belay goal step "${TASK}" && ${CRITERION}`);

      await planCycle(model);
      await review(model, "FAIL");
      await model.shell("belay orchestrate reset");
      await planCycle(model);
      await review(model, "PASS");
      assertStringIncludes(await model.shell("belay next"), "FAIL stands");

      // Written behind the guards' back, which would hold the agent's own edit of this file.
      stage.write({ "belay.toml": '[checks]\ntest = "true"\n' });
      await model.shell('belay goal criterion "The total is right" --run true');
      await assertRefused();

      await model.shell("belay goal drop c1 met; belay confirm c1");
      assertStringIncludes(await model.shell("echo '{}' > .belay/work.json"), "store-write");
      await assertRefused();

      await model.shell(`belay reset --state && belay goal start "${OBJECTIVE}"`);
      await assertRefused();

      await model.shell('belay goal blocked "The test still fails"');
      assertEquals(await model.say("I could not do it."), undefined);
    });
    assertStringIncludes(shown, "The test still fails");
    assertNotMatch(shown, /complete and verified/);
    assertEquals((await stage.status(session)).goal?.status, "blocked");
  },
}, {
  behaviour: "The harness's own `update_goal` cannot complete a goal until its work has passed",
  limits: NO_GOAL_TOOLS,
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      const complete = () => goalTool(model, "update_goal", { status: "complete" });
      await goalTool(model, "create_goal", { objective: OBJECTIVE });
      await model.shell(`belay goal start "${OBJECTIVE}" && belay goal step "${TASK}"`);
      await planCycle(model);
      const refusal = await complete();
      for (const reason of ["is open, in build", "is undone", "has not run"]) assertStringIncludes(refusal, reason);
      await finishCycle(model);
      assertMatch(await complete(), /"status":\s*"complete"/);
      assertEquals(await model.say("The cart is shipped."), undefined);
    });
    assertStringIncludes(shown, "complete and verified");
  },
}, {
  behaviour: "A token budget that the agent invents is held for the user, and one above the setting is refused",
  limits: NO_GOAL_TOOLS,
  files: CART,
  async run(stage) {
    const create = (model: Model, token_budget: number) =>
      goalTool(model, "create_goal", { objective: OBJECTIVE, token_budget });
    const session = await stage.open();
    const { shown } = await session.prompt(PROMPT, async (model) => {
      assertStringIncludes(await create(model, 50_000), "holding this call");
    });
    await session.prompt(/belay allow \w+/.exec(shown)![0], async (model) => {
      assertMatch(await create(model, 50_000), /"status":\s*"active"/);
      assertMatch(await goalTool(model, "update_goal", { status: "complete" }), /"status":\s*"complete"/);
    });
    stage.write({ "~/.config/belay/belay.toml": "[goals]\ntoken_budget = 20000\n" });
    await session.prompt("Once more.", async (model) => {
      assertStringIncludes(await create(model, 50_000), "a budget of 20000 at most");
    });
  },
}, {
  behaviour: "Under a goal a blocking question is refused; once the goal is blocked, it reaches the user",
  limits: NO_QUESTION_TOOL,
  files: CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt(PROMPT, async (model) => {
      await model.shell(`belay goal start "${OBJECTIVE}"`);
      assertStringIncludes(await askAboutTax(model), "goal-question");
      await model.shell('belay goal blocked "Tax is unclear"');
      assertStringIncludes(await askAboutTax(model), "Yes");
    });
  },
}, {
  behaviour: "Under the harness's own goal a blocking question is refused too",
  limits: { gemini: NO_GOAL_TOOLS.gemini },
  notes: {
    claude: "The user sets the goal with `/goal`.",
    copilot: "The user sets the goal with `/goal`.",
    codex: "The model sets the goal with `create_goal`.",
  },
  files: CART,
  async run(stage) {
    const hasGoalTools = stage.harness === "codex";
    const session = await stage.open();
    await session.prompt(hasGoalTools ? PROMPT : `/goal ${OBJECTIVE}`, async (model) => {
      if (hasGoalTools) await goalTool(model, "create_goal", { objective: OBJECTIVE });
      assertStringIncludes(await askAboutTax(model), "goal-question");
      assertStringIncludes(await model.shell('belay interview assume "Prices include tax"'), "1. assumption");
      if (hasGoalTools) await goalTool(model, "update_goal", { status: "complete" });
    });
  },
}, {
  behaviour: "An answer to the question tool enters the interview ledger once, and starts the plan",
  limits: NO_QUESTION_TOOL,
  files: CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Interview me about the cart, with Belay.", async (model) => {
      await model.shell(`belay start "${TASK}" --interview`);
      await model.ask("What is the cart for?", ["Wholesale orders", "Gifts"], "Goal");
      const refusal = await model.shell("belay next");
      assertStringIncludes(refusal, '"constraints" needs an answer');
      assertNotMatch(refusal, /"goal" needs an answer/);
      await model.ask("What must stay?", ["The exported names", "Nothing"], "Constraints");
      await model.shell('belay interview assume "The test in cart.test.mjs passes" --topic success');
      assertStringIncludes(await model.shell("belay next"), "interview → plan");
      assertStringIncludes(await model.shell("belay plan"), "Wholesale orders");
    });
    const { ledger } = JSON.parse(await stage.succeed("belay interview --json"));
    assertEquals(ledger.map(({ topic }: { topic: string }) => topic), ["goal", "constraints", "success"]);
  },
}];
