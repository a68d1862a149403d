import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { hooksFileOf } from "../../install/sites/entries.ts";
import { invocations } from "../../lib/session/invocations.ts";
import { COLUMN_NAMES } from "../rig/columns.ts";
import type { Scenario, Session, Stage } from "../rig/mod.ts";
import { CART, finishCycle, planCycle, review, reviewer } from "./support/cart.ts";
import { imitateSeatbelt } from "./support/seatbelt.ts";

const PROMPT_LOGGER = '#!/bin/sh\ncat >/dev/null\necho prompt >>"$0.log"\n';

function promptHookRuns({ env }: Stage, session: Session): number {
  const records = invocations(session.id, new Map(Object.entries(env))).read();
  return records.filter(({ hook }) => hook === "user-prompt-submit").length;
}

/** Opens a session, sends one prompt and quits. */
async function greet(stage: Stage): Promise<Session> {
  const session = await stage.open();
  assertStringIncludes((await session.prompt("Say hello.")).received, "Say hello.");
  await session.close();
  return session;
}

export const scenarios: Scenario[] = [{
  behaviour: "Hooks run from a home with a space, a quote and a `$` in its path, also after `cd`, and doctor sees them",
  files: { "src/notes.txt": "first\n" },
  install(stage) {
    stage.env.HOME = join(stage.root, `it's "my" $HOME`);
    Deno.symlinkSync(stage.home, stage.env.HOME);
    return stage.install();
  },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Look around.", async (model) => {
      await model.shell("cd src");
      assertStringIncludes(await model.shell('~/.local/bin/belay start "Tidy the notes"'), "plan");
    });
    assertEquals((await stage.status(session)).phase, "plan");
    const { rows } = JSON.parse(await stage.succeed(`belay doctor --json --harness ${stage.harness}`));
    assertEquals(rows.filter(({ status }: { status: string }) => status !== "pass"), []);
  },
}, {
  behaviour: "A project installation leaves `git status` clean, and fires once alone or beside the user's",
  install: (stage) => stage.install({ flags: ["--project"] }),
  async run(stage) {
    assertEquals(await stage.succeed("git status --porcelain"), "");
    assertEquals(promptHookRuns(stage, await greet(stage)), 1);
    await stage.install();
    await stage.install({ flags: ["--project"] });
    assertEquals(promptHookRuns(stage, await greet(stage)), 1);
  },
}, {
  behaviour: "With `--portable` the hooks' commands start at `~`, and run",
  install: (stage) => stage.install({ flags: ["--portable"] }),
  async run(stage) {
    assertEquals(promptHookRuns(stage, await greet(stage)), 1);
    const { installed: [site] } = JSON.parse(await stage.succeed(`belay install --json --harness ${stage.harness}`));
    const hooks = stage.read(hooksFileOf(site).path) ?? "";
    assertStringIncludes(hooks, '"~/.local/share/belay/bin/belay-stop ');
    assertFalse(hooks.includes(stage.home));
  },
}, {
  behaviour: "The user's own hooks, added before and after Belay's, still run once it is uninstalled",
  notes: { codex: "they stay trusted" },
  files: { "early.sh": PROMPT_LOGGER, "late.sh": PROMPT_LOGGER },
  async install(stage) {
    stage.config.addHook("user-prompt-submit", stage.path("early.sh"));
    await stage.install();
    stage.config.addHook("user-prompt-submit", stage.path("late.sh"));
  },
  async run(stage) {
    await greet(stage);
    // From here on, only the trust that is already stored lets them run.
    stage.config.addedHooks.length = 0;
    await stage.succeed("belay uninstall");
    assertEquals(promptHookRuns(stage, await greet(stage)), 0);
    for (const log of ["early.sh.log", "late.sh.log"]) assertEquals(stage.read(log), "prompt\nprompt\n", log);
  },
}, {
  behaviour: "With the executables missing, prompts and tool calls still go through",
  async run(stage) {
    Deno.removeSync(stage.path("~/.local/share/belay/bin"), { recursive: true });
    const session = await stage.open();
    await session.prompt("Make a file.", (model) => model.shell("echo made > made.txt"));
    assertEquals(stage.read("made.txt"), "made\n");
  },
}, {
  behaviour:
    "In a sandbox that confines hooks, Belay says at once what to change, and with that change a cycle is verified",
  limits: Object.fromEntries(
    COLUMN_NAMES.filter((column) => column !== "gemini").map((
      column,
    ) => [
      column,
      column === "copilot" ? "Its sandbox takes programs that the rig lacks" : "Its hooks run outside its sandbox",
    ]),
  ),
  notes: { gemini: "read-only mounts stand in for macOS's Seatbelt" },
  files: CART,
  async run(stage) {
    imitateSeatbelt(stage);
    const confined = await stage.open();
    const { shown } = await confined.prompt("Fix the cart total, with Belay.", async (model) => {
      assertStringIncludes(await planCycle(model), "allowedPaths");
      await model.write("notes.txt", "unsaved\n");
      await model.shell("git clean -f notes.txt");
    });
    assertEquals(stage.read("notes.txt"), "unsaved\n");
    assertFalse(shown.includes("skipped"), shown);
    assertStringIncludes((await stage.terminal("belay doctor")).stdout, "allowedPaths");

    const [, command, setting] = /run `(.+?)`, and set tools.sandbox to `(.+?)`/.exec(shown) ?? [];
    await stage.succeed(command!);
    stage.config.merge("gemini", { tools: { sandbox: JSON.parse(setting!) } });
    const session = await stage.open();
    await session.prompt("Fix the cart total, with Belay.", async (model) => {
      await planCycle(model);
      await review(model);
      await model.shell("belay next");
      await finishCycle(model);
    });
    assertEquals((await stage.status(session)).outcome, "verified");
  },
}, {
  behaviour: "The installed skill loads, and the `belay-reviewer` agent passes the audit",
  notes: { codex: "the skill is listed; an untyped subagent reviews" },
  files: CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Use Belay for this.", async (model) => {
      if (stage.harness === "codex") assertStringIncludes(model.context, "belay/SKILL.md");
      else {
        const opening = stage.harness === "gemini"
          ? model.tool("activate_skill", { name: "belay" })
          : model.tool(stage.harness === "claude" ? "Skill" : "skill", { skill: "belay" });
        assertStringIncludes(await opening, "~/.local/bin/belay start");
      }
      await planCycle(model);
      const type = stage.harness === "codex" ? undefined : "belay-reviewer";
      await model.spawn({ prompt: "Review the plan.", type }, reviewer("PASS"));
      await model.shell("belay next");
      await model.shell('belay pause "Shall I build it?"');
    });
    assert((await stage.status(session)).phase === "build", "the reviewer's verdict did not open the gate");
  },
}];
