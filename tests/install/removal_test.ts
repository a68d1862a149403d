import { assertEquals, assertStringIncludes } from "@std/assert";
import { lstatOf } from "../../lib/base/files.ts";
import { runEveryHook } from "../faults/support.ts";
import { must, planned, PROJECT } from "../support/cycle.ts";
import { git, writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { onMachine, snapshot } from "./machine.ts";

const filesIn = (folder: string) =>
  Object.entries(snapshot(folder)).filter(([, what]) => !what.endsWith("folder"))
    .map(([path]) => path.slice(folder.length + 1)).sort();

Deno.test("uninstall leaves the files in the data folder that are not Belay's", () =>
  onMachine(async (machine) => {
    machine.write({ ".local/share/belay/notes.txt": "mine", ".local/share/belay/bin/belay-mine": "#!/bin/sh\n" });
    const before = snapshot(machine.home);
    await machine.install();
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("uninstall leaves another program that is called belay", () =>
  onMachine(async (machine) => {
    machine.write({ ".local/share/belay/bin/belay": "#!/bin/sh\n", ".local/bin/other": "" });
    Deno.symlinkSync(machine.path(".local/share/belay/bin/belay"), machine.path(".local/bin/belay"));
    const before = snapshot(machine.home);
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("--purge leaves nothing of what every hook and the commands stored", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    for (const args of [["check"], ["map"], ["checkpoint", "save"]]) await agent.belay(args);
    for (const args of [["map"], ["off"], ["on"]]) await world.belay(args);
    await runEveryHook(agent);
    const { purged, kept } = (await world.belay(["uninstall", "--purge", "--dry-run", "--json"])).json;
    assertEquals([purged, kept], [[`${world.project}/.belay`, `${world.home}/.local/state/belay`], []]);
  }));

Deno.test("--purge keeps tracked and foreign files, in the project and in the home store", () =>
  inWorld(PROJECT, async (world) => {
    const agent = await world.started();
    await planned(agent);
    await must(agent, ["checkpoint", "save"]);
    const store = `${world.project}/.belay`;
    const plan = filesIn(store).find((name) => name.endsWith(".plan"))!;
    writeFiles(store, { "team.toml": "", "dependencies/main/lib.py": "", "plans/roadmap.md": "" });
    git(store, "add", "-f", plan, "team.toml");
    git(store, "commit", "-m", "Keep the plan");
    writeFiles(world.home, { ".local/state/belay/notes.txt": "mine" });

    const { code, text } = await world.belay(["uninstall", "--purge"]);
    assertEquals(code, 0, text);
    assertStringIncludes(text, "but not 4 other files there");
    assertEquals(
      filesIn(store),
      [".gitignore", "dependencies/main/lib.py", plan, "plans/roadmap.md", "team.toml"].sort(),
    );
    assertEquals(lstatOf(`${store}/sessions`), undefined);
    assertEquals(filesIn(`${world.home}/.local`), ["state/belay/notes.txt"]);
  }));

Deno.test("--purge leaves another tool's ~/.belay after a session in the home folder", () =>
  inWorld({}, async (world) => {
    writeFiles(world.home, { ".belay/config.json": "{}", ".belay/.gitignore": "*\n", ".belay/sessions/a/log": "" });
    const before = snapshot(`${world.home}/.belay`);
    await world.agent().hook("session-start", { source: "startup", cwd: world.home }, { cwd: world.home });
    assertEquals(snapshot(`${world.home}/.belay`), before);
    writeFiles(world.home, { ".belay/open-runs.state": "" });
    assertEquals((await world.belay(["uninstall", "--purge"])).code, 0);
    assertEquals(snapshot(`${world.home}/.belay`), before);
  }));
