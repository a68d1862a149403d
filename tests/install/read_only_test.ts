import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { BelayError } from "../../lib/base/errors.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { CAN_SANDBOX } from "../features/continuity/support.ts";
import { startAfter, testUnless } from "../faults/support.ts";
import { writeFiles } from "../support/scratch.ts";
import { inWorld } from "../support/world.ts";
import { onMachine, snapshot } from "./machine.ts";

const SETTINGS = ".claude/settings.json";
const INSTALL = ["install", "--harness=codex,claude", "--trust"];
const lacking = !CAN_SANDBOX && "private mount namespaces";

/** Modes do not stop root, but a read-only mount does. */
function mountReadOnly(world, name: string) {
  const path = `"$HOME/${name}"`;
  return startAfter(world, `mount --bind ${path} ${path} && mount -o remount,bind,ro ${path}`, ["unshare", "-Urm"]);
}

const OBSTACLES = {
  "file": SETTINGS,
  "folder": ".claude",
  "store that a link leads into": "store",
  "folder for the link to belay": ".local/bin",
  "home store": ".local/state",
};

for (const [kind, name] of Object.entries(OBSTACLES)) {
  testUnless(
    lacking,
    `a read-only ${kind} stops the installation before its first change`,
    () =>
      inWorld({}, async (world) => {
        writeFiles(world.home, {
          [SETTINGS]: "{}",
          "store/settings.json": "{}",
          ".local/bin/a": "",
          ".local/state/a": "",
        });
        if (name === "store") {
          Deno.removeSync(`${world.home}/${SETTINGS}`);
          Deno.symlinkSync("../store/settings.json", `${world.home}/${SETTINGS}`);
        }
        const before = snapshot(world.home);
        mountReadOnly(world, name);
        const { code, stderr } = await world.belay(INSTALL);
        assertEquals(code, 1);
        for (const part of [`${world.home}/${name}`, "is read-only", "--harness"]) assertStringIncludes(stderr, part);
        assertStringIncludes((await world.belay([...INSTALL, "--dry-run"])).stdout, "would be refused");
        assertEquals(snapshot(world.home), before);
      }),
  );
}

Deno.test("a file that is marked read-only stops the installation and the removal", () =>
  onMachine(async (machine) => {
    machine.write({ [SETTINGS]: "{}" });
    for (const change of [() => machine.install(), () => machine.uninstall()]) {
      Deno.chmodSync(machine.path(SETTINGS), 0o444);
      const before = snapshot(machine.home);
      await assertRejects(change, BelayError, `${machine.path(SETTINGS)} is read-only`);
      assertEquals(snapshot(machine.home), before);
      Deno.chmodSync(machine.path(SETTINGS), 0o644);
      await change();
    }
  }));

Deno.test("a read-only file that holds the entries which the dry run shows lets the installation go on", () =>
  inWorld({}, async (world) => {
    const install = ["install", "--harness=claude"];
    const { changed } = (await world.belay([...install, "--dry-run", "--json"])).json;
    const { diff } = changed.find(({ path }) => path.endsWith(SETTINGS));
    const added = diff.split("\n").filter((line) => /^\+(?!\+\+)/.test(line)).map((line) => line.slice(1));
    writeFiles(world.home, { [SETTINGS]: added.join("\n") });
    Deno.chmodSync(`${world.home}/${SETTINGS}`, 0o444);
    const { code, text } = await world.belay(install);
    assertEquals(code, 0, text);
    assert(lstatOf(`${world.home}/.local/share/belay/bin/belay-stop`));
  }));
