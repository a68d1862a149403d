import { assertEquals, assertMatch, assertNotMatch } from "@std/assert";
import { join } from "@std/path/posix";
import { readText } from "../../../../lib/base/files.ts";
import { writeFiles } from "../../../support/scratch.ts";
import { inWorld, type World } from "../../../support/world.ts";

const CONFIG = ".codex/config.toml";
const DECLARED = '[codex]\nfeatures = ["goals", "multi_agent", "hooks"]\n';

const start = async (world: World, harness: "codex" | "claude" = "codex") =>
  (await world.agent(harness).hook("session-start", { source: "startup" })).notice;
const config = (world: World) => readText(join(world.home, CONFIG));

Deno.test("a declared flag is turned on once, and one that the user set to false is only reported", () =>
  inWorld({}, async (world) => {
    const mine = "# mine\r\n[features]\r\nmulti_agent = false # too costly\r\n\r\n[tui]\r\n";
    writeFiles(world.home, { ".config/belay/belay.toml": DECLARED, [CONFIG]: mine });
    assertMatch(await start(world), /turned on goals in[^]*multi_agent, which you switched off/);
    assertEquals(config(world), mine.replace("costly", "costly\r\ngoals = true"));
    assertNotMatch(await start(world), /turned on/);

    writeFiles(world.home, { [CONFIG]: mine });
    assertMatch(await start(world), /goals, multi_agent, which you switched off/);
    assertEquals(config(world), mine);
  }));

Deno.test("neither a project's settings nor another harness changes the flags", () =>
  inWorld({ "belay.toml": DECLARED }, async (world) => {
    await start(world);
    writeFiles(world.home, { ".config/belay/belay.toml": DECLARED });
    await start(world, "claude");
    assertEquals(config(world), undefined);
  }));

Deno.test("a config.toml that does not parse is left alone and named", () =>
  inWorld({}, async (world) => {
    writeFiles(world.home, { ".config/belay/belay.toml": DECLARED, [CONFIG]: "[features\n" });
    assertMatch(await start(world), /config\.toml, line 1/);
    assertEquals(config(world), "[features\n");
  }));

Deno.test("uninstalling undoes what was healed, but not what the user chose since", () =>
  inWorld({}, async (world) => {
    const install = () => world.belay(["install", "--harness", "codex", "--trust", "--codex-features"]);
    await install();
    assertMatch(await start(world), /turned on goals, multi_agent, default_mode_request_user_input/);
    await world.belay(["uninstall"]);
    assertEquals(config(world), undefined);

    await install();
    await start(world);
    writeFiles(world.home, { [CONFIG]: config(world)!.replace("goals = true", "goals = false") });
    await world.belay(["uninstall"]);
    assertEquals(config(world)?.trim(), "[features]\ngoals = false");
  }));
