import { assertEquals, assertFalse, assertRejects } from "@std/assert";
import { lstatOf } from "../../lib/base/files.ts";
import { askGit, GitError, runGit, uncommittedChanges } from "../../lib/base/git.ts";
import { git, inScratch, makeRepository, writeFiles } from "../support/scratch.ts";

const machine = new Map([["PATH", Deno.env.get("PATH")!]]);

Deno.test("a git that only a relative PATH entry finds is no git", () =>
  inScratch(async (cwd) => {
    writeFiles(cwd, { git: "#!/bin/sh\n" });
    await assertRejects(() => runGit(["version"], { cwd, env: new Map([["PATH", ".:"]]) }), GitError, "not on PATH");
  }));

Deno.test("a hung git is ended", { sanitizeOps: false, sanitizeResources: false }, () =>
  inScratch(async (cwd) => {
    writeFiles(cwd, { git: "#!/bin/sh\nexec sleep 600\n" });
    const env = new Map([["PATH", `${cwd}:${machine.get("PATH")}`]]);
    await assertRejects(() => runGit(["status"], { cwd, env, timeoutMs: 50 }), GitError, "gave no answer");
  }));

Deno.test("inherited git variables do not redirect a question", () =>
  inScratch(async (root) => {
    makeRepository(root, { a: "" });
    assertEquals(await askGit(root, ["ls-files"], new Map([...machine, ["GIT_INDEX_FILE", "/absent"]])), "a\n");
  }));

Deno.test("uncommitted changes are found without running what the project names", () =>
  inScratch(async (scratch) => {
    const root = `${scratch}/project`;
    makeRepository(root, { ".gitattributes": "* filter=x\n", a: "1" });
    writeFiles(scratch, { trap: `#!/bin/sh\ntouch ${scratch}/ran\n`, "project/a": "2", "project/new/b": "" });
    for (const key of ["core.fsmonitor", "filter.x.clean", "filter.x.process"]) {
      git(root, "config", key, `${scratch}/trap`);
    }
    git(root, "config", "filter.x.required", "true");
    assertEquals(await uncommittedChanges(root, machine), [{ status: " M", path: "a" }, {
      status: "??",
      path: "new/",
    }]);
    assertFalse(lstatOf(`${scratch}/ran`));
  }));
