/** Calls that the guards cannot judge. The commands are only text: none is ever run. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { actionsOf, shellCall } from "../../../lib/features/guards/actions.ts";
import { judge } from "../../../lib/features/guards/judge.ts";
import { decideCall } from "../../../lib/features/guards/mcp/gate.ts";
import { readMcpCall } from "../../../lib/harness/mcp.ts";
import { stage } from "../../../lib/features/guards/playground.ts";
import { findOnPath } from "../../../lib/base/executable.ts";
import { shellTool } from "../../support/payloads.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";
import { inPlayground, objecting, verdictIn } from "./support.ts";

Deno.test("when a rule crashes, only a call that may destroy something is held", () =>
  inPlayground(async (playground) => {
    const context = await stage(playground, {});
    const broken = { id: "broken", severity: "block", why: "", fixtures: {}, judge: () => Promise.reject("boom") };
    const rulesAgainst = async (command, rule = broken) => {
      const { findings } = await judge(await actionsOf(shellCall(command, context.cwd), context), [rule], context);
      return findings.map(({ rule }) => rule);
    };
    for (const command of ["rm a", "git reset --hard", "git push -f"]) {
      assertEquals(await rulesAgainst(command), ["unjudged"]);
    }
    for (const command of ["git status", "echo a > notes.md"]) assertEquals(await rulesAgainst(command), []);
    assertEquals(await rulesAgainst("rm a", { ...broken, severity: "advisory" }), []);
  }));

Deno.test("the MCP guard holds a call that it could not judge, unless Belay is off", () =>
  inPlayground(async ({ project: cwd, env }) => {
    const call = readMcpCall("files", "wipe", {}, cwd);
    Object.defineProperty(call.input, "cwd", {
      get() {
        throw new Error("boom");
      },
    });
    const refused = await decideCall(call, { cwd, env }, false);
    assertEquals(refused.kind, "refuse");
    assertStringIncludes(refused.reason, "halt-and-report: unjudged");
    assertEquals((await decideCall(call, { cwd, env }, true)).kind, "ask");
    env.set("BELAY_OFF", "1");
    assertEquals((await decideCall(call, { cwd, env }, false)).kind, "pass");
  }));

Deno.test("hundreds of discards cost git a few questions", () =>
  inPlayground(async (playground) => {
    const { home, env } = playground;
    writeFiles(home, { "bin/git": `#!/bin/sh\necho >> "${home}/asked"\nexec "${findOnPath("git", env)}" "$@"\n` });
    Deno.chmodSync(`${home}/bin/git`, 0o755);
    env.set("PATH", `${home}/bin:${env.get("PATH")}`);
    const harmless = Array.from({ length: 500 }, (_, n) => `git checkout -- file${n}\n`).join("");
    assertEquals(await objecting(`${harmless}git reset --hard`, playground), ["git-discard"]);
    assertEquals(Deno.readTextFileSync(`${home}/asked`).length, 4);
    assertEquals(await objecting(`${harmless}git checkout -- notes.md`, playground), ["git-discard"]);
    assertEquals(await objecting(harmless, playground), []);
    assertEquals(await objecting("git checkout -- . :!notes.md; git checkout -- notes.md", playground), [
      "git-discard",
    ]);
  }));

testEachHarness("a command with a part that cannot be read is refused", {}, async (agent) => {
  const answer = await agent.beforeShell("if [[ -d a ]] { ls }; git reset --hard");
  assertEquals(verdictIn(answer), "block: unread-command");
  assertStringIncludes(answer.refusal, "expected 'then'");
  assertEquals(verdictIn(await agent.beforeShell("ls *.log(N); git status")), "allow");
});

Deno.test("late guards hold a destructive call every time", () =>
  inWorld({ "a.txt": "a" }, async (world) => {
    const agent = await world.started("codex");
    const folders = Array.from({ length: 20 }, (_, n) => `folder${n}`);
    world.write(Object.fromEntries(folders.map((folder) => [`${folder}/a.txt`, "a"])));
    // Each answer comes in time, and together they do not.
    writeFiles(world.home, { "slow/git": "#!/bin/sh\nsleep 0.2\n" });
    Deno.chmodSync(`${world.home}/slow/git`, 0o755);
    const env = { PATH: `${world.home}/slow:${world.env.PATH}` };
    const command = `${folders.map((folder) => `git -C ${folder} checkout -- a.txt\n`).join("")}git reset --hard`;
    for (let time = 0; time < 2; time++) {
      const answer = await agent.hook("pre-tool-use", shellTool("codex", command), { env });
      assertEquals(verdictIn(answer), "halt-and-report: unjudged");
      assertStringIncludes(answer.refusal, "ran out of time");
    }
  }));
