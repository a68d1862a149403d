/** Paths that a runtime or a path library may stumble over. The commands are payload text, and never run. */
import { assertEquals, assertStringIncludes } from "@std/assert";
import { must, UNAUDITED, verifiedCycle } from "../support/cycle.ts";
import { inScratch, makeRepository } from "../support/scratch.ts";
import { inWorld, World } from "../support/world.ts";

Deno.test("a call on /dev, /proc or /sys is judged without an error, also through a link", () =>
  inWorld({ "a.txt": "a\n" }, async (world) => {
    const agent = await world.started();
    Deno.symlinkSync("/dev/shm", `${world.project}/shared`);
    Deno.symlinkSync("/dev/null", `${world.project}/nothing`);
    const commands = [
      "rm -rf /dev/shm/belay-absent",
      "rm -rf shared/belay-absent/*",
      "rm nothing",
      "cd /dev/shm/belay-absent && git reset --hard",
      "echo 1 > /sys/belay-absent.json",
      "echo a > /proc/self/comm",
    ];
    for (const command of commands) {
      const { notice, refusal, ask } = await agent.beforeShell(command);
      assertEquals([command, notice, refusal, ask], [command, "", "", ""]);
    }
    const { refusal } = await agent.beforeShell("rm -rf /dev/shm/belay-absent .git");
    assertStringIncludes(refusal, ".git");
  }));

Deno.test("a project whose path holds a backslash is guarded, verified and restored", () =>
  inScratch(async (folder) => {
    const world = new World(folder);
    world.project = `${world.home}/back\\slash`;
    const rule = '[[rules]]\nid = "own"\nseverity = "block"\nwrites = "keys/*.pem"\n';
    makeRepository(world.project, { ...UNAUDITED, "belay.toml": UNAUDITED["belay.toml"] + rule, "a\\b.txt": "one\n" });
    const agent = await world.started();

    for (const command of ["rm -rf .git", `rm -rf '${world.project}'`, 'rm -rf "$PWD"/.g*']) {
      assertStringIncludes((await agent.beforeShell(command)).refusal, "slash");
    }
    assertStringIncludes((await agent.beforeShell("touch keys/a.pem")).refusal, "own");
    assertEquals((await agent.beforeShell(`rm -rf '${world.home}/back/slash'`)).refusal, "");

    const { id } = (await must(agent, ["checkpoint", "save", "--json"])).json;
    await verifiedCycle(agent);
    assertEquals((await agent.status()).outcome, "verified");

    world.write({ "a\\b.txt": "two\n" });
    await must(agent, ["checkpoint", "restore", id, "--yes"]);
    assertEquals([world.read("app.txt"), world.read("a\\b.txt")], ["broken\n", "one\n"]);
  }));
