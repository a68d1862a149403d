import { assert, assertEquals, assertRejects } from "@std/assert";
import { entriesOf, lstatOf } from "../../lib/base/files.ts";
import { saveCheckpoint } from "../../lib/checkpoint/save.ts";
import { Vault } from "../../lib/checkpoint/vault.ts";
import { changesSince } from "../../lib/evidence/baseline/changes.ts";
import { baselineFromCheckpoint } from "../../lib/evidence/baseline/from_checkpoint.ts";
import { LostBaselineError } from "../../lib/evidence/baseline/snapshots.ts";
import { baselineAtRef, takeBaseline } from "../../lib/evidence/baseline/take.ts";
import { homeStore } from "../../lib/state/store.ts";
import { git, inScratch, writeFiles } from "../support/scratch.ts";
import { inProject, treeAt } from "../support/trees.ts";

async function changed(tree, baseline) {
  const changes = await changesSince(tree, baseline);
  return await Promise.all(changes.map(async (file) => [file.path, await file.before(), await file.after()]));
}

function commit(root, files) {
  writeFiles(root, files);
  git(root, "add", "--", ...Object.keys(files));
  git(root, "commit", "-qm", "Change");
}

/** Another clone. Both commit under one address, which is not the configured one. */
function upstreamOf(root) {
  git(root, "clone", "-q", root, `${root}-upstream`);
  git(root, "config", "user.email", "other@example.com");
  git(root, "remote", "add", "origin", `${root}-upstream`);
  return `${root}-upstream`;
}

Deno.test("a baseline holds the uncommitted files, and the work's own commits do not move it", () =>
  inProject({ a: "1", b: "1", c: "1" }, async (tree) => {
    writeFiles(tree.root, { a: "dirty", "odd\nname": "loose" });
    const baseline = await takeBaseline(tree);
    assertEquals(await changed(tree, baseline), []);
    commit(tree.root, { a: "2", b: "2", d: "new" });
    Deno.removeSync(`${tree.root}/odd\nname`);
    assertEquals(await changed(tree, baseline), [
      ["a", "dirty", "2"],
      ["b", "1", "2"],
      ["d", undefined, "new"],
      ["odd\nname", "loose", undefined],
    ]);
  }));

Deno.test("outside git, a hook's baseline makes no .belay, and the CLI reads it", () =>
  inScratch(async (folder) => {
    const tree = treeAt(`${folder}/plain`);
    writeFiles(tree.root, { a: "1" });
    const baseline = await takeBaseline({ ...tree, cache: homeStore(tree.env) }, { lasts: "turn" });
    assertEquals(lstatOf(tree.store.root), undefined);
    writeFiles(tree.root, { a: "2" });
    assertEquals(await changed(tree, baseline), [["a", "1", "2"]]);
  }));

for (const how of ["--no-rebase", "--rebase"]) {
  Deno.test(`git pull ${how} moves the baseline by the others' lines alone`, () =>
    inProject({ shared: "1\n2\n3\n4\n5\n6\n7\n", theirs: "1" }, async (tree) => {
      const upstream = upstreamOf(tree.root);
      commit(tree.root, { shared: "1\n2\n3\nearlier\n5\n6\n7\n" });
      const baseline = await takeBaseline(tree);
      commit(tree.root, { shared: "mine\n2\n3\nearlier\n5\n6\n7\n" });
      commit(upstream, { shared: "1\n2\n3\n4\n5\n6\nother\n", theirs: "2" });
      git(tree.root, "pull", "-q", how, `file://${upstream}`, "main");
      assertEquals(await changed(tree, baseline), [
        ["shared", "1\n2\n3\nearlier\n5\n6\nother\n", "mine\n2\n3\nearlier\n5\n6\nother\n"],
      ]);
    }));
}

Deno.test("work stays the work's after it was pushed and pulled again, or merged from a branch", () =>
  inProject({ a: "1", b: "1", c: "1" }, async (tree) => {
    const upstream = upstreamOf(tree.root);
    const baseline = await takeBaseline(tree);
    commit(tree.root, { a: "2" });
    git(upstream, "pull", "-q");
    commit(upstream, { b: "2" });
    git(tree.root, "pull", "-q", "origin", "main");
    git(tree.root, "checkout", "-qb", "side");
    commit(tree.root, { c: "2" });
    git(tree.root, "checkout", "-q", "main");
    git(tree.root, "merge", "-q", "side");
    assertEquals(await changed(tree, baseline), [["a", "1", "2"], ["c", "1", "2"]]);
  }));

Deno.test("a switch to a branch that was there before changes nothing", () =>
  inProject({ a: "1", b: "1" }, async (tree) => {
    git(tree.root, "branch", "older");
    commit(tree.root, { a: "2" });
    git(tree.root, "checkout", "-q", "older");
    commit(tree.root, { b: "2" });
    const baseline = await takeBaseline(tree);
    git(tree.root, "checkout", "-q", "main");
    assertEquals(await changed(tree, baseline), []);
  }));

Deno.test("a ref's baseline is the merge base, as git checks it out", () =>
  inProject({ ".gitattributes": "*.bat text eol=crlf\n", "run.bat": "echo\r\n", a: "1" }, async (tree) => {
    git(tree.root, "checkout", "-qb", "fix");
    commit(tree.root, { a: "2" });
    assertEquals(await changed(tree, await baselineAtRef(tree.root, "main", tree.env)), [["a", "1", "2"]]);
    await assertRejects(() => baselineAtRef(tree.root, "--all", tree.env), Error, "has no commit");
  }));

Deno.test("a cycle with no baseline takes its first checkpoint, and outlasts it", () =>
  inProject({ a: "1" }, async (tree) => {
    const vault = new Vault(tree.root, tree.env, { maxAgeMs: 1e9, maxStoreBytes: 1e9, maxFileBytes: 1e6 });
    for (const a of ["first", "second"]) {
      writeFiles(tree.root, { a });
      await saveCheckpoint(vault, { why: "test" });
    }
    const start = { startedAt: 0, base: "", commit: git(tree.root, "rev-parse", "HEAD") };
    const baseline = await baselineFromCheckpoint(tree, vault, start);
    Deno.removeSync(vault.folder, { recursive: true });
    assertEquals(await changed(tree, baseline), [["a", "first", "second"]]);
  }));

Deno.test("a baseline past its time is pruned with its content, and the others stay", () =>
  inProject({ a: "1" }, async (tree) => {
    writeFiles(tree.root, { a: "old" });
    const old = await takeBaseline(tree);
    writeFiles(tree.root, { a: "kept" });
    const kept = await takeBaseline(tree);
    const path = tree.store.path(`baselines/${old.snapshot}.state`);
    Deno.writeTextFileSync(path, JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(path)), keptUntil: 1 }));
    Deno.utimeSync(tree.store.path("baselines/pruned.state"), 1, 1);
    writeFiles(tree.root, { a: "1" });
    await takeBaseline(tree);
    await assertRejects(() => changesSince(tree, old), LostBaselineError);
    assertEquals(await changed(tree, kept), [["a", "kept", "1"]]);
    assert(entriesOf(tree.store.path(`baselines/${kept.snapshot}/../objects`)).length === 1);
  }));
