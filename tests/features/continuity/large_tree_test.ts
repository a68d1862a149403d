/** A tree that is too large to read in a hook's time. A held lock or a waiting git stands in for its size. */
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { sleep } from "../../../lib/base/deadline.ts";
import { lstatOf } from "../../../lib/base/files.ts";
import { vaultFolder } from "../../../lib/checkpoint/vault.ts";
import { withLock } from "../../../lib/lock.ts";
import { contentsOf, pathWithWaitingGit } from "../../checkpoint/support.ts";
import { makeRepository, writeFiles } from "../../support/scratch.ts";
import { inWorld, type World } from "../../support/world.ts";
import { checkpoints, PROJECT } from "./support.ts";

const FILES = { ...PROJECT, "src/committed": "c\n", "other.txt": "o\n", ".gitignore": ".env\n" };

function vaultIn(world: World) {
  return vaultFolder(world.project, new Map(Object.entries(world.env)));
}

function duringSnapshot<T>(world: World, body: () => Promise<T>) {
  return withLock(`${vaultIn(world)}/lock`, body, 60_000);
}

async function backgroundCheckpoint(world: World) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
    const isTaken = (await checkpoints(world)).some(({ why }) => why === "taken in the background");
    if (isTaken) return await duringSnapshot(world, () => Promise.resolve());
    await sleep(50);
  }
  throw new Error("No checkpoint was taken in the background.");
}

Deno.test("a session's start begins the first snapshot, which goes on after the hook has answered", () =>
  inWorld(FILES, async (world) => {
    world.env.PATH = pathWithWaitingGit(`${world.folder}/bin`, "update-index");
    await world.started();
    writeFiles(world.folder, { "bin/go": "" });
    await backgroundCheckpoint(world);
    assert(lstatOf(`${vaultIn(world)}/index`));
  }));

Deno.test("a delete that outruns the snapshot has its targets and the uncommitted files saved first", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    world.write({ "src/draft": "d\n", "a.txt": "edited\n", "notes/new": "n\n" });
    Deno.chmodSync(`${world.project}/src`, 0o700);
    const before = contentsOf(world.project);
    await duringSnapshot(world, async () => {
      const answer = await agent.beforeShell("rm -rf src");
      assertFalse(answer.refusal || answer.ask);
      for (const name of ["src", "a.txt", "notes"]) Deno.removeSync(`${world.project}/${name}`, { recursive: true });
    });
    await backgroundCheckpoint(world);
    const claims = (await checkpoints(world)).filter(({ why }) => why.includes("before"));
    assertEquals(claims.map(({ why }) => why), ["before `rm -rf src`"]);
    assertStringIncludes((await world.belay(["checkpoint", "list"])).stdout, "(only 4 files: a.txt,");
    const { changes } = (await world.belay(["checkpoint", "diff", claims[0].id, "--json"])).json;
    assertEquals(changes.map(({ kind }) => kind), ["removed", "removed", "removed", "removed"]);
    await agent.belay(["checkpoint", "restore", claims[0].id]);
    assertEquals(contentsOf(world.project), before);
    assertEquals(lstatOf(`${world.project}/src`)!.mode! & 0o777, 0o700);
  }));

Deno.test("where the targets are unknown, the uncommitted files are saved and the label says so", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    makeRepository(`${world.project}/nested`, { inner: "i\n" });
    world.write({ "a.txt": "edited\n", "nested/inner": "edited\n" });
    const [saved] = await duringSnapshot(world, async () => {
      await agent.beforeShell('rm -r "$(cat list)"');
      return await checkpoints(world);
    });
    await backgroundCheckpoint(world);
    assertEquals(saved.why, 'the uncommitted files at `rm -r "$(cat list)"`');
    assertEquals(saved.changes.paths, ["a.txt", "nested/inner"]);
  }));

Deno.test("a delete whose files cannot be saved in time is held until they are", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started("codex");
    world.write({ "src/draft": "d\n" });
    world.env.PATH = pathWithWaitingGit(`${world.folder}/bin`, "update-index");
    assertStringIncludes((await agent.beforeShell("rm -rf src")).refusal, "no-checkpoint");
    writeFiles(world.folder, { "bin/go": "" });
    await backgroundCheckpoint(world);
    assertFalse((await agent.beforeShell("rm -rf src")).refusal);
  }));

Deno.test("a checkpoint that lacks what a call destroys is not called one from before it", () =>
  inWorld(FILES, async (world) => {
    const agent = await world.started();
    world.write({ "src/.env": "secret\n", "a.txt": "edited\n" });
    await agent.beforeShell("rm -rf src");
    assertEquals((await checkpoints(world))[0].why, 'at `rm -rf src`, without "src/.env"');
  }));
