import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { trackedWarnings } from "../../install/installing/warnings.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { git, makeRepository } from "../support/scratch.ts";
import { EVERY_CONSENT, onMachine, snapshot } from "./machine.ts";

const FILES = [".claude/settings.local.json", ".codex/hooks.json", ".gemini/settings.json"];

Deno.test("a project installation shows in no commit, and is undone to the byte", () =>
  onMachine(async (machine) => {
    makeRepository(machine.project);
    const before = snapshot(machine.folder);
    await machine.install(undefined, EVERY_CONSENT, true);
    assertEquals(git(machine.project, "status", "--porcelain"), "");
    assertStringIncludes(machine.read(".codex/config.toml"), `${machine.project}/.codex/hooks.json:stop:0:0`);
    assertEquals(lstatOf(machine.path(".claude")), undefined);
    const installed = snapshot(machine.folder, { identity: true });
    await machine.install(undefined, EVERY_CONSENT, true);
    assertEquals(snapshot(machine.folder, { identity: true }), installed);
    await machine.uninstall({ onlyProject: true });
    assertEquals(snapshot(machine.folder), before);
  }));

for (const [where, data] of [["in the home", "home/data"], ["outside the home", "data"]]) {
  Deno.test(`a tracked configuration keeps its comments and gets no machine path, with the executables ${where}`, () =>
    onMachine(async (machine) => {
      machine.env.set("XDG_DATA_HOME", `${machine.folder}/${data}`);
      makeRepository(machine.project, { ".gemini/settings.json": '{\n  "theme": "dark" // ours\n}\n' });
      await machine.install(undefined, {}, true);
      assertEquals(git(machine.project, "status", "--porcelain"), "M .gemini/settings.json");
      assertStringIncludes(machine.read(`${machine.project}/.gemini/settings.json`), '"dark", // ours\n');
      for (const file of FILES) assertFalse(machine.read(`${machine.project}/${file}`).includes(machine.folder));
      const { command } = machine.json(`${machine.project}/.codex/hooks.json`).hooks.Stop[0].hooks[0];
      assertStringIncludes(machine.sh(command).stdout, "stop --harness codex");
    }));
}

Deno.test("the user's installation replaces a project's and covers the next, so that no hook fires twice", () =>
  onMachine(async (machine) => {
    makeRepository(machine.project);
    const clean = snapshot(machine.project);
    await machine.install(undefined, { trust: true }, true);
    const { outcomes } = await machine.install(undefined, { trust: true });
    assert(outcomes.every(({ replaced, needsTrust }) => replaced.length === 1 && !needsTrust));
    assertEquals(snapshot(machine.project), clean);
    assertFalse(machine.read(".codex/config.toml").includes(machine.project));

    const again = await machine.install(undefined, {}, true);
    assert(again.outcomes.every(({ state }) => state === "covered"));
    assertEquals(snapshot(machine.project), clean);
    await machine.uninstall();
    assertEquals(snapshot(machine.home), {});
  }));

Deno.test("a project that was deleted does not come back with the removal", () =>
  onMachine(async (machine) => {
    makeRepository(machine.project, { ".codex/hooks.json": "{}" });
    await machine.install(undefined, { trust: true }, true);
    Deno.removeSync(machine.project, { recursive: true });
    await machine.uninstall();
    assertEquals([lstatOf(machine.project), snapshot(machine.home)], [undefined, {}]);
  }));

Deno.test("the installer names each tracked file that it edits, and no other", () =>
  onMachine(async (machine) => {
    machine.env.set("PATH", Deno.env.get("PATH")!);
    makeRepository(machine.project, { ".gemini/settings.json": "{}\n", ".claude/settings.json": "{}\n" });
    const warnings = async () => {
      const { footprint, outcomes } = await machine.install(undefined, {}, true);
      return await trackedWarnings(outcomes.map(({ site }) => site), footprint.changes(), machine.env);
    };
    const [first, ...others] = await warnings();
    assertStringIncludes(first, `${machine.project}/.gemini/settings.json is tracked by git`);
    assertEquals([others, await warnings()], [[], []]);
  }));
