import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { lstatOf } from "../../../lib/base/files.ts";
import { vaultFolder } from "../../../lib/checkpoint/vault.ts";
import { withLock } from "../../../lib/lock.ts";
import { contentsOf } from "../../checkpoint/support.ts";
import { writeFiles } from "../../support/scratch.ts";
import { inWorld, testEachHarness } from "../../support/world.ts";
import { CAN_SANDBOX, checkpoints, sandboxed } from "./support.ts";

const FILES = { "a.txt": "one\n", "b.txt": "b\n", ".gitignore": ".env\n" };

/** A turn whose only call is a script, which Belay cannot see into, that writes `files`. */
async function scriptTurn(agent, prompt, files) {
  await agent.prompt(prompt);
  await agent.beforeShell("npm run format");
  agent.world.write(files);
  await agent.stop();
}

async function succeed(world, args, options = {}) {
  const result = await world.belay(args, options);
  assertEquals(result.code, 0, result.text);
  return result.stdout;
}

const redoOf = (output) => /To bring it back: \S+ (.*)/.exec(output)[1].split(" ");

testEachHarness("undo takes back a script's overwrite, and names the prompt", FILES, async (agent) => {
  const { world } = agent;
  world.write({ "a.txt": "the user's draft\n" });
  const before = contentsOf(world.project);
  const token = `ghp_${"aB3".repeat(12)}`;
  await scriptTurn(agent, `Format it \x1b[2J with ${token}`, { "a.txt": "formatted\n", "new.txt": "n\n" });
  const output = await succeed(world, ["undo"]);
  assertStringIncludes(output, 'The turn for "Format it with ');
  assertStringIncludes(output, "  changed a.txt\n  added   new.txt\n");
  assertFalse(output.includes(token));
  assertEquals(contentsOf(world.project), before);
});

Deno.test("undo goes a changing turn further each time, and can be undone", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    await scriptTurn(agent, "First", { "a.txt": "two\n" });
    await scriptTurn(agent, "Back again", { "a.txt": "one\n" });
    await scriptTurn(agent, "Run the tests", {});
    const listing = await succeed(world, ["checkpoint", "list"]);
    assertEquals(listing.match(/^".*/gm), ['"Back again"', '"First"']);

    const first = await succeed(world, ["undo"]);
    assertEquals(world.read("a.txt"), "two\n");
    await succeed(world, redoOf(first));
    assertEquals(world.read("a.txt"), "one\n");
    assertStringIncludes(await succeed(world, ["undo"]), '"Back again"');
    assertStringIncludes(await succeed(world, ["undo"]), '"First"');
    assertStringIncludes((await world.belay(["undo"])).stderr, "No turn is left");
    assertEquals(world.read("a.txt"), "one\n");
  }));

Deno.test("the user's later edits are kept, or else named, agreed to and saved", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    await scriptTurn(agent, "Format", { "a.txt": "formatted\n" });
    world.write({ "a.txt": "mine\n", "b.txt": "mine too\n" });
    assertStringIncludes((await world.belay(["undo"])).stderr, "--yes");
    assertEquals(world.read("a.txt"), "mine\n");
    const output = await succeed(world, ["undo", "--yes"]);
    assertStringIncludes(output, "then set back too: a.txt\nEdited only since, and kept: b.txt");
    assertEquals([world.read("a.txt"), world.read("b.txt")], ["one\n", "mine too\n"]);
    await succeed(world, redoOf(output));
    assertEquals(world.read("a.txt"), "mine\n");
  }));

Deno.test("a turn that is sent back to work, and then interrupted, is undone whole", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    await scriptTurn(agent, "Format", { "a.txt": "formatted\n" });
    await agent.edit("b.txt", "edited\n");
    assertStringIncludes(await succeed(world, ["undo"]), "end was not saved");
    assertEquals([world.read("a.txt"), world.read("b.txt")], ["one\n", "b\n"]);
  }));

Deno.test({
  name: "an agent in a sandbox undoes turn after turn",
  ignore: !CAN_SANDBOX,
  fn: () =>
    inWorld(FILES, async (world) => {
      const agent = await world.started("codex");
      await scriptTurn(agent, "First", { "a.txt": "two\n" });
      await scriptTurn(agent, "Second", { "a.txt": "three\n" });
      await agent.prompt("Undo both.");
      for (const expected of ["two\n", "one\n"]) {
        await agent.beforeShell("belay undo");
        const result = await sandboxed(agent, ["undo"]);
        assertEquals(world.read("a.txt"), expected, result.text);
        await agent.afterShell("belay undo");
      }
    }),
});

Deno.test("an edit of an ignored file or a dotfile runs in silence, and is undone with its turn", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    const profile = `${world.home}/.profile`;
    writeFiles(world.home, { ".profile": "old\n" });
    world.write({ ".env": "KEY=1\n" });
    Deno.chmodSync(`${world.project}/.env`, 0o600);
    await agent.prompt("Configure it.");
    for (const content of ["KEY=2\n", "KEY=3\n"]) assertEquals((await agent.edit(".env", content)).notice, "");
    await agent.beforeShell(`sed -i s/old/new/ ${profile}`);
    Deno.writeTextFileSync(profile, "new\n");
    await agent.stop();

    const output = await succeed(world, ["undo"]);
    assertEquals([world.read(".env"), Deno.readTextFileSync(profile)], ["KEY=1\n", "old\n"]);
    assertEquals(lstatOf(`${world.project}/.env`).mode & 0o777, 0o600);
    await succeed(world, redoOf(output));
    assertEquals([world.read(".env"), Deno.readTextFileSync(profile)], ["KEY=3\n", "new\n"]);
  }));

