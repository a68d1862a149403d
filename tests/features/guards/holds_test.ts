import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { shellTool, type Tool, writeTool } from "../../support/payloads.ts";
import { git, writeFiles } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";
import { verdictIn } from "./support.ts";

testEachHarness(
  "a command that Belay would run is held, and runs once the user agrees",
  { "a.txt": "a" },
  async (agent) => {
    const { world } = agent;
    const words = ["bg", "run", "--foreground", "--", "git", "restore", "a.txt"];
    const line = `belay ${words.join(" ")}`;
    world.write({ "a.txt": "changed" });
    const unasked = await agent.belay(words);
    assertEquals([unasked.code, world.read("a.txt")], [1, "changed"]);
    assertStringIncludes(unasked.text, "git-discard");

    const held = await agent.beforeShell(line);
    assertEquals(verdictIn(held), "halt-and-report: git-discard");
    if (held.refusal) {
      assertEquals((await agent.belay(words)).code, 1);
      await agent.prompt(/belay allow \w+/.exec(held.refusal)![0]);
      assertEquals((await agent.beforeShell(line)).refusal, "");
    }
    assertEquals([(await agent.belay(words)).code, world.read("a.txt")], [0, "a"]);
  },
);

Deno.test("the hook judges checks, evidence and criteria like any other command", () =>
  inWorld({ "belay.toml": '[checks]\ntest = "belay check; rm -rf .git"' }, async (world) => {
    const agent = await world.started("codex");
    for (
      const line of [
        "belay check",
        "belay evidence record -- rm -rf .git",
        "belay goal criterion Gone --run 'rm -rf .git'",
      ]
    ) {
      assertEquals(verdictIn(await agent.beforeShell(line)), "block: vital-delete");
    }
    assertEquals(verdictIn(await agent.beforeShell("belay bg run -- echo 'rm -rf .git'")), "allow");
  }));

testEachHarness("guards that need no state refuse without a home or a store", {}, async (agent) => {
  writeFiles(agent.world.folder, { "a-file": "" });
  for (const env of [{ HOME: undefined }, { XDG_STATE_HOME: `${agent.world.folder}/a-file` }]) {
    const answer = await agent.hook("pre-tool-use", shellTool(agent.harness, "rm -rf .git"), { env });
    assertEquals(verdictIn(answer), "block: vital-delete");
  }
});

Deno.test("the hook's shortcut for ordinary edits passes over no link, worktree or lint", () =>
  inWorld({ "dotfiles/codex.toml": "" }, async (world) => {
    writeFiles(world.home, { ".codex/memories/a.txt": "" });
    Deno.symlinkSync(`${world.project}/dotfiles/codex.toml`, `${world.home}/.codex/config.toml`);
    Deno.symlinkSync(`${world.home}/.codex/memories`, `${world.project}/shortcut`);
    const agent = await world.started("claude");
    assertEquals(verdictIn(await agent.edit("dotfiles/codex.toml", "a")), "halt-and-report: config-edit");
    assertEquals(verdictIn(await agent.edit("shortcut/a.txt", "a")), "block: memory-write");
    assertEquals(verdictIn(await agent.edit("a.js", "debugger;")), "advisory: edit-lint");

    const cwd = `${world.project}/.claude/worktrees/feat`;
    git(world.project, "worktree", "add", "-q", cwd);
    const inWorktree = async (tool: Tool) => verdictIn(await agent.hook("pre-tool-use", { ...tool, cwd }));
    assertEquals(await inWorktree(writeTool("claude", `${world.project}/a.txt`, "a")), "block: main-checkout-edit");
    Deno.symlinkSync(cwd, `${world.home}/feat`);
    const throughLink = { ...writeTool("claude", `${world.project}/README.md`, "a"), cwd: `${world.home}/feat` };
    assertEquals(verdictIn(await agent.hook("pre-tool-use", throughLink)), "block: main-checkout-edit");
    for (const [action, verdict] of [["remove", "block: worktree-delete"], ["keep", "allow"]]) {
      assertEquals(await inWorktree({ tool_name: "ExitWorktree", tool_input: { action } }), verdict);
    }
  }));

