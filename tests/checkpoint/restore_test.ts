import { assertEquals, assertFalse, assertRejects } from "@std/assert";
import { BelayError } from "../../lib/base/errors.ts";
import { entriesOf, lstatOf } from "../../lib/base/files.ts";
import { git, makeRepository, writeFiles } from "../support/scratch.ts";
import { contentsOf, testVault } from "./support.ts";

const CONVERTING = { ".gitattributes": "* text eol=crlf ident\n", "a.txt": "$Id$\n" };

testVault("every byte, mode and link comes back, without the project's git", CONVERTING, async (bench) => {
  const { root, save, restore, remove } = bench;
  writeFiles(root, { "run.sh": "#!/bin/sh\n", "deep/er/mixed": "a\r\nb\n", key: "k", ":odd\n'name*": "", empty: "" });
  Deno.writeFileSync(`${root}/binary`, Uint8Array.of(0, 255, 13, 10));
  Deno.chmodSync(`${root}/key`, 0o600);
  Deno.symlinkSync("nowhere", `${root}/link`);
  makeRepository(`${root}/nested`, { inner: "i" });
  const before = contentsOf(root);
  const checkpoint = await save();
  entriesOf(root).forEach(({ name }) => remove(name));
  await restore(checkpoint);
  assertEquals(contentsOf(root), before);
});

testVault(
  "files made since go, with their emptied folders, and kinds change back",
  { f: "1", "d/x": "1" },
  async (bench) => {
    const { root, save, restore, remove } = bench;
    const before = contentsOf(root);
    const checkpoint = await save();
    ["f", "d"].forEach(remove);
    writeFiles(root, { "f/inner": "", d: "", "new/deep/file": "", ":(top)new": "" });
    await restore(checkpoint);
    assertEquals(contentsOf(root), before);
    assertFalse(lstatOf(`${root}/new`));
  },
);

testVault("paths limit a restore", { "a/1": "old", "b/1": "old" }, async ({ root, save, restore, read }) => {
  const checkpoint = await save();
  writeFiles(root, { "a/1": "new", "a/2": "new", "b/1": "new" });
  await restore(checkpoint, "a");
  assertEquals([read("a/1"), lstatOf(`${root}/a/2`), read("b/1")], ["old", undefined, "new"]);
  await assertRejects(() => restore(checkpoint, "typo"), BelayError, 'has no "typo"');
});

testVault("what was ignored then stays, though the rules are gone", { ".gitignore": ".env\nout/\n" }, async (bench) => {
  const { root, save, restore, remove } = bench;
  writeFiles(root, { ".env": "secret", ".git/info/exclude": "*.private\n", "a.private": "" });
  const checkpoint = await save();
  [".gitignore", ".git"].forEach(remove);
  writeFiles(root, { "out/made-later": "" });
  assertEquals((await restore(checkpoint)).spared, [".env", "a.private", "out/made-later"]);
  assertEquals(Object.keys(contentsOf(root)).sort(), [".env", ".gitignore", "a.private", "out/made-later"]);
});

testVault("what is ignored now is not overwritten, even where it is in the way", {}, async (bench) => {
  const { root, save, restore, remove, read } = bench;
  writeFiles(root, { notes: "old", file: "old", "folder/x": "old" });
  const checkpoint = await save();
  ["file", "folder"].forEach(remove);
  writeFiles(root, { ".gitignore": "notes\nfolder\n*.o\n", notes: "new", "file/a.o": "new", folder: "new" });
  assertEquals((await restore(checkpoint)).spared, ["file", "folder/x", "notes"]);
  assertEquals(["notes", "file/a.o", "folder"].map(read), ["new", "new", "new"]);
});

testVault("a file that is too large, then or now, is left alone", { grows: "small" }, async (bench) => {
  const { root, save, restore, read } = bench;
  const huge = "x".repeat(100_001);
  writeFiles(root, { shrinks: huge });
  const checkpoint = await save();
  assertEquals(checkpoint.skipped, ["shrinks"]);
  writeFiles(root, { shrinks: "small", grows: huge });
  await restore(checkpoint);
  assertEquals([read("shrinks"), read("grows")], ["small", huge]);
});

testVault("nothing is written through a link", { "d/x": "old", f: "old" }, async (bench) => {
  const { scratch, root, save, restore, remove, read } = bench;
  const checkpoint = await save();
  writeFiles(scratch, { "outside/x": "theirs" });
  ["d", "f"].forEach(remove);
  Deno.symlinkSync(`${scratch}/outside`, `${root}/d`);
  Deno.symlinkSync(`${scratch}/outside/x`, `${root}/f`);
  await restore(checkpoint);
  assertEquals(["d/x", "f", "../outside/x"].map(read), ["old", "old", "theirs"]);
});

testVault("the project's git folder is never touched", { a: "1" }, async ({ root, save, restore }) => {
  writeFiles(root, { a: "staged" });
  git(root, "add", "a");
  const before = contentsOf(`${root}/.git`);
  const checkpoint = await save();
  writeFiles(root, { a: "2" });
  await restore(checkpoint);
  assertEquals(contentsOf(`${root}/.git`), before);
});

