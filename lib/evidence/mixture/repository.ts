/** Checks ask git for a version, a file list or a remote's address, and some write. So a copy has a repository of its own. */
import { dirname } from "@std/path/posix";
import type { Env } from "../../base/env.ts";
import { entriesOf, ifPresent } from "../../base/files.ts";
import { askGit, runGit } from "../../base/git.ts";
import { repositoryWithTop } from "../../base/repository.ts";
import { headCommit } from "../../tree/changed.ts";
import { encodeRecords } from "../../tree/names.ts";
import { settingsForCopy } from "./git_settings.ts";
import type { Relocation } from "./relocation.ts";

/** It reads the real one's objects, and has its refs, index and remotes, but no hook. */
export async function prepareRepository({ root, copy }: Relocation, swapped: string[], env: Env): Promise<void> {
  const real = repositoryWithTop(root);
  if (!real) return;
  const format = await askGit(root, ["config", "extensions.objectFormat"], env);
  await runGit(["init", "--quiet", "--template="], {
    cwd: copy,
    env,
    variables: { GIT_DEFAULT_HASH: format.trim() || "sha1", GIT_DEFAULT_REF_FORMAT: "files" },
  });
  const gitDir = `${copy}/.git`;
  Deno.writeTextFileSync(`${gitDir}/objects/info/alternates`, `${real.commonDir}/objects\n`);
  Deno.writeTextFileSync(`${gitDir}/config`, await settingsForCopy(root, env), { append: true });
  await writeRefs(root, gitDir, env);
  Deno.mkdirSync(`${gitDir}/info`, { recursive: true });
  for (const { name } of entriesOf(real.gitDir).filter(({ name }) => /^(?:index$|sharedindex\.)/.test(name))) {
    ifPresent(() => Deno.copyFileSync(`${real.gitDir}/${name}`, `${gitDir}/${name}`));
  }
  for (const name of ["shallow", "info/exclude"]) {
    ifPresent(() => Deno.copyFileSync(`${real.commonDir}/${name}`, `${gitDir}/${name}`));
  }
  // A check such as `git diff --exit-code` must not fail merely because files were swapped.
  const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  const variables = { HOME: gitDir, XDG_CONFIG_HOME: gitDir, GIT_CONFIG_NOSYSTEM: "1" };
  // Git refuses an index that it cannot use here. Most checks never ask for it.
  await runGit(update, { cwd: copy, env, variables, input: encodeRecords(swapped), answers: [128] });
}

/** They are asked of git and not copied, as the real repository may keep them in reftables. */
async function writeRefs(root: string, gitDir: string, env: Env): Promise<void> {
  const [list, branch] = await Promise.all([
    askGit(root, ["for-each-ref", "--format=%(objectname) %(refname) %(symref)"], env),
    askGit(root, ["symbolic-ref", "--quiet", "HEAD"], env),
  ]);
  const packed: string[] = [];
  for (const [id, name, target] of list.split("\n").filter(Boolean).map((line) => line.split(" "))) {
    if (target) {
      Deno.mkdirSync(dirname(`${gitDir}/${name}`), { recursive: true });
      Deno.writeTextFileSync(`${gitDir}/${name}`, `ref: ${target}\n`);
    } else packed.push(`${id} ${name}\n`);
  }
  Deno.writeTextFileSync(`${gitDir}/packed-refs`, packed.join(""));
  Deno.writeTextFileSync(`${gitDir}/HEAD`, branch ? `ref: ${branch}` : await headCommit(root, env) ?? "");
}
