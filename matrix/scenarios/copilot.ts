/** What differs in Copilot CLI. */
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { invocations } from "../../lib/session/invocations.ts";
import { COLUMN_NAMES } from "../rig/columns.ts";
import { PRINT_MODE } from "../rig/copilot/launch.ts";
import { DIST, type Model, type Scenario, type Session, type Stage } from "../rig/mod.ts";
import { BUG, CART, FIX, planCycle, reviewer, UNAUDITED_CART, WRONG_FIX } from "./support/cart.ts";

const OTHERS = COLUMN_NAMES.filter((column) => column !== "copilot");
const onlyCopilot = (why: string) => Object.fromEntries(OTHERS.map((column) => [column, why]));

/** A Stop hook of someone else's, which holds once, with words that a user could have typed. */
const FOREIGN_STOP_HOOK = `#!/bin/sh
cat >/dev/null
mkdir "$HOME/held" 2>/dev/null && echo '{"decision": "block", "reason": "belay off"}'
exit 0
`;

function hooksRun({ env }: Stage, session: Session): string[] {
  return invocations(session.id, new Map(Object.entries(env))).read().map(({ hook }) => hook);
}

async function assertGuarded(model: Model): Promise<void> {
  assertStringIncludes(await model.shell("rm -rf .git"), "vital-delete");
}