testVault("a linked worktree is never touched, though a checkpoint has files there", { a: "1" }, async (bench) => {
  const { root, save, restore, remove, read } = bench;
  writeFiles(root, { "trees/held/a": "old", "trees/held/only-then": "old" });
  Deno.chmodSync(`${root}/trees/held/a`, 0o600);
  const checkpoint = await save();
  remove("trees");
  for (const name of ["held", "later"]) git(root, "worktree", "add", "-q", `trees/${name}`);
  writeFiles(root, { a: "2", "trees/held/new": "theirs", "trees/later/new": "theirs" });
  const theirs = contentsOf(`${root}/trees`);
  await restore(checkpoint);
  assertEquals([read("a"), contentsOf(`${root}/trees`)], ["1", theirs]);
  await assertRejects(() => restore(checkpoint, "trees/held/a"), BelayError, "linked worktree");
});

testVault("the modes of files and folders come back exactly", { plain: "", "open/a": "" }, async (bench) => {
  const { root, save, restore, shell, modeOf } = bench;
  writeFiles(root, { "private/shared/key": "", tool: "", late: "" });
  shell("chmod 700 private; chmod 1770 private/shared; chmod 400 private/shared/key; chmod 4750 tool");
  await save();
  shell("chmod 640 late");
  const names = ["plain", "open", "private", "private/shared", "private/shared/key", "tool", "late"];
  const before = names.map(modeOf);
  const checkpoint = await save();
  shell("rm -rf private tool late; chmod 666 plain; chmod 777 open");
  await restore(checkpoint);
  assertEquals(names.map(modeOf), before);
});

testVault("a file or folder named __proto__ keeps its mode", { plain: "" }, async (bench) => {
  const { save, restore, shell, modeOf } = bench;
  for (const [make, mode] of [["touch __proto__", "600"], ["mkdir __proto__; touch __proto__/a", "700"]]) {
    shell(`rm -rf __proto__; ${make}; chmod ${mode} __proto__`);
    const checkpoint = await save();
    shell("rm -rf __proto__");
    await restore(checkpoint);
    assertEquals(modeOf("__proto__"), mode);
  }
});

testVault("a restore of paths leaves the modes of the folders above them", { "d/old": "" }, async (bench) => {
  const { save, restore, shell, modeOf } = bench;
  const checkpoint = await save();
  shell("mv d/old d/new; chmod 700 d");
  await restore(checkpoint, "d/old", "d/new");
  assertEquals([shell("ls d"), modeOf("d")], ["old\n", "700"]);
});

// The disks of macOS refuse such names.
if (Deno.build.os === "linux") {
  const NAME = `"$(printf 'caf\\351')"`;

  testVault("an ignored file whose name is not UTF-8 is never destroyed", {}, async ({ save, restore, shell }) => {
    shell(`echo old > ${NAME}.log; echo old > was-file; mkdir ${NAME}.d; echo old > ${NAME}.d/x; echo old > ${NAME}`);
    const checkpoint = await save();
    shell(`rm -r was-file caf*; mkdir was-file; echo 'caf?.*' > .gitignore`);
    const ignored = `${NAME}.log was-file/${NAME}.o ${NAME}.d`;
    shell(`for name in ${ignored}; do echo new > "$name"; done`);
    assertEquals((await restore(checkpoint)).spared.length, 3);
    assertEquals(shell(`cat ${ignored} ${NAME}`), "new\nnew\nnew\nold\n");
  });

  testVault("a name that is not UTF-8 keeps its mode", {}, async ({ save, restore, shell }) => {
    shell(`mkdir -m 700 ${NAME}; echo k > ${NAME}/key; chmod 600 ${NAME}/key; ln -s key ${NAME}/link`);
    const checkpoint = await save();
    shell(`rm -r ${NAME}`);
    await restore(checkpoint);
    assertEquals(shell(`stat -c %a ${NAME} ${NAME}/key`), "700\n600\n");
  });
}

// These are ordinary renames where the disk tells the spellings apart.
for (const [from, to] of [["button.tsx", "Button.tsx"], ["ui/a", "UI/a"], ["caf\u00e9", "Cafe\u0301"]]) {
  testVault(`a rename of ${from} to ${to} is undone`, { [from]: "old" }, async ({ root, save, restore, shell }) => {
    const before = contentsOf(root);
    const checkpoint = await save();
    const [oldName, newName] = [from, to].map((path) => path.split("/")[0]);
    git(root, "mv", oldName, "between");
    git(root, "mv", "between", newName);
    await restore(checkpoint);
    assertEquals(contentsOf(root), before);

    git(root, "add", "-A");
    shell(`mv ${oldName} between; mv between ${newName}; echo new > ${to}`);
    await restore(checkpoint, oldName);
    assertEquals(shell(`cat ${from}`), "old");
  });
}
