/** The guards on a disk that ignores case and Unicode normalisation. */
import { writeFiles } from "../../support/scratch.ts";
import { assertJudges, inPlayground } from "./support.ts";

const LOOKUPS = ["lstatSync", "statSync", "readDirSync", "readLinkSync", "realPathSync"];
const fold = (name) => name.normalize("NFD").toUpperCase();

/** Imitates such a disk for this process, as one cannot be mounted everywhere that the tests run. */
async function onFoldingDisk(body) {
  const real = Object.fromEntries(LOOKUPS.map((name) => [name, Deno[name]]));
  function stored(path) {
    let result = "";
    for (const name of path.split("/").slice(1)) {
      const names = namesIn(result || "/");
      result += `/${names.includes(name) ? name : names.find((other) => fold(other) === fold(name)) ?? name}`;
    }
    return result;
  }
  function namesIn(folder) {
    try {
      return [...real.readDirSync(folder)].map(({ name }) => name);
    } catch {
      return [];
    }
  }
  for (const name of LOOKUPS) Deno[name] = (path) => real[name](stored(path));
  // Linux gives a path without links back as it was spelt, and macOS as it is stored.
  Deno.realPathSync = (path) => {
    const resolved = real.realPathSync(stored(path));
    return Deno.build.os !== "darwin" && fold(resolved) === fold(path) ? path : resolved;
  };
  try {
    await body();
  } finally {
    Object.assign(Deno, real);
  }
}

const VITAL = ["rm -rf .GIT", "rm -rf ~/Project", "rm -rf .Git/OBJECTS", "cd ~/PROJECT && mv .gIt /tmp/a"];
const CONFIG = ["echo > Belay.toml", "echo > .CLAUDE/Settings.json", { path: "~/PROJECT/BELAY.TOML" }];

Deno.test("a protected place is protected under each of its spellings", () =>
  inPlayground((playground) =>
    onFoldingDisk(async () => {
      writeFiles(playground.home, { ".codex/memories/a.md": "" });
      await assertJudges(playground, "vital-delete", {
        flagged: VITAL,
        clean: ["rm -rf IGNORED", "mv notes.md Notes.md"],
      });
      await assertJudges(playground, "config-edit", { flagged: CONFIG });
      await assertJudges(playground, "store-write", { flagged: ["echo > .BELAY/work.json"] });
      await assertJudges(playground, "memory-write", { flagged: ["echo > ~/.Codex/Memories/new.md"] });
      await assertJudges(playground, "git-discard", { flagged: ["git -C ~/PROJECT reset --hard"] });
      const inWorktree = { cwd: playground.worktree };
      await assertJudges(playground, "main-checkout-edit", { flagged: ["echo > ~/Project/new.md"] }, inWorktree);
    })
  ));

Deno.test("the paths of a user's own rule match each spelling", () =>
  inPlayground((playground) =>
    onFoldingDisk(async () => {
      const rule = '[[rules]]\nid = "secrets"\nseverity = "block"\nwrites = [".env", "keys/**"]\n';
      writeFiles(playground.project, { "belay.toml": rule, "Keys/a": "" });
      await assertJudges(playground, "secrets", { flagged: ["echo > .ENV", "echo > keys/b"], clean: ["echo > env"] });
    })
  ));

Deno.test("a project is protected under both normal forms of its name", () =>
  inPlayground((playground) =>
    onFoldingDisk(async () => {
      const cwd = `${playground.home}/${"café".normalize("NFD")}`;
      Deno.renameSync(playground.project, cwd);
      await assertJudges(playground, "vital-delete", { flagged: [`rm -rf ~/${"café".normalize("NFC")}`] }, { cwd });
    })
  ));

Deno.test("on a disk that tells spellings apart, another spelling is another file", () =>
  inPlayground(async (playground) => {
    writeFiles(playground.project, { ".GIT/a": "" });
    const tellsApart = [...Deno.readDirSync(playground.project)].some(({ name }) => name === ".GIT");
    await assertJudges(playground, "vital-delete", tellsApart ? { clean: [...VITAL, ...CONFIG] } : { flagged: VITAL });
  }));
