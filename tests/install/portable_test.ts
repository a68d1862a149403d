import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { EVERY_CONSENT, onMachine, snapshot } from "./machine.ts";

const SETTINGS = ".claude/settings.json";

Deno.test("a portable installation replaces absolute paths, runs, and is undone to the byte", () =>
  onMachine(async (machine) => {
    machine.write({ [SETTINGS]: '{ "model": "opus" }\n' });
    const before = snapshot(machine.home);
    await machine.install();
    assertStringIncludes(machine.read(SETTINGS), machine.home);
    await machine.install(undefined, { ...EVERY_CONSENT, portable: true });
    assertFalse(machine.read(SETTINGS).includes(machine.folder));
    const { command } = machine.json(SETTINGS).hooks.Stop[0].hooks[0];
    assertEquals(machine.sh(command).stdout, "belay-stop --harness claude");
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("a plain installation on a second machine leaves the shared file as it is", () =>
  onMachine(async (first) => {
    await first.install(["claude"], { portable: true });
    await onMachine(async (second) => {
      second.write({ [SETTINGS]: first.read(SETTINGS) });
      await second.install(["claude"]);
      assertEquals(second.read(SETTINGS), first.read(SETTINGS));
    }, "another home");
  }));
