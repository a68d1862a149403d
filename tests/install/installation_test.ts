import { assert, assertEquals, assertNotMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { readHookCommand } from "../../install/executables/spelling.ts";
import { BelayError } from "../../lib/base/errors.ts";
import { lstatOf } from "../../lib/base/files.ts";
import { CONTRACTS } from "../../lib/harness/contract.ts";
import { whyDropped } from "../../lib/harness/hook_config.ts";
import { writeFiles } from "../support/scratch.ts";
import { EVERY_CONSENT, GEMINI_HOOKS, onMachine, snapshot } from "./machine.ts";

const THEIRS = { hooks: [{ type: "command", command: "echo belay-stop --harness claude" }] };
const HOOK_FILES = { claude: ".claude/settings.json", codex: ".codex/hooks.json", gemini: GEMINI_HOOKS } as const;

const CONFIGS = {
  ".claude/settings.json": `${JSON.stringify({ z: 1, hooks: { Stop: [THEIRS], PreCompact: [] }, a: {} }, null, 4)}\n`,
  ".codex/hooks.json": JSON.stringify({ description: "mine", hooks: { Stop: [THEIRS] } }, null, 4),
  ".codex/config.toml": '# mine\nmodel = "x" # why\n\n[features]\nother = true\n# the end\n',
  ".gemini/settings.json": '{\n    // mine\n    "theme": "dark"\n}\n',
  ".config/belay/belay.toml": "# mine\n[recall]\nexclude = []\n",
};

const SAVED_AS: Record<string, (text: string) => string> = {
  "LF": (text) => text,
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "tabs": (text) => text.replaceAll("    ", "\t"),
};

for (const [name, save] of Object.entries(SAVED_AS)) {
  Deno.test(`configurations with ${name} keep what they hold, and come back to the byte`, () =>
    onMachine(async (machine) => {
      const files = Object.entries(CONFIGS).map(([path, text]) => [path, save(text)] as const);
      machine.write(Object.fromEntries(files));
      Deno.chmodSync(machine.path(".claude/settings.json"), 0o640);
      const before = snapshot(machine.home);

      await machine.install(undefined, EVERY_CONSENT);
      for (const [path, text] of files) {
        const now = machine.read(path);
        let at = -1;
        for (const character of text) assert((at = now.indexOf(character, at + 1)) >= 0, `${path} lost text`);
        if (name === "CRLF") assertNotMatch(now, /[^\r]\n/);
        if (name === "tabs") assertNotMatch(now, /^ /m);
        if (now !== text) assertEquals(machine.read(machine.backupOf(path)), text);
      }
      assertEquals(machine.json(".claude/settings.json").hooks.Stop[0], THEIRS);
      assertEquals(Deno.statSync(machine.path(".claude/settings.json")).mode! & 0o777, 0o640);

      await machine.uninstall();
      assertEquals(snapshot(machine.home), before);
    }));
}

Deno.test("a second installation writes nothing, and an empty home is empty again afterwards", () =>
  onMachine(async (machine) => {
    await machine.install(undefined, EVERY_CONSENT);
    const installed = snapshot(machine.home, { identity: true });
    for (const consent of [EVERY_CONSENT, {}]) {
      const { outcomes } = await machine.install(undefined, consent);
      assertEquals(outcomes.map(({ state }) => state), ["unchanged", "unchanged", "unchanged", "unchanged"]);
      assertEquals(snapshot(machine.home, { identity: true }), installed);
    }
    await machine.uninstall();
    assertEquals(snapshot(machine.home), {});
  }));

Deno.test("each harness gets a file that it loads, with timeouts in its unit and a status message", () =>
  onMachine(async (machine) => {
    await machine.install();
    const timeouts = (file: string) =>
      ["SessionStart", "SessionEnd"].map((event) => machine.json(file).hooks[event][0].hooks[0].timeout);
    assertEquals(Object.values(HOOK_FILES).map(timeouts), [[20, 10], [20, 3], [20_000, 10_000]]);
    for (const harness of ["claude", "codex", "gemini"] as const) {
      assertEquals(whyDropped(CONTRACTS[harness], machine.read(HOOK_FILES[harness])), undefined);
      assertStringIncludes(machine.read(HOOK_FILES[harness]), "Belay: checking the call");
    }
  }));

Deno.test("a linked configuration stays a link, even one whose target is yet to be made", () =>
  onMachine(async (machine) => {
    machine.write({ "dotfiles/claude.json": "{}\n", ".claude/keep": "", ".codex/keep": "" });
    Deno.symlinkSync("../dotfiles/claude.json", machine.path(".claude/settings.json"));
    Deno.symlinkSync("../dotfiles/codex.json", machine.path(".codex/hooks.json"));
    const before = snapshot(machine.home);
    await machine.install();
    for (const harness of ["claude", "codex"] as const) {
      assert(lstatOf(machine.path(HOOK_FILES[harness]))?.isSymlink);
      assertStringIncludes(machine.read(`dotfiles/${harness}.json`), "belay-stop");
    }
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("a project's links are not followed out of it", () =>
  onMachine(async (machine) => {
    writeFiles(machine.folder, { "project/.claude/keep": "", "outside/keep": "" });
    Deno.symlinkSync("../outside", `${machine.project}/.codex`);
    Deno.symlinkSync("../../outside/new.json", `${machine.project}/.claude/settings.local.json`);
    const before = snapshot(machine.folder);
    for (const harness of ["claude", "codex"] as const) {
      await assertRejects(
        async () => await machine.install([harness], {}, true),
        BelayError,
        "leads out of the project",
      );
    }
    assertEquals(snapshot(machine.folder), before);
  }));

Deno.test("harnesses may share one folder of skills", () =>
  onMachine(async (machine) => {
    machine.write({ ".claude/skills/keep": "", ".codex/keep": "" });
    Deno.symlinkSync("../.claude/skills", machine.path(".codex/skills"));
    const before = snapshot(machine.home);
    await machine.install();
    assertStringIncludes(machine.read(".codex/skills/belay/SKILL.md"), "name: belay");
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("edits made after the installation survive an upgrade and the removal", () =>
  onMachine(async (machine) => {
    machine.write(CONFIGS);
    await machine.install(undefined, EVERY_CONSENT);
    machine.editJson(".claude/settings.json", (settings) => {
      settings.hooks.PreToolUse.push(THEIRS);
      settings.permissions.allow.push("Read");
      settings.hooks.Stop[1].hooks[0] = { command: "'/old place/belay-stop' --harness claude", type: "command" };
    });
    machine.write({ ".codex/config.toml": `${machine.read(".codex/config.toml")}\n# later\n[tui]\nx = 1\n` });
    machine.write({ ".claude/skills/belay/SKILL.md": "My own words." });

    const { outcomes } = await machine.install(["claude"]);
    assertEquals(outcomes[0]?.kept, [machine.path(".claude/skills/belay/SKILL.md")]);
    assertEquals(machine.json(".claude/settings.json").hooks.Stop.length, 2);
    assertNotMatch(machine.read(".claude/settings.json"), /old place/);

    await machine.uninstall();
    assertEquals(machine.json(".claude/settings.json"), {
      z: 1,
      hooks: { Stop: [THEIRS], PreCompact: [], PreToolUse: [THEIRS] },
      a: {},
      permissions: { allow: ["Read"] },
    });
    assertEquals(machine.read(".codex/config.toml"), `${CONFIGS[".codex/config.toml"]}\n# later\n[tui]\nx = 1\n`);
    assertEquals(machine.read(".claude/skills/belay/SKILL.md"), "My own words.");
  }));

Deno.test("with the data folder deleted, entries and files are still known and removed", () =>
  onMachine(async (machine) => {
    machine.write(CONFIGS);
    const before = snapshot(machine.home);
    await machine.install(undefined, { trust: true });
    Deno.removeSync(machine.path(".local/share"), { recursive: true });
    await machine.uninstall();
    const files = (entries: object) => Object.entries(entries).filter(([, value]) => !value.endsWith("folder")).sort();
    assertEquals(files(snapshot(machine.home)), files(before));
    assertEquals(lstatOf(machine.path(".gemini/extensions/belay")), undefined);
  }));

Deno.test("only Belay's own commands count as its entries", () => {
  assertEquals(readHookCommand(`'/a b'\\''s/belay-stop' --harness gemini || true`)?.program, "/a b's/belay-stop");
  assertEquals(readHookCommand("~/.local/bin/belay hook stop --harness=codex")?.hook, "stop");
  for (
    const other of ["/x/my-belay-stop", "/x/belay-stop.sh", "lint;/x/belay-stop", "/belay-stop/run", "belay status"]
  ) {
    assertEquals(readHookCommand(`${other} --harness claude`), undefined, other);
  }
});

Deno.test("commands work from a home with a space, quotes and a dollar sign, in any folder", () =>
  onMachine(async (machine) => {
    await machine.install();
    for (const [harness, file] of Object.entries(HOOK_FILES)) {
      const { command } = machine.json(file).hooks.SessionStart[0].hooks[0];
      assertEquals(machine.sh(command).stdout, `belay-session-start --harness ${harness}`);
      if (harness === "gemini") assertNotMatch(command, /\$[\w{]/);
    }
  }, `it's "my" $HOME \${x} $&`));

Deno.test("on Gemini a missing executable does not exit with a status that refuses the prompt", () =>
  onMachine(async (machine) => {
    await machine.install(["gemini"]);
    Deno.removeSync(machine.path(".local/share/belay/bin"), { recursive: true });
    assertEquals(machine.sh(machine.json(GEMINI_HOOKS).hooks.BeforeAgent[0].hooks[0].command).code, 0);
  }));

Deno.test("the harnesses' folder variables and XDG_DATA_HOME are honoured", () =>
  onMachine(async (machine) => {
    const elsewhere = (name: string) => `${machine.folder}/elsewhere/${name}`;
    for (const name of ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_DATA_HOME"]) {
      machine.env.set(name, elsewhere(name));
    }
    await machine.install();
    for (
      const file of ["CLAUDE_CONFIG_DIR/settings.json", "CODEX_HOME/hooks.json", `GEMINI_CLI_HOME/${GEMINI_HOOKS}`]
    ) {
      assertStringIncludes(machine.read(elsewhere(file)), elsewhere("XDG_DATA_HOME/belay/bin/belay-stop"));
    }
    await machine.uninstall();
    assertEquals([lstatOf(elsewhere("")), snapshot(machine.home)], [undefined, {}]);
  }));

Deno.test("a configuration that does not parse is named with its place, and nothing is changed", async () => {
  const broken = [
    [".claude/settings.json", '{\n  "a": 1,\n}', "line 3"],
    [".claude/settings.json", "{\n  // Claude Code drops this file\n}", "line 2"],
    [".codex/hooks.json", '{\n\n  "hooks": {"Stop": {}}}', "line 3"],
    [".codex/config.toml", "a = 1\n[b\n", "line 2"],
  ] as const;
  for (const [path, text, place] of broken) {
    await onMachine(async (machine) => {
      machine.write({ [path]: text });
      const before = snapshot(machine.home);
      await assertRejects(async () => await machine.install(), BelayError, `${machine.path(path)}, ${place}`);
      assertEquals(snapshot(machine.home), before);
    });
  }
});

Deno.test("a failure half way puts every configuration back, and the installation can be tried again", () =>
  onMachine(async (machine) => {
    machine.write(CONFIGS);
    const before = snapshot(machine.home);
    writeFiles(machine.path(".codex/hooks.json.belay-tmp"), { "in the way": "" });
    await assertRejects(() => machine.install(undefined, EVERY_CONSENT), BelayError, ".codex/hooks.json");
    Deno.removeSync(machine.path(".codex/hooks.json.belay-tmp"), { recursive: true });
    const outsideLocal = Object.entries(snapshot(machine.home)).filter(([path]) => !path.includes("/.local"));
    assertEquals(Object.fromEntries(outsideLocal), before);
    await machine.install(undefined, EVERY_CONSENT);
    await machine.uninstall();
    assertEquals(snapshot(machine.home), before);
  }));

Deno.test("permission rules are written only on consent, and name nothing that runs project code", () =>
  onMachine(async (machine) => {
    await machine.install();
    assertEquals(machine.json(".claude/settings.json").permissions, undefined);
    await machine.install(undefined, { permissions: true });
    const claude = machine.json(".claude/settings.json").permissions.allow.join("\n");
    const [codex, gemini] = [machine.read(".codex/rules/belay.rules"), machine.read(".gemini/policies/belay.toml")];
    for (const rules of [claude, codex, gemini]) {
      assertStringIncludes(rules, "status");
      assertNotMatch(
        rules,
        /\b(next|check|orchestrate|done|criterion|bg run|evidence record|off|uninstall|restore|reset)\b/,
      );
    }
    assertNotMatch(claude, /plan:\*/);
    // Codex runs an allowed command outside its sandbox.
    assertNotMatch(codex, /"(belay|start|plan)"/);
  }));

Deno.test("removing one harness leaves the others and the executables", () =>
  onMachine(async (machine) => {
    await machine.install();
    const { remaining } = await machine.uninstall({ harnesses: ["claude"] });
    assertEquals(remaining.map(({ harness }) => harness), ["codex", "gemini", "copilot"]);
    assertEquals(lstatOf(machine.path(".claude")), undefined);
    assertEquals(machine.sh(machine.json(".codex/hooks.json").hooks.Stop[0].hooks[0].command).code, 0);
  }));