Deno.test("a dotfile that is edited outside every project can be restored", () =>
  inWorld({}, async (world) => {
    world.project = world.home;
    world.write({ ".profile": "old\n" });
    await (await world.started()).edit(".profile", "new\n");
    const listing = await succeed(world, ["checkpoint", "list", "--project", world.home]);
    const [, id] = /([0-9a-f]{8}) .*\(only \.profile\)/.exec(listing);
    await succeed(world, ["checkpoint", "restore", id]);
    assertEquals(world.read(".profile"), "old\n");
  }));

Deno.test("no restore removes the only copy of an ignored file", () =>
  inWorld(FILES, async (world) => {
    world.write({ ".env": "KEY=1\n" });
    const agent = await world.started();
    const { id } = (await world.belay(["checkpoint", "save", "--json"])).json;
    Deno.renameSync(`${world.project}/.env`, `${world.project}/env.bak`);
    Deno.renameSync(`${world.project}/a.txt`, `${world.project}/moved.txt`);
    assertStringIncludes((await agent.belay(["checkpoint", "restore", id])).stdout, "outside file: env.bak");
    assertEquals(world.read("env.bak"), "KEY=1\n");
    assertFalse(lstatOf(`${world.project}/moved.txt`));
  }));

Deno.test("a turn that began while the tree was still being read is undone from git", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    world.write({ "a.txt": "draft\n" });
    const lock = `${vaultFolder(world.project, new Map(Object.entries(world.env)))}/lock`;
    await agent.prompt("Format");
    await withLock(lock, async () => {
      await agent.beforeShell("npm run format");
      world.write({ "a.txt": "formatted\n", "b.txt": "formatted\n" });
    }, 60_000);
    await agent.stop();
    assertStringIncludes(await succeed(world, ["undo", "--yes"]), "Only part of the tree");
    assertEquals([world.read("a.txt"), world.read("b.txt")], ["draft\n", "b\n"]);
  }));

Deno.test("a deleted project gets back the ignored files that earlier checkpoints hold", () =>
  inWorld(FILES, async (world) => {
    world.write({ ".env": "KEY=1\n" });
    const agent = await world.started();
    await agent.prompt("Configure it.");
    await agent.edit(".env", "KEY=2\n");
    await agent.stop();
    await scriptTurn(agent, "Format", { "a.txt": "formatted\n" });
    const [{ id }] = await checkpoints(world);
    Deno.removeSync(`${world.project}/.env`);
    await succeed(world, ["checkpoint", "restore", id, "--yes"]);
    assertFalse(lstatOf(`${world.project}/.env`));

    Deno.removeSync(world.project, { recursive: true });
    const output = await succeed(world, ["checkpoint", "restore", id], { cwd: world.home });
    assertStringIncludes(output, "from an older copy that may lack later changes: .env");
    assertEquals([world.read("a.txt"), world.read(".env")], ["formatted\n", "KEY=2\n"]);
  }));

Deno.test("a deleted project is listed and restored from outside", () =>
  inWorld(FILES, async (world) => {
    await scriptTurn(await world.started(), "Format", { "a.txt": "formatted\n" });
    const [{ id }] = await checkpoints(world);
    const before = contentsOf(world.project);
    Deno.removeSync(world.project, { recursive: true });
    const outside = { cwd: world.home };
    assertStringIncludes(await succeed(world, ["checkpoint", "list"], outside), `${world.project}  # deleted`);
    assert((await succeed(world, ["checkpoint", "list", "--project", world.project], outside)).includes(id));
    await succeed(world, ["checkpoint", "restore", id], outside);
    assertEquals(contentsOf(world.project), before);
  }));

Deno.test("undo brings back the small ignored files that a script changed or deleted, and no others", () =>
  inWorld({ ...FILES, ".gitignore": ".env*\n*.db*\nuploads/\ndist/\n" }, async (world) => {
    const kept = { ".env": "KEY=1\n", "db/dev.db": "rows", "uploads/a/b.txt": "upload" };
    world.write({ ...kept, ".env.local": "A=1\n", "dist/a.js": "old", "big.db": "x".repeat(9e6), "big.db-wal": "old" });
    const agent = await world.started();
    await agent.prompt("Set up");
    await agent.beforeShell("npm run setup");
    world.write({ ".env": "KEY=2\n", "db/dev.db": "", "dist/a.js": "new", "big.db-wal": "new" });
    Deno.removeSync(`${world.project}/uploads`, { recursive: true });
    await agent.stop();
    await scriptTurn(agent, "Run the tests", {});
    world.write({ ".env.local": "A=mine\n" });

    const output = await succeed(world, ["undo"]);
    assertStringIncludes(output, '"Set up"');
    assertEquals(Object.keys(kept).map((path) => world.read(path)), Object.values(kept));
    assertEquals([".env.local", "dist/a.js", "big.db-wal"].map((path) => world.read(path)), ["A=mine\n", "new", "new"]);
    await succeed(world, redoOf(output));
    assertEquals(world.read(".env"), "KEY=2\n");
    const first = (await checkpoints(world)).findLast(({ why }) => why.includes("npm run setup"));
    await succeed(world, ["checkpoint", "restore", first.id, ".env"]);
    assertEquals([world.read(".env"), world.read("db/dev.db")], ["KEY=1\n", ""]);
  }));
