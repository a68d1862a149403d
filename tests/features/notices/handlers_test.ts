import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { statOf } from "../../../lib/base/files.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { inWorld, type World } from "../../support/world.ts";

const greeting = async (world: World) => (await world.agent().hook("session-start", { source: "startup" })).context;

Deno.test("a managed worktree is described at the start, and renaming it gets advice once", () =>
  inWorld({}, async (world) => {
    const rename = "Please rename this worktree to login-fix";
    assertEquals((await (await world.started("codex")).prompt(rename)).context, "");
    const tree = join(world.home, ".codex/worktrees/a1b2/project");
    git(world.project, "worktree", "add", "-q", "--detach", tree);
    world.project = tree;
    const agent = world.agent("codex");
    const { context } = await agent.hook("session-start", { source: "startup" });
    assertStringIncludes(context, `tied to the folder "${tree}"`);
    assertEquals((await agent.prompt("Rename the function")).context, "");
    assertStringIncludes((await agent.prompt(rename)).context, "git branch -m");
    assertEquals((await agent.prompt(rename)).context, "");
  }));

function installOcx(world: World, script: string, folder = join(world.home, "bin")) {
  writeFiles(folder, { ocx: `#!/bin/sh\n${script}\n` });
  world.env.PATH = `${folder}:${world.env.PATH}`;
}

Deno.test("the provider bridge reports the status, or why there is none", () =>
  inWorld({}, async (world) => {
    assertEquals(await greeting(world), "");
    const status = (running: boolean) =>
      JSON.stringify({ proxy: { running }, defaultProvider: "local", listen: { port: 10100 } });
    const cases = [
      [`[ "$*" = "status --json" ] && echo '${status(true)}'`, /is running, default provider "local", port 10100/],
      [`echo '${status(false)}'; exit 1`, /is not running/],
      ["echo 'no config' >&2; exit 3", /exit status 3: "no config"/],
      ["echo hello", /no JSON status/],
      ["exec sleep 60", /timed out/],
    ] as const;
    for (const [script, expected] of cases) {
      installOcx(world, script);
      assertMatch(await greeting(world), expected);
    }
  }));

Deno.test("an ocx that the project brought is never run, even through a link", () =>
  inWorld({}, async (world) => {
    const mark = join(world.folder, "ran");
    installOcx(world, `touch ${mark}`, join(world.project, "node_modules/.bin"));
    assertEquals(await greeting(world), "");
    Deno.symlinkSync(join(world.project, "node_modules/.bin/ocx"), join(world.home, "ocx"));
    world.env.PATH = `${world.home}:${world.env.PATH}`;
    assertEquals([await greeting(world), statOf(mark)], ["", undefined]);
  }));
