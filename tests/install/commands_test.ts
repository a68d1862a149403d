import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path/posix";
import { lstatOf } from "../../lib/base/files.ts";
import { writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { snapshot } from "./machine.ts";

const ALL = ["--harness", "claude,codex,gemini"];
const NO_PROGRAMS = { env: { PATH: "/nowhere" } };

Deno.test("a dry run shows the diff of the harnesses that are present, and changes nothing", () =>
  inWorld({}, async (world) => {
    const withNoHarness = await world.belay(["install"], NO_PROGRAMS);
    assertEquals(withNoHarness.code, 1);
    assertStringIncludes(withNoHarness.text, "run this again with --harness claude");
    assertEquals((await world.belay(["install", "--harness", "cursor"])).code, 2);
    writeFiles(world.home, { ".claude/settings.json": '{\n  "a": 1\n}\n', "bin/codex": "#!/bin/sh\n" });
    const before = snapshot(world.home);
    const options = { env: { PATH: join(world.home, "bin") } };
    assertStringIncludes(
      (await world.belay(["install", "--dry-run"], options)).stdout,
      '-  "a": …\n+  "a": …,\n+  "hooks"',
    );
    const { json } = await world.belay(["install", "--dry-run", "--json"], options);
    assertEquals(json.installed.map(({ harness }: { harness: string }) => harness), ["claude", "codex"]);
    assertEquals((await world.belay(["uninstall"])).code, 0);
    assertEquals(snapshot(world.home), before);
  }));

Deno.test("without a terminal every question is answered no; --purge removes the stored data", () =>
  inWorld({}, async (world) => {
    const before = snapshot(world.home);
    const { stdout } = await world.belay(["install", ...ALL], { stdin: "y\ny\ny\ny\n" });
    assertStringIncludes(stdout, "belay install --harness codex --trust");
    assertStringIncludes(stdout, "Restart Codex and Gemini CLI");
    for (const file of [".codex/config.toml", ".codex/rules", ".config"]) assert(!lstatOf(join(world.home, file)));
    assertEquals((await world.belay(["audit", world.home, "--json"])).json.findings, []);

    await (await world.started()).belay(["start", "A task"]);
    assert(lstatOf(join(world.project, ".belay")));
    assertEquals((await world.belay(["uninstall", "--purge", "--harness", "codex"])).code, 1);
    const installed = join(world.home, ".local/bin/belay");
    assertEquals((await world.run(installed, ["uninstall", "--purge"])).code, 0);
    assertEquals(snapshot(world.home), before);
  }));
