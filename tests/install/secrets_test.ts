import { assert, assertEquals, assertNotMatch, assertStringIncludes } from "@std/assert";
import { lstatOf, removeIfPresent } from "../../lib/base/files.ts";
import { makeRepository, writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { EVERY_CONSENT, onMachine, snapshot } from "./machine.ts";

/** Nothing in the shape or the names of these values says that they are secret. */
const SETTINGS = {
  hooks: { Stop: [{ hooks: [{ type: "command", command: "ping hush1" }] }] },
  env: { A: "hush2" },
  b: "hush3",
};
const TOML = "[mcp_servers.a]\nenv = { A = \"hush4\" } # hush5\nb = 'hush6'";
const CONFIGS = { ".claude/settings.json": JSON.stringify(SETTINGS), ".codex/config.toml": TOML };

const LAYOUTS = {
  "one line": CONFIGS,
  "many lines": { ".claude/settings.json": JSON.stringify(SETTINGS, null, 2), ".codex/config.toml": `${TOML}\n` },
  "inline tables": { ".codex/config.toml": 'hooks = { state = { a = { b = "hush7" } } } # hush8\n' },
};

for (const [layout, files] of Object.entries(LAYOUTS)) {
  Deno.test(`no command prints the user's values from configurations in ${layout}`, () =>
    inWorld({}, async (world) => {
      writeFiles(world.home, files);
      const install = ["install", "--harness=claude,codex", "--trust", "--permissions"];
      const calls = [[...install, "--dry-run"], [...install, "--dry-run", "--json"], install, [
        "doctor",
        "--harness=codex",
      ]];
      for (const args of [...calls, ["uninstall", "--dry-run"]]) {
        const { text } = await world.belay(args);
        assertNotMatch(text, /hush/);
        if (!args.includes("--dry-run")) continue;
        assertStringIncludes(text, "belay-stop --harness claude");
        assertStringIncludes(text, "trusted_hash");
      }
    }));
}

const holders = (folder: string) => Object.entries(snapshot(folder)).filter(([, content]) => content.includes("hush"));

function assertBackupsArePrivate(machine) {
  const backups = Object.keys(CONFIGS).map((name) => machine.backupOf(name));
  const configs = Object.keys(CONFIGS).map((name) => machine.path(name));
  assertEquals(holders(machine.home).map(([path]) => path).sort(), [...configs, ...backups].sort());
  for (const path of backups) {
    assert(path.startsWith(machine.path(".local/state/belay/")));
    assertEquals(Deno.statSync(path).mode! & 0o777, 0o600);
  }
  assertEquals(Deno.statSync(machine.path(".local/state/belay")).mode! & 0o777, 0o700);
}

/** Puts the backups where Belay 0.1.0 kept them. */
function moveBackupsBeside(machine, names = Object.keys(CONFIGS)) {
  for (const name of names) Deno.renameSync(machine.backupOf(name), machine.path(`${name}.belay-backup`));
  removeIfPresent(machine.path(".local/state/belay"));
}

Deno.test("backups are in the home store alone, and only the user can read them", () =>
  onMachine(async (machine) => {
    machine.write(CONFIGS);
    await machine.install(undefined, EVERY_CONSENT);
    assertBackupsArePrivate(machine);
  }));

for (const ledger of ["kept", "lost"]) {
  Deno.test(`an upgrade moves the backups that lie beside the configurations, with the ledger ${ledger}`, () =>
    onMachine(async (machine) => {
      machine.write(CONFIGS);
      await machine.install(undefined, EVERY_CONSENT);
      moveBackupsBeside(machine);
      if (ledger === "lost") Deno.removeSync(machine.path(".local/share/belay/installation.json"));
      await machine.install();
      assertBackupsArePrivate(machine);
      for (const [name, text] of Object.entries(CONFIGS)) assertEquals(machine.read(machine.backupOf(name)), text);
    }));
}

Deno.test("a removal without an upgrade uses the old backups, and leaves none", () =>
  onMachine(async (machine) => {
    machine.write({ ...CONFIGS, ".claude/settings.json": "\n" });
    const before = snapshot(machine.home);
    await machine.install(undefined, EVERY_CONSENT);
    moveBackupsBeside(machine);
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("a link under an old backup's name, as a clone can bring, is not followed", () =>
  onMachine(async (machine) => {
    makeRepository(machine.project, { ".codex/hooks.json": "{}" });
    await machine.install(["codex"], {}, true);
    machine.write({ "notes.txt": "mine" });
    Deno.symlinkSync(machine.path("notes.txt"), `${machine.project}/.codex/hooks.json.belay-backup`);
    await machine.uninstall();
    assertEquals(machine.read(`${machine.project}/.codex/hooks.json`), "{}");
    assert(lstatOf(machine.path("notes.txt")));
  }));
