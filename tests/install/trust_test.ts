import { assertEquals, assertNotMatch } from "@std/assert";
import { parse } from "smol-toml";
import { readEntries } from "../../install/sites/entries.ts";
import { userSite } from "../../install/sites/sites.ts";
import { trustHash, trustTable } from "../../lib/harness/codex/trust.ts";
import { setToml } from "../../lib/harness/config/toml_edit.ts";
import { dig, textAt } from "../../lib/harness/payload.ts";
import { type Machine, onMachine } from "./machine.ts";

const HOOKS = ".codex/hooks.json";
const CONFIG = ".codex/config.toml";
const handler = (command: string) => ({ type: "command", command });
const entries = (machine: Machine) => readEntries(userSite("codex", machine.env), machine.read(HOOKS));

/** What the user does in Codex's own review screen. */
function trustAll(machine: Machine, config = machine.read(CONFIG)) {
  for (const entry of entries(machine)) {
    config = setToml(CONFIG, config, trustTable(machine.path(HOOKS), entry), "trusted_hash", trustHash(entry));
  }
  machine.write({ [CONFIG]: config });
}

function trusted(machine: Machine) {
  const config = parse(machine.read(CONFIG));
  return entries(machine)
    .filter((entry) => dig(config, ...trustTable(machine.path(HOOKS), entry), "trusted_hash") === trustHash(entry))
    .map((entry) => entry.isOurs ? "ours" : textAt(entry.handler, "command"));
}

Deno.test("the hash is the one that Codex stored for the same definition", () => {
  const entry = { event: "PreToolUse", group: 0, index: 0, matcher: "^Bash$" };
  assertEquals(
    trustHash({ ...entry, handler: { ...handler("echo hi"), timeout: 10 } }),
    "sha256:f6b2f478a7e829e2c9f352e84cc8147efbfb48d26045e66131ca69f9812c2cff",
  );
});

Deno.test("trust is recorded only on consent, and only for Belay's entries", () =>
  onMachine(async (machine) => {
    machine.write({ [HOOKS]: JSON.stringify({ hooks: { Stop: [{ hooks: [handler("theirs")] }] } }), [CONFIG]: "" });
    assertEquals((await machine.install(["codex"])).outcomes[0]?.needsTrust, true);
    assertEquals(machine.read(CONFIG), "");
    assertEquals((await machine.install(["codex"], { trust: true })).outcomes[0]?.needsTrust, false);
    assertEquals(trusted(machine), Array(10).fill("ours"));
  }));

Deno.test("hooks before, after and beside Belay's stay trusted through an upgrade and the removal", () =>
  onMachine(async (machine) => {
    machine.write({ [HOOKS]: JSON.stringify({ hooks: { Stop: [{ hooks: [handler("before")] }] } }) });
    trustAll(machine, "");
    await machine.install(["codex"], { trust: true });
    machine.editJson(HOOKS, ({ hooks }) => {
      hooks.Stop[1].hooks[0].timeout = 7;
      hooks.Stop.push({ hooks: [handler("after")] });
      hooks.SessionStart[0].hooks.push(handler("beside"));
    });
    trustAll(machine);

    await machine.install(["codex"], { trust: true });
    assertEquals(trusted(machine).length, 13);
    await machine.uninstall();
    assertEquals(trusted(machine), ["before", "after", "beside"]);
    assertEquals(Object.keys(dig(parse(machine.read(CONFIG)), "hooks", "state") as object).length, 3);
    assertNotMatch(machine.read(HOOKS), /belay-/);
  }));

Deno.test("the key holds a linked folder's real path only where CODEX_HOME names it, as Codex's own does", () =>
  onMachine(async (machine) => {
    machine.write({ "real/keep": "" });
    Deno.symlinkSync("real", machine.path(".codex"));
    for (const folder of [".codex", "real"]) {
      await machine.install(["codex"], { trust: true });
      const [key] = Object.keys(dig(parse(machine.read(CONFIG)), "hooks", "state") as object);
      assertEquals(key, machine.path(`${folder}/hooks.json:session_start:0:0`));
      await machine.uninstall();
      machine.env.set("CODEX_HOME", machine.path(".codex"));
    }
  }));