Deno.test("the hook's shortcut for prose, hidden and outside files passes over no protected place", () =>
  inWorld({ "dotfiles/gemini.md": "" }, async (world) => {
    writeFiles(world.home, {
      ".claude/settings.json": '{"autoMemoryDirectory": "notes"}',
      ".gemini/settings.json": "",
    });
    Deno.symlinkSync(`${world.project}/dotfiles/gemini.md`, `${world.home}/.gemini/GEMINI.md`);
    const agent = await world.started("codex");
    const verdicts = {
      "README.md": "allow",
      ".github/workflows/ci.yml": "allow",
      [`${world.folder}/elsewhere.json`]: "allow",
      "dotfiles/gemini.md": "block: memory-write",
      "notes/a.md": "block: memory-write",
      ".codex/hooks.json": "halt-and-report: config-edit",
      [`${world.home}/.gemini/settings.json`]: "halt-and-report: config-edit",
      ".belay/sessions/a/work.json": "block: store-write",
      [`${world.home}/.local/state/belay/a`]: "block: store-write",
    };
    for (const [path, verdict] of Object.entries(verdicts)) {
      assertEquals(verdictIn(await agent.edit(path, "a")), verdict, path);
    }
  }));

Deno.test("a harness's settings that cannot be read leave the other places protected", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("codex");
    Deno.mkdirSync(`${world.home}/.claude`, { recursive: true });
    Deno.symlinkSync("settings.json", `${world.home}/.claude/settings.json`);
    assertEquals(verdictIn(await agent.edit(".belay/sessions/a/work.json", "a")), "block: store-write");
  }));

Deno.test("the guards start no git for a harmless call", () =>
  inWorld({}, async (world) => {
    const onlyGuards = "features.checkpoints = false\nworkflow.ask_for_checks = false\n";
    writeFiles(world.home, { ".config/belay/belay.toml": onlyGuards });
    const agent = await world.started("codex");
    writeFiles(world.folder, { "bin/git": `#!/bin/sh\n: > ${world.project}/ran` });
    const env = { PATH: `${world.folder}/bin` };
    for (const command of ["git status", "git checkout main", "git push origin main", "gh pr create", "ls > list"]) {
      await agent.hook("pre-tool-use", shellTool("codex", command), { env });
    }
    assert(![...Deno.readDirSync(world.project)].some(({ name }) => name === "ran"));
  }));

testEachHarness("source edits wait while the cycle is being planned", { ".gitignore": "dist/\n" }, async (agent) => {
  const { world } = agent;
  assertEquals((await agent.belay(["start", "Tidy up"])).code, 0);
  assertEquals(verdictIn(await agent.edit("src/a.ts", "a")), "block: planning-edit");
  assertEquals(verdictIn(await agent.beforeShell("git apply fix.patch")), "block: planning-edit");
  for (const command of ["rm -rf dist", "echo a > dist/a.js", "echo a > /tmp/a", "echo a > .belay/plans/a.md"]) {
    assertEquals([command, (await agent.beforeShell(command)).refusal], [command, ""]);
  }
  world.write({ [`.belay/sessions/${agent.id}/work.state`]: "{" });
  assertEquals((await agent.edit("src/a.ts", "a")).refusal, "");
});

Deno.test("a ~ in the path of one of Claude Code's edit tools is the home folder", () =>
  inWorld({}, async (world) => {
    const agent = await world.started("claude");
    const write = async (path: string) => verdictIn(await agent.before(writeTool("claude", path, "a")));
    assertEquals(await write("~/.claude/settings.json"), "halt-and-report: config-edit");
    assertEquals(await write("~/.codex/memories/a.md"), "block: memory-write");
    assertEquals(await write("./~/.codex/memories/a.md"), "allow");
  }));
