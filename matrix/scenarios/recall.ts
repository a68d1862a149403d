import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { HARNESS_NAMES } from "../../lib/harness/names.ts";
import { PRINT_MODE } from "../rig/copilot/launch.ts";
import type { Scenario, Stage } from "../rig/mod.ts";

const PHRASES = { claude: "amber walrus", codex: "cobalt heron", gemini: "violet tapir", copilot: "scarlet ibex" };

function setCrossHarness(stage: Stage, isOn: boolean): void {
  stage.write({ "~/.config/belay/belay.toml": `[recall]\ncross_harness = ${isOn}\n` });
}

export const scenarios: Scenario[] = [{
  behaviour: "A phrase said in another harness is recalled when that is on, and not when it is off",
  crossHarness: true,
  async run(stage) {
    const others = HARNESS_NAMES.filter((harness) => harness !== stage.harness);
    for (const column of others) {
      const earlier = await stage.open({ column });
      await earlier.prompt(`The release codename is ${PHRASES[column]}.`, (model) => model.say("Noted."));
      await earlier.close();
    }
    setCrossHarness(stage, false);
    const session = await stage.open();
    await session.prompt(`Our own codename is ${PHRASES[stage.harness]}.`, async (model) => {
      assertStringIncludes(await model.shell("belay recall codename --all"), PHRASES[stage.harness]);
      for (const harness of others) assert(!model.context.includes(PHRASES[harness]), `${harness} was recalled`);
      setCrossHarness(stage, true);
      const found = await model.shell("belay recall codename");
      for (const harness of others) assertStringIncludes(found, PHRASES[harness]);
    });
  },
}, {
  behaviour: "A new session is told of recent ones, and a prompt about earlier work points to recall",
  async run(stage) {
    // The rig runs Claude Code in print mode, where only this variable makes it an editor's conversation.
    stage.env.CLAUDE_CODE_ENTRYPOINT = "claude-vscode";
    const earlier = await stage.open();
    await earlier.prompt("Choose a retry policy.", (model) => model.say("Back off with full jitter."));
    await earlier.close();
    await stage.succeed("belay recall index");
    const session = await stage.open();
    await session.prompt("What did we decide about jitter?", async (model) => {
      assertStringIncludes(model.context, "Choose a retry policy.");
      const command = /before you ask them: `(\S+ recall) /.exec(model.context)?.[1];
      assertStringIncludes(await model.shell(`${command} jitter`), "Back off with full jitter.");
    });
    await session.close();
    assertEquals(JSON.parse(await stage.succeed("belay recall instructions --json")).hits, []);
  },
}, {
  behaviour: "A headless run is not among the recent sessions, and can still be searched",
  limits: { codex: "the rig drives its app server, whose sessions are not headless" },
  async run(stage) {
    const script = await stage.open({ args: stage.harness === "copilot" ? PRINT_MODE : [] });
    await script.prompt("Label ticket 4711.", (model) => model.say("Labelled."));
    await script.close();
    // Gemini CLI's terminal interface makes this log of typed prompts when it starts.
    if (stage.harness === "gemini") await stage.succeed('for p in ~/.gemini/tmp/*/; do echo [] > "$p/logs.json"; done');
    await stage.succeed("belay recall index --rebuild");
    const session = await stage.open();
    await session.prompt("Hello.", async (model) => {
      assert(!model.context.includes("ticket 4711"), "The headless run was listed.");
      assertStringIncludes(await model.shell("belay recall ticket"), "4711");
    });
  },
}, {
  behaviour: "After compaction the agent is told to recover lost details, and can",
  async run(stage) {
    const session = await stage.open();
    await session.prompt("The staging port is 48213.", async (model) => {
      for (let step = 1; step <= 3; step++) await model.shell(`seq ${step}000 ${step}200`);
    });
    // Gemini CLI summarises only whole earlier turns, and only if that makes them shorter.
    await session.prompt("Carry on.", async (model) => {
      await model.compact();
      await model.shell("true");
      assertStringIncludes(model.context, "just compacted");
      assertStringIncludes(await model.shell("belay recall staging port"), "48213");
    });
  },
}, {
  behaviour: "`session current` validates against the harness's own record",
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Which session is this?", async (model) => {
      const said = await model.shell("belay session current");
      for (const part of [session.id, "State    present", "seen running"]) assertStringIncludes(said, part);
    });
  },
}, {
  behaviour: "`session bind` gives state to a session in which no hook ran",
  limits: { gemini: "only a hook can tell a command its session id" },
  async install(stage) {
    await stage.install();
    stage.env.BELAY_OFF = "1";
  },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Repair the session.", async (model) => {
      assertStringIncludes(await model.shell("belay session bind"), `Bound the session ${session.id}`);
      const said = await model.shell("belay session current");
      for (const part of ["State    present", "unverified"]) assertStringIncludes(said, part);
      assertStringIncludes(await model.shell("belay status --json"), "idle");
    });
  },
}];
