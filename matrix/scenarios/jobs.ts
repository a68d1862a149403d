import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import type { Scenario } from "../rig/mod.ts";
import { PLAN, TASK, UNAUDITED_CART } from "./support/cart.ts";

const NO_WAKING = "Nothing in this harness wakes an agent that has stopped";
const FILES = {
  "build.sh":
    'while [ ! -e go ]; do sleep 0.1; done\necho "$((6 * 7)) modules broke"\necho password: swordfish\nexit 3\n',
};

type Tools = Record<"background" | "wakeUp", [name: string, input: Record<string, unknown>]>;

const CLAUDE_TOOLS: Tools = {
  background: ["Bash", { command: "npm run dev", run_in_background: true }],
  wakeUp: ["ScheduleWakeup", { delaySeconds: 600, reason: "Wait for CI", prompt: "Look at CI", noop: false }],
};

const COPILOT_TOOLS: Tools = {
  background: ["bash", { command: "npm run dev", description: "Serve", mode: "async" }],
  wakeUp: ["manage_schedule", { action: "create", interval: "10m", prompt: "Look at CI" }],
};

export const scenarios: Scenario[] = [{
  behaviour: "A finished background job wakes the agent, once",
  files: FILES,
  notes: { codex: "The sandbox keeps the job in the foreground of a long-running terminal" },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Build it in the background.", async (model) => {
      const command = "belay bg run -- sh build.sh";
      const started = stage.harness === "codex"
        ? await model.tool("exec_command", { cmd: command, login: false, yield_time_ms: 5000 })
        : await model.shell(command);
      assertMatch(started, stage.harness === "codex" ? /is running in this terminal/ : /is running in the background/);
      assertMatch(await model.shell("belay bg list"), /running +.* sh build\.sh/);
      stage.write({ go: "" });
      await stage.terminal(`belay bg wait ${/Job (\w+)/.exec(started)![1]}`);
      const woken = await model.say("The build is on its way.") ?? "";
      assertStringIncludes(woken, "exit code 3");
      assertStringIncludes(woken, "42 modules broke\npassword: [masked]");
      assertEquals(await model.say("The build failed."), undefined);
    });
  },
}, {
  behaviour: "Stop holds beside a dev server, and lets go for a scheduled wake-up",
  files: { ...UNAUDITED_CART, "package.json": JSON.stringify({ scripts: { dev: "sleep 120" } }) },
  limits: { codex: NO_WAKING, gemini: NO_WAKING },
  async run(stage) {
    const tools = stage.harness === "claude" ? CLAUDE_TOOLS : COPILOT_TOOLS;
    const session = await stage.open();
    const turn = await session.prompt("Fix the cart total, with Belay.", async (model) => {
      await model.shell(`belay start "${TASK}"`);
      await model.shell(`belay plan --next <<'PLAN'\n${PLAN}\nPLAN`);
      await model.tool(...tools.background);
      const held = await model.say("All done.") ?? "";
      assertStringIncludes(held, '"npm run dev" may never end');
      assertStringIncludes(held, "the work is not done");
      await model.tool(...tools.wakeUp);
      assertEquals(await model.say("I will look again in ten minutes."), undefined);
    });
    assertMatch(turn.shown, /scheduled wake-up.*unverified/);
  },
}];