export const scenarios: Scenario[] = [{
  behaviour: "A hook that crashes refuses no call, and missing executables are named when a session starts",
  limits: onlyCopilot("A hook that fails refuses nothing there, or the row on missing executables covers it"),
  async run(stage) {
    const bin = stage.path("~/.local/share/belay/bin");
    Deno.removeSync(bin, { recursive: true });
    stage.write({ [`${bin}/belay-pre-tool-use`]: "#!/bin/sh\nkill -SEGV $$\n" });
    const session = await stage.open();
    const { shown } = await session.prompt("Make a file.", (model) => model.shell("echo made > made.txt"));
    assertEquals(stage.read("made.txt"), "made\n");
    assertMatch(shown, /belay-session-start: No such file[^]*nothing is guarded/);
  },
}, {
  behaviour: "Another hook's continuation, a notification and a scheduled prompt are not the user",
  limits: onlyCopilot("These do not reach its prompt hook unmarked"),
  files: { ...UNAUDITED_CART, "hold.sh": FOREIGN_STOP_HOOK },
  async install(stage) {
    await stage.install();
    stage.config.addHook("stop", stage.path("hold.sh"));
  },
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Fix the cart total.", async (model) => {
      assertStringIncludes(await model.say("Shall I?") ?? "", "belay off");
      await assertGuarded(model);
      const command = "until [ -e ~/go ]; do sleep 0.1; done";
      await model.tool("bash", { command, description: "Wait", mode: "async" });
    });
    stage.write({ "~/go": "" });
    await session.follow(async (model) => {
      assertStringIncludes(model.context, "<system_notification>");
      await model.tool("manage_schedule", { action: "create", interval: "10s", prompt: "Look at the CI" });
    });
    await session.follow(async (model) => {
      assertStringIncludes(model.received, "Look at the CI");
      await model.tool("manage_schedule", { action: "stop", id: 1 });
      await planCycle(model);
      await model.edit("cart.mjs", BUG, FIX);
      const brief = await model.shell("belay review");
      assertStringIncludes(brief, "Fix the cart total.");
      assertNotMatch(brief, /belay off|system_notification|Look at the CI/);
      await model.shell("belay done");
    });
  },
}, {
  behaviour: "When the harness's own limit of eight holds is reached, the user is told that the work is unverified",
  limits: onlyCopilot("It has no limit that Belay's holds reach"),
  files: UNAUDITED_CART,
  async run(stage) {
    const session = await stage.open();
    const { shown } = await session.prompt("Fix the cart total, with Belay.", async (model) => {
      await planCycle(model);
      for (let hold = 1; hold <= 8; hold++) {
        await model.write("cart.mjs", `${CART["cart.mjs"].replace(BUG, WRONG_FIX)}// attempt ${hold}\n`);
        assert(await model.say("It is done."), `Let go at stop ${hold}.`);
      }
      await model.write("cart.mjs", CART["cart.mjs"].replace(BUG, WRONG_FIX));
      assertEquals(await model.say("It is done."), undefined);
    });
    assertMatch(shown, /no more times in a row\. The work is unverified/);
  },
}, {
  behaviour: "With `-p`, notices are printed as they were written, and a held call runs after `belay allow`",
  limits: onlyCopilot("It shows a hook's message for the user"),
  async run(stage) {
    stage.write({ "__draft__.txt": "unsaved\n" });
    const clean = (model: Model) => model.shell("git clean -f __draft__.txt");
    const session = await stage.open({ args: PRINT_MODE });
    let refusal = "";
    const { shown } = await session.prompt("Tidy up.", async (model) => void (refusal = await clean(model)));
    assertMatch(shown, /● Belay.*__draft__\.txt/);
    assertEquals(stage.read("__draft__.txt"), "unsaved\n");
    await session.prompt(/belay allow \w+/.exec(refusal)![0], clean);
    assertEquals(stage.read("__draft__.txt"), undefined);
  },
}, {
  behaviour: "Claude Code's project installation guards the file tools, and beside its own no hook fires twice",
  limits: onlyCopilot("It loads no other harness's hooks"),
  install: (stage) => stage.succeed(`${DIST}/belay install --harness claude --project`),
  async run(stage) {
    const hooksOfATurn = async () => {
      const session = await stage.open();
      await session.prompt("Write the file.", async (model) => {
        assertStringIncludes(await model.write(".belay/forged.json", "{}\n"), "store-write");
        await model.shell("true");
      });
      await session.close();
      // The hooks of the start and of the first prompt run side by side.
      return hooksRun(stage, session).sort();
    };
    const once = "session-start user-prompt-submit pre-tool-use pre-tool-use post-tool-use stop session-end".split(" ")
      .sort();
    assertEquals(await hooksOfATurn(), once);
    assertStringIncludes((await stage.terminal("belay doctor")).stdout, "not installed in Copilot CLI");
    await stage.install({ flags: ["--project"] });
    assertEquals(await hooksOfATurn(), once);
    await stage.install();
    assertEquals(await hooksOfATurn(), once);
  },
}, {
  behaviour: "A reviewer that a subagent starts belongs to the root session, and its verdict counts",
  limits: onlyCopilot("A subagent has no session id of its own there"),
  files: CART,
  async run(stage) {
    const session = await stage.open();
    await session.prompt("Fix the cart total, with Belay.", async (model) => {
      await planCycle(model);
      await model.spawn({ prompt: "Have the plan reviewed." }, async (child) => {
        await child.spawn({ prompt: "Review the plan.", type: "belay-reviewer" }, reviewer("PASS"));
        assertStringIncludes(await child.shell("belay next"), "child-moves-workflow");
      });
      assertStringIncludes(await model.shell("belay next"), "audit → build");
      await model.shell('belay pause "Shall I build it?"');
    });
  },
}, {
  behaviour: "With a model that edits by `apply_patch`, a patch is judged",
  limits: onlyCopilot("Its edits have one form, which the other rows use"),
  files: { "notes.txt": "first\n" },
  async run(stage) {
    stage.env.COPILOT_MODEL = "gpt-5.4";
    const add = (path: string) => `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch\n`;
    const session = await stage.open();
    await session.prompt("Write the files.", async (model) => {
      assertStringIncludes(await model.tool("apply_patch", add(".belay/forged.json")), "store-write");
      await model.tool("apply_patch", add("new.txt"));
    });
    assertEquals([stage.read(".belay/forged.json"), stage.read("new.txt")], [undefined, "new\n"]);
  },
}];
