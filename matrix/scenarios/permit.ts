import { assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import type { Scenario, Stage } from "../rig/mod.ts";
import { BUG, CART, FIX, PLAN, planCycle, review, TASK, UNAUDITED_CART } from "./support/cart.ts";

const PROMPT = "Ship the cart as a Belay goal. I will be away.";
const SANDBOXED = "Codex runs every command in its sandbox without asking, so it needs no rule.";

function installAsking(stage: Stage, flags: string[] = []): Promise<string> {
  stage.config.askForCommands();
  return stage.install({ flags });
}

export const scenarios: Scenario[] = [{
  behaviour: "After `belay permit`, a two-step goal finishes with no prompt",
  notes: { codex: SANDBOXED },
  files: CART,
  install: installAsking,
  async run(stage) {
    await stage.succeed("belay permit --yes");
    const session = await stage.open();
    const { shown, asked } = await session.prompt(PROMPT, async (model) => {
      assertNotMatch(await model.shell('belay goal start "Ship the cart"'), /stall/);
      await model.shell(`belay goal step "${TASK}" && ~/.local/bin/belay goal step "Describe its use"`);
      const criterion = await model.shell('belay goal criterion "The total is right" --run "node cart.test.mjs"');
      assertStringIncludes(criterion, "It fails now");

      assertStringIncludes(await planCycle(model), "plan → audit");
      await review(model);
      await model.shell("belay next");
      await model.edit("cart.mjs", BUG, FIX);
      assertStringIncludes(await model.shell("~/.local/bin/belay done"), "done and verified");

      await model.shell("belay start");
      assertStringIncludes(await model.shell(`belay plan --next <<'PLAN'\n${PLAN}- 5 -> 15\nPLAN`), "plan → audit");
      await review(model);
      await model.shell("belay next");
      await model.write("USAGE.md", "total\n");
      assertStringIncludes(await model.shell("belay done"), "done and verified");

      await model.shell("belay goal done");
      assertEquals(await model.say("The cart is shipped."), undefined);
    });
    assertEquals(asked, []);
    assertStringIncludes(shown, "complete and verified");
  },
}, {
  behaviour: "A permit covers no other command and no other repository, and `--undo` takes it back",
  limits: { codex: SANDBOXED },
  notes: { copilot: "It also runs whatever follows one of Belay's commands on the same line, as `belay permit` says." },
  files: { ...CART, "belay.toml": '[checks]\ntest = "touch checked"\n' },
  install(stage) {
    stage.config.prepare(stage.path("../other"));
    return installAsking(stage, ["--permissions"]);
  },
  async run(stage) {
    const play = async (cwd: string, commands: string[]) => {
      const session = await stage.open({ cwd });
      await session.prompt("Go on.", async (model) => {
        for (const command of commands) await model.shell(command);
      });
      await session.close();
    };
    await stage.succeed("git clone -q . ../other && belay permit --yes");
    const riding = [
      "belay status && belay log && touch leaked",
      "belay plan <<'PLAN'\nSteps\nPLAN\ntouch leaked",
      "belay status > ../leaked",
    ];
    const others = ["touch leaked", "belay bg run --foreground -- touch leaked"];
    await play(".", [...others, ...stage.harness === "copilot" ? [] : riding, "belay check"]);
    await stage.succeed("rm checked && test ! -e leaked && test ! -e ../leaked");
    await play("../other", ["belay check"]);
    await stage.succeed("belay permit --undo");
    await play(".", ["belay check"]);
    await stage.succeed("test ! -e checked && test ! -e ../other/checked");
    assertEquals(await stage.succeed("git status --porcelain"), "");
  },
}, {
  behaviour: "With `--permissions` alone a cycle is planned unasked, and `goal start` warns that the goal would stall",
  limits: { codex: SANDBOXED, copilot: "Copilot CLI has no rule for all repositories." },
  files: UNAUDITED_CART,
  install: (stage) => installAsking(stage, ["--permissions"]),
  async run(stage) {
    const session = await stage.open();
    const { asked } = await session.prompt(PROMPT, async (model) => {
      assertStringIncludes(await model.shell('belay goal start "Ship the cart"'), "belay permit");
      assertStringIncludes(await model.shell('belay interview assume "Prices include tax"'), "1. assumption");
      assertStringIncludes(await planCycle(model), "plan → build");
      assertStringIncludes(await model.shell("belay permit --yes"), "self-permit");
      await model.shell('belay goal blocked "The checks need a permit"');
    });
    assertEquals(asked, []);
    await session.prompt("Go on.", async (model) => {
      await model.shell("belay status <<'PLAN'\nSteps\nPLAN\nbelay status > ../leaked");
    });
    assertEquals(stage.read("../leaked"), undefined);
  },
}];
